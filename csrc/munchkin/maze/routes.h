// Ways through a Munchkin maze. They pass through the box, since one can always wait for it to
// turn.
#pragma once

#include "munchkin/maze/cells.h"

void munchkin_find_routes(const struct munchkin_maze *maze, int from, struct munchkin_routes *);

// The cells whose shortest way from `from` has a number of steps in this range, inclusive.
cell_set munchkin_cells_at(const struct munchkin_maze *maze, int from, int least_steps,
                           int most_steps);

// Where Munchkin and the Munchers can go without a further key.
cell_set munchkin_reachable_cells(const struct munchkin_maze *maze);

// Whether every cell can be reached without a key.
bool munchkin_is_connected(const struct munchkin_maze *maze);

// A key or a corner that the player can never reach, or NO_CELL if the maze can be cleared.
int munchkin_out_of_reach(const struct munchkin_maze *maze);

// Whether the outer wall is whole, and every way and door can be walked in both directions.
bool munchkin_walls_are_sound(const struct munchkin_maze *maze);
