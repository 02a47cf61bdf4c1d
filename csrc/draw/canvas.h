// A picture to draw on. Whatever falls outside it is clipped, and nothing here allocates.
#pragma once

#include <stdint.h>

struct colour {
    uint8_t red, green, blue;
};

enum { CANVAS_GRAY = 1, CANVAS_RGB = 3 };

// Rows run from the top, without padding. A gray canvas keeps only the red of a colour.
struct canvas {
    uint8_t *pixels;
    int width, height;
    int channels; // CANVAS_GRAY or CANVAS_RGB.
};

struct box {
    int left, top, right, bottom; // Right and bottom are just outside.
};

static inline struct colour gray(uint8_t shade) {
    return (struct colour){shade, shade, shade};
}

// The part of a rectangle that is on the canvas. It may be inside out, and then holds nothing.
static inline struct box canvas_clip(struct canvas canvas, int x, int y, int width, int height) {
    return (struct box){x > 0 ? x : 0, y > 0 ? y : 0,
                        x + width < canvas.width ? x + width : canvas.width,
                        y + height < canvas.height ? y + height : canvas.height};
}

// Does not clip: it is for loops over a box from `canvas_clip`.
static inline void canvas_set(struct canvas canvas, int x, int y, struct colour ink) {
    uint8_t *pixel = canvas.pixels + (y * canvas.width + x) * canvas.channels;
    pixel[0] = ink.red;
    if (canvas.channels == CANVAS_RGB) {
        pixel[1] = ink.green;
        pixel[2] = ink.blue;
    }
}

static inline void canvas_fill(struct canvas canvas, int x, int y, int width, int height,
                               struct colour ink) {
    // Apart from the clipped case, so that a small constant size becomes a few stores.
    if (x >= 0 && y >= 0 && x + width <= canvas.width && y + height <= canvas.height) {
        for (int row = 0; row < height; row++)
            for (int col = 0; col < width; col++)
                canvas_set(canvas, x + col, y + row, ink);
        return;
    }
    struct box box = canvas_clip(canvas, x, y, width, height);
    for (int row = box.top; row < box.bottom; row++)
        for (int col = box.left; col < box.right; col++)
            canvas_set(canvas, col, row, ink);
}

// Makes every pixel black.
void canvas_clear(struct canvas canvas);

// Starts a picture on an RGB canvas whose width is a multiple of 8, writing each pixel once: black,
// with `ink` where a bitmap is set. The bitmap is as wide as the canvas, lowest bit leftmost, and
// covers `height` rows from `top`, all of which must be on the canvas.
void canvas_clear_to_bitmap(struct canvas canvas, const uint8_t *bitmap, int top, int height,
                            struct colour ink);
