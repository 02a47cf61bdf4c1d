// The observations that are drawn from a record: grid, rgb and grayscale.
// A record is safe to draw if each of its fields is within its range.
#pragma once

#include "arcade/observe/scenery.h"

// Draws one of these views. Any number of threads may share the maze's scenery.
//
//   PACENV_VIEW_GRID        GRID_PLANES x MAZE_ROWS x MAZE_COLS
//   PACENV_VIEW_RGB         SCREEN_HEIGHT_PX x SCREEN_WIDTH_PX x 3
//   PACENV_VIEW_GRAYSCALE   GRAYSCALE_SIZE_PX x GRAYSCALE_SIZE_PX
void arcade_draw(pacenv_view view, struct scenery *scenery, const struct maze *maze,
                 const struct record *game, uint8_t *out);
