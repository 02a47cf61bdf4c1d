// A small sprite for a gray canvas, turned into masks so that it is drawn a row at a time.
#pragma once

#include <assert.h>
#include <string.h>

#include "common/integers.h"
#include "draw/sprite.h"

enum { STAMP_PX = 5, STAMP_WINDOW_PX = sizeof(uint64_t) };

// A byte for each pixel of a row, the leftmost lowest: 255 or 0.
struct stamp {
    uint64_t covered[STAMP_PX], inked[STAMP_PX];
};

// The sprite is STAMP_PX square. Whatever is not ink comes out black.
static inline struct stamp stamp_of(struct sprite sprite) {
    assert(sprite.width == STAMP_PX && sprite.height == STAMP_PX);
    struct stamp stamp = {0};
    for (int y = 0; y < STAMP_PX; y++) {
        for (int x = 0; x < STAMP_PX; x++) {
            stamp.covered[y] |= (uint64_t)(sprite_at(sprite, x, y) != '.' ? 255 : 0) << 8 * x;
            stamp.inked[y] |= (uint64_t)(sprite_at(sprite, x, y) == '#' ? 255 : 0) << 8 * x;
        }
    }
    return stamp;
}

// Draws around a point of the canvas, which is at least STAMP_WINDOW_PX wide. Pixels that have the
// shade `spared` stay as they are.
static inline void stamp_draw_centred(struct canvas canvas, const struct stamp *stamp, int x, int y,
                                      uint8_t ink, uint8_t spared) {
    typedef uint8_t window __attribute__((vector_size(STAMP_WINDOW_PX)));
    // Near a side, the window of pixels stays on the canvas and the stamp slides out of it.
    const int left = x - STAMP_PX / 2, start = clamp(left, 0, canvas.width - STAMP_WINDOW_PX);
    const int up = left > start ? 8 * (left - start) : 0, down = left < 0 ? -8 * left : 0;
    for (int row = 0, line = y - STAMP_PX / 2; row < STAMP_PX; row++, line++) {
        if (line < 0 || line >= canvas.height)
            continue;
        uint8_t *place = canvas.pixels + line * canvas.width + start;
        window pixels;
        memcpy(&pixels, place, sizeof pixels);
        const window drawn = (window)(stamp->inked[row] << up >> down) & ink;
        const window covered = (window)(stamp->covered[row] << up >> down);
        pixels ^= (pixels ^ drawn) & covered & ~(window)(pixels == spared);
        memcpy(place, &pixels, sizeof pixels);
    }
}
