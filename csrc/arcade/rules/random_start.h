// Where Pac-Man begins a game under the option `random_start` (docs/rules.md, Options).
#pragma once

#include "arcade/maze/maze.h"

enum { SAFE_START_TILES = 8 };

// The centre of a tile, chosen by a game's first random state, or else the maze's usual start.
struct spot arcade_random_start(const struct maze *maze, uint32_t random);
