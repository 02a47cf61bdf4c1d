#include "munchkin/maze/generator.h"

#include "munchkin/maze/random.h"
#include "munchkin/maze/routes.h"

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
