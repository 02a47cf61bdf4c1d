// The observations that are drawn from a record: grid, rgb and grayscale.
// Any record that passed the range check of record.c is safe to draw, however absurd.
#pragma once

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

enum { GRAYSCALE_SIZE_PX = 84 };

// What can be drawn of a maze ahead of time. It is constant once made, and borrows the maze.
struct scenery;

struct scenery *scenery_create(const struct maze *maze); // NULL if memory ran out.
void scenery_destroy(struct scenery *scenery);

// GRID_PLANES x MAZE_ROWS x MAZE_COLS.
void arcade_draw_grid(const struct scenery *scenery, const struct record *game, uint8_t *out);

// SCREEN_HEIGHT_PX x SCREEN_WIDTH_PX x 3.
void arcade_draw_rgb(const struct scenery *scenery, const struct record *game, uint8_t *out);

// GRAYSCALE_SIZE_PX x GRAYSCALE_SIZE_PX.
void arcade_draw_grayscale(const struct scenery *scenery, const struct record *game, uint8_t *out);
