// The mazes that come with the game. They are our own.
#pragma once

#include "munchkin/maze/maze.h"

// In the order of the arcade sequence.
enum { MUNCHKIN_PRESETS = 8 };
extern const struct munchkin_preset { const char *name, *text; } munchkin_presets[MUNCHKIN_PRESETS];

void munchkin_load_preset(struct munchkin_maze *maze, int index);
