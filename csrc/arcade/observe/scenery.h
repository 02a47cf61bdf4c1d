// The pictures' sizes, and what each prepares for a maze.
#pragma once

#include <stdatomic.h>

#include "arcade/maze/maze.h"
#include "arcade/rules/record.h"

// docs/pictures.md gives the values in each.
enum grid_plane {
    PLANE_WALLS,
    PLANE_DOTS,
    PLANE_ENERGIZERS,
    PLANE_FRUIT,
    PLANE_PACMAN,
    PLANE_GHOSTS, // One for each enum ghost_name.
    PLANE_BLUE = PLANE_GHOSTS + GHOST_COUNT,
    PLANE_EYES,
    GRID_PLANES
};

enum {
    GRAYSCALE_SIZE_PX = 84,
    MAZE_TILES = MAZE_ROWS * MAZE_COLS,
    MAZE_TOP_PX = MAZE_TOP_ROW * TILE_PX,
    MAZE_HEIGHT_PX = MAZE_ROWS * TILE_PX,
};

enum scenery_progress { SCENERY_UNPREPARED, SCENERY_PREPARING, SCENERY_PREPARED };

// What can be drawn of one maze ahead of time. It starts out zeroed, and each picture fills in its
// own part when it is first drawn, so a world of many mazes touches only the memory that it uses.
// A dot's place is the offset of its byte in the picture.
struct scenery {
    atomic_uchar progress[PACENV_VIEW_COUNT];

    uint8_t grid_start[PLANE_FRUIT * MAZE_TILES]; // The first planes, before anything is eaten.
    uint16_t grid_dot_places[MAZE_MAX_DOTS];

    uint16_t grayscale_dot_places[MAZE_MAX_DOTS];
    uint8_t grayscale_start[GRAYSCALE_SIZE_PX * GRAYSCALE_SIZE_PX]; // Before anything is eaten.

    uint8_t outline[MAZE_HEIGHT_PX][MAZE_COLS]; // A bit for each pixel, lowest bit leftmost.
};

// Each picture has two steps: to fill in its part of a zeroed scenery, and to draw a game on that.
typedef void prepare_step(struct scenery *scenery, const struct maze *maze);
typedef void draw_step(const struct scenery *scenery, const struct maze *maze,
                       const struct record *game, uint8_t *out);
prepare_step arcade_prepare_grid, arcade_prepare_grayscale, arcade_prepare_outline;
draw_step arcade_draw_grid, arcade_draw_grayscale, arcade_draw_rgb;
