// Arcade mazes for tests.
#pragma once

#include "arcade/maze/maze.h"

enum { MAZE_TEXT_BYTES = MAZE_ROWS * (MAZE_COLS + 1) + 1 };

extern const char small_maze_text[]; // With a house.

// No house. Blinky's pen has two doors, Pinky's one and Inky's none; Clyde's is a single tile.
extern const char pens_maze_text[];

// Two ghosts in the open, and tunnels that branch at the edge of the screen.
extern const char open_maze_text[];

// A playable maze that no designer would draw: with dead ends, open rooms, few dots or many,
// extra tunnels, and marks in odd places. It has a house.
void make_rough_maze(char text[MAZE_TEXT_BYTES], uint64_t *random);

// The same without a house: 0 to 4 marked ghosts, in the open or in pens, with doors or without.
void make_rough_houseless_maze(char text[MAZE_TEXT_BYTES], uint64_t *random);
