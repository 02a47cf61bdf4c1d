#include "munchkin/maze/maze.h"

#define EACH_COL(f, r)                                                                             \
    f(r, 0), f(r, 1), f(r, 2), f(r, 3), f(r, 4), f(r, 5), f(r, 6), f(r, 7), f(r, 8)
#define EACH_CELL(f)                                                                               \
    EACH_COL(f, 0), EACH_COL(f, 1), EACH_COL(f, 2), EACH_COL(f, 3), EACH_COL(f, 4),                \
        EACH_COL(f, 5), EACH_COL(f, 6)

#define CELL(row, col) (((row) + ROWS) % ROWS * COLS + ((col) + COLS) % COLS)
#define NEIGHBOURS(row, col)                                                                       \
    { CELL(row, col + 1), CELL(row + 1, col), CELL(row, col - 1), CELL(row - 1, col) }
#define BARE_WAYS(row, col)                                                                        \
    ((col < COLS - 1 || row == TUNNEL_ROW) << RIGHT | (row < ROWS - 1) << DOWN |                   \
     (col > 0 || row == TUNNEL_ROW) << LEFT | (row > 0) << UP)

const uint8_t munchkin_corners[CORNERS] = {0, COLS - 1, CELLS - COLS, CELLS - 1};
const uint8_t munchkin_neighbours[CELLS][DIRECTION_COUNT] = {EACH_CELL(NEIGHBOURS)};
const struct munchkin_maze munchkin_bare_maze = {.ways = {EACH_CELL(BARE_WAYS)},
                                                 .keys = {NO_CELL, NO_CELL}};

void munchkin_build_wall(struct munchkin_maze *maze, int cell, int direction) {
    maze->ways[cell] &= ~(1 << direction);
    maze->ways[munchkin_neighbours[cell][direction]] &= ~(1 << opposite(direction));
}

void munchkin_build_door(struct munchkin_maze *maze, int cell, int direction, int key) {
    munchkin_build_wall(maze, cell, direction);
    const int first_bit = 1 << key * DIRECTION_COUNT;
    maze->doors[cell] |= first_bit << direction;
    maze->doors[munchkin_neighbours[cell][direction]] |= first_bit << opposite(direction);
}

void munchkin_unlock(struct munchkin_maze *maze, int key) {
    maze->keys_taken |= 1 << key;
    for (int cell = 0; cell < CELLS; cell++)
        maze->ways[cell] |= doors_of_key(maze, cell, key);
}

void munchkin_lock(struct munchkin_maze *maze) {
    _Static_assert(KEYS == 2, "the doors of both are shut at once");
    maze->keys_taken = 0;
    for (int cell = 0; cell < CELLS; cell++)
        maze->ways[cell] &= ~(doors_of_key(maze, cell, 0) | doors_of_key(maze, cell, 1));
}
