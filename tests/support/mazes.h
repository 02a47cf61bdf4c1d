// Arcade mazes for tests.
#pragma once

#include "arcade/maze/maze.h"

enum { MAZE_TEXT_BYTES = MAZE_ROWS * (MAZE_COLS + 1) + 1 };

extern const char small_maze_text[];

// A playable maze that no designer would draw: with dead ends, open rooms, few dots or many,
// extra tunnels, and marks in odd places.
void make_rough_maze(char text[MAZE_TEXT_BYTES], uint64_t *random);
