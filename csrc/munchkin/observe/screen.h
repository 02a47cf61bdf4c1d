// Where things are on Munchkin's screen.
#pragma once

#include "munchkin/rules/game.h"

enum {
    MARGIN_PX = 4,
    MAZE_TOP_PX = 24 + MARGIN_PX, // Below the score.
    MAZE_WIDTH_PX = COLS * CELL_PX,
    MUNCHKIN_WIDTH_PX = MAZE_WIDTH_PX + 2 * MARGIN_PX,
    MUNCHKIN_HEIGHT_PX = MAZE_TOP_PX + ROWS * CELL_PX + MARGIN_PX,
};

struct screen_point {
    int x, y;
};

// The centre of a cell, which may lie outside the maze.
static inline struct screen_point centre_on_screen(int col, int row) {
    return (struct screen_point){MARGIN_PX + col * CELL_PX + CELL_PX / 2,
                                 MAZE_TOP_PX + row * CELL_PX + CELL_PX / 2};
}

static inline struct screen_point cell_on_screen(int cell) {
    return centre_on_screen(cell % COLS, cell / COLS);
}

// Measured from the nearer centre, so that it jumps across the screen in the middle of the tunnel.
static inline struct screen_point walker_on_screen(struct walker walker) {
    const struct landmark near = nearest_centre(walker);
    const struct screen_point centre = cell_on_screen(near.cell);
    const int past_px = near.passed ? near.px : -near.px;
    return (struct screen_point){centre.x + past_px * direction_dx[walker.heading],
                                 centre.y + past_px * direction_dy[walker.heading]};
}
