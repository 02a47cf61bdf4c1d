#include "munchkin/maze/maze.h"

#include "munchkin/maze/random.h"
#include "munchkin/maze/routes.h"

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
    maze->keys_taken = 0;
    for (int key = 0; key < KEYS; key++)
        for (int cell = 0; cell < CELLS; cell++)
            maze->ways[cell] &= ~doors_of_key(maze, cell, key);
}

static bool is_dead_end(const struct munchkin_maze *maze, int cell) {
    return (maze->ways[cell] & (maze->ways[cell] - 1)) == 0;
}

// Builds a wall and its mirror image, unless that would spoil the maze.
static bool try_wall(struct munchkin_maze *maze, int cell, int direction) {
    const int beside = munchkin_neighbours[cell][direction];
    if (!(maze->ways[cell] >> direction & 1) || cell == BOX_CELL || beside == BOX_CELL)
        return false;
    struct munchkin_maze trial = *maze;
    const int mirrored = cell + COLS - 1 - 2 * (cell % COLS);
    munchkin_build_wall(&trial, cell, direction);
    munchkin_build_wall(&trial, mirrored, direction == RIGHT ? LEFT : direction);
    if (is_dead_end(&trial, cell) || is_dead_end(&trial, beside) || !munchkin_is_connected(&trial))
        return false;
    *maze = trial;
    return true;
}

void munchkin_generate_maze(struct munchkin_maze *maze, uint32_t seed) {
    enum { WALL_PAIRS = 20, TRIES = 200 };
    *maze = munchkin_bare_maze;
    for (int tries = 0, pairs = 0; tries < TRIES && pairs < WALL_PAIRS; tries++) {
        const int row = random_below(random_next(&seed), ROWS);
        // The left half of a row has, in turn, sides below its cells and to the right of them.
        const int side = random_below(random_next(&seed), COLS);
        pairs += try_wall(maze, row * COLS + side / 2, side % 2 ? RIGHT : DOWN);
    }
}
