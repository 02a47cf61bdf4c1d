// The walls, doors and box as both the screen and its small gray version draw them.
#pragma once

#include "draw/canvas.h"
#include "munchkin/rules/game.h"

struct wall_style {
    int left, top; // Of the first post.
    int cell_px, thickness_px;
    struct colour wall, box, doors[KEYS];
};

static inline void draw_side(struct canvas canvas, const struct wall_style *style, int cell,
                             int side, struct colour ink) {
    const int length_px = style->cell_px + style->thickness_px;
    const int x = style->left + (cell % COLS + (side == RIGHT)) * style->cell_px;
    const int y = style->top + (cell / COLS + (side == DOWN)) * style->cell_px;
    if (side == LEFT || side == RIGHT)
        canvas_fill(canvas, x, y, style->thickness_px, length_px, ink);
    else
        canvas_fill(canvas, x, y, length_px, style->thickness_px, ink);
}

static inline void draw_walls(struct canvas canvas, const struct wall_style *style,
                              const struct munchkin *game) {
    const struct munchkin_maze *maze = visible_maze(game);
    for (int cell = 0; cell < CELLS; cell++) {
        // An inner side is drawn by the cell on its left or above it.
        const unsigned own =
            1 << RIGHT | 1 << DOWN | (cell % COLS == 0) << LEFT | (cell < COLS) << UP;
        for (unsigned shut = own & ~maze->ways[cell]; shut; shut &= shut - 1) {
            const int side = __builtin_ctz(shut);
            struct colour ink = style->wall;
            for (int key = 0; key < KEYS; key++)
                if (doors_of_key(maze, cell, key) >> side & 1)
                    ink = style->doors[key];
            draw_side(canvas, style, cell, side, ink);
        }
    }
    for (int side = 0; side < DIRECTION_COUNT; side++)
        if (side != game->box_opening)
            draw_side(canvas, style, BOX_CELL, side, style->box);
}
