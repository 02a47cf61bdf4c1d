// The observations that are drawn: grid, rgb and grayscale.
#pragma once

#include "munchkin/observe/screen.h"

enum munchkin_plane {
    PLANE_WALLS,
    PLANE_DOORS,
    PLANE_PLAYER,
    PLANE_MUNCHIES,
    PLANE_POWER,
    PLANE_DANGEROUS,
    PLANE_EDIBLE,
    PLANE_HARMLESS,
    PLANE_KEYS,
    PLANE_BOMB,
    MUNCHKIN_PLANES
};

// MUNCHKIN_PLANES x LATTICE_ROWS x LATTICE_COLS.
void munchkin_draw_grid(const struct munchkin *game, uint8_t *out);

// MUNCHKIN_HEIGHT_PX x MUNCHKIN_WIDTH_PX x 3.
void munchkin_draw_rgb(const struct munchkin *game, uint8_t *out);

enum { MUNCHKIN_GRAY_PX = 84 }; // The side of the square.
void munchkin_draw_grayscale(const struct munchkin *game, uint8_t *out);
