// Where the actors start and the food lies: as the text marks it, or else by default.
#pragma once

#include "arcade/maze/text.h"

// Counts the ghosts that the text marks, and sets their spots.
void maze_place_marked_ghosts(struct maze_layout *layout, const struct maze_text *text);

// Sets the rest of a layout whose terrain and ghost marks are known.
bool maze_place_rest(struct maze_layout *layout, const struct maze_text *text);

// The layout's start, or a safe place instead if that is on or next to Blinky at the house's door.
// The layout itself keeps its start and its dots, because the digest covers them.
struct spot maze_playable_start(const struct maze_layout *layout);
