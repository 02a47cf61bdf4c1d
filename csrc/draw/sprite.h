// Small pictures, written as text with a character for each pixel:
//
//   .  nothing     #  the ink that the sprite is drawn with
//   k  black       w  white      s  silver     r  red        o  orange     y  yellow
//   g  green       d  dark green c  cyan       b  blue       p  pink       t  tan
#pragma once

#include "draw/canvas.h"

struct sprite {
    int width, height;
    const char *art;        // The top left pixel.
    int col_step, row_step; // From a character to the one on its right, and to the one below.
};

// An initialiser, from the width and a string literal that holds all the rows.
#define SPRITE(width, art)                                                                         \
    { width, (sizeof(art) - 1) / (width), art, 1, width }

// Turned clockwise by 0 to 3 quarters. So art that faces right can be turned by an enum direction.
static inline struct sprite sprite_turned(struct sprite sprite, int quarters) {
    for (; quarters > 0; quarters--)
        sprite = (struct sprite){.width = sprite.height,
                                 .height = sprite.width,
                                 .art = sprite.art + (sprite.height - 1) * sprite.row_step,
                                 .col_step = -sprite.row_step,
                                 .row_step = sprite.col_step};
    return sprite;
}

static inline char sprite_at(struct sprite sprite, int x, int y) {
    return sprite.art[y * sprite.row_step + x * sprite.col_step];
}

// One of several pictures that stand side by side in a sheet, with a column between neighbours.
static inline struct sprite sprite_frame(struct sprite sheet, int width, int index) {
    sheet.art += index * (width + 1) * sheet.col_step;
    sheet.width = width;
    return sheet;
}

// Draws with the top left corner at (x, y).
void sprite_draw(struct canvas canvas, struct sprite sprite, int x, int y, struct colour ink);

static inline void sprite_draw_centred(struct canvas canvas, struct sprite sprite, int x, int y,
                                       struct colour ink) {
    sprite_draw(canvas, sprite, x - sprite.width / 2, y - sprite.height / 2, ink);
}
