// The inside of a scenery: what each of the three pictures prepares for a maze.
#pragma once

#include "arcade/observe/pictures.h"

enum {
    MAZE_TILES = MAZE_ROWS * MAZE_COLS,
    MAZE_TOP_PX = MAZE_TOP_ROW * TILE_PX,
    MAZE_HEIGHT_PX = MAZE_ROWS * TILE_PX,
};

// A dot's place is the offset of its byte in the picture.
struct scenery {
    const struct maze *maze;

    uint8_t grid_start[PLANE_FRUIT * MAZE_TILES]; // The first planes, before anything is eaten.
    uint16_t grid_dot_places[MAZE_MAX_DOTS];

    uint8_t grayscale_walls[GRAYSCALE_SIZE_PX * GRAYSCALE_SIZE_PX];
    uint16_t grayscale_dot_places[MAZE_MAX_DOTS];

    uint8_t outline[MAZE_HEIGHT_PX][MAZE_COLS]; // A bit for each pixel, lowest bit leftmost.
};

// Each fills in its part of a zeroed scenery, given `maze`.
void scenery_prepare_grid(struct scenery *scenery);
void scenery_prepare_grayscale(struct scenery *scenery);
void scenery_prepare_outline(struct scenery *scenery);
