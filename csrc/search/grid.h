// The grid that every search walks on.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Cells are numbered row by row. So that no step needs a bounds check, the first and last rows must
// be wall, and so must the first and last columns unless the grid wraps.
struct search_grid {
    const int8_t *cells; // What entering each cell costs; 0 is a wall.
    const double *costs; // If not NULL, costs of any size that replace those of the open cells.
    int32_t width, height;
    bool wraps; // The left edge joins the right. The width must then be a power of two.
};

// In order of preference. The first four are von Neumann's neighbourhood, and all eight Moore's.
enum search_step {
    STEP_LEFT,
    STEP_RIGHT,
    STEP_UP,
    STEP_DOWN,
    STEP_UP_LEFT,
    STEP_UP_RIGHT,
    STEP_DOWN_LEFT,
    STEP_DOWN_RIGHT,
};
enum { SEARCH_SIDES = 4, SEARCH_SIDES_AND_CORNERS = 8, SEARCH_NO_CELL = -1 };

static inline int32_t search_neighbour(const struct search_grid *grid, int32_t cell, int step) {
    static const int8_t across[] = {-1, 1, 0, 0, -1, 1, -1, 1};
    static const int8_t down[] = {0, 0, -1, 1, -1, -1, 1, 1};
    int32_t moving_bits = grid->wraps ? grid->width - 1 : -1;
    int32_t beside = (cell & ~moving_bits) | ((cell + across[step]) & moving_bits);
    return beside + down[step] * grid->width;
}
