// The plan of a generated maze.
//
// The left half is a lattice of cells, which are joined into blocks: bars, Ls, Ts and crosses.
// Corridors run wherever two blocks meet. A border between blocks cannot simply stop, and no such
// block can surround another, so the maze is connected and without dead ends by construction.
#pragma once

#include <stdbool.h>

#include "arcade/maze/twister.h"

// The mirror halves the middle column.
enum plan_column { PLAN_OUTER, PLAN_INNER, PLAN_HOUSE_SIDE, PLAN_MIDDLE, PLAN_COLS };

enum {
    PLAN_ROWS = 9,
    PLAN_HOUSE_ROWS = 2,
    PLAN_START_ROWS_DOWN = 4, // From the top of the house.
};

// A corridor that runs across belongs to the row below it, and an upright one to the column on its
// right.
struct maze_plan {
    int house_row;
    bool has_tunnel[PLAN_ROWS + 1];
    int blocks[PLAN_ROWS + 2][PLAN_COLS + 1]; // With a rim of cells above, below and on the left.
};

// The number of the block that a cell belongs to. The rim is at rows -1 and PLAN_ROWS, and column
// -1.
#define PLAN_BLOCK(plan, row, col) (plan)->blocks[(row) + 1][(col) + 1]

void maze_plan_make(struct maze_plan *plan, struct twister *random);
