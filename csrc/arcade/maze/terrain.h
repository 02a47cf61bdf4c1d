// Finds the corridors, and the house or the pens, in a maze's text, and checks that they can be
// played.
#pragma once

#include "arcade/maze/text.h"

// The layout must have its marked ghosts already: if there are any, no pen counts as the house.
bool maze_find_terrain(struct maze_layout *layout, const struct maze_text *text);
