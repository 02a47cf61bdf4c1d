// Mazes from a seed.
#pragma once

#include "munchkin/maze/maze.h"

// A symmetric maze without dead ends, in which every cell can be reached.
void munchkin_generate_maze(struct munchkin_maze *maze, uint32_t seed);
