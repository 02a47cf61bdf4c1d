#include "draw/canvas.h"

#include <assert.h>
#include <string.h>

void canvas_clear(struct canvas canvas) {
    memset(canvas.pixels, 0, (size_t)canvas.width * canvas.height * canvas.channels);
}

void canvas_clear_to_bitmap(struct canvas canvas, const uint8_t *bitmap, int top, int height,
                            struct colour ink) {
    assert(canvas.channels == CANVAS_RGB && canvas.width % 8 == 0);
    assert(top >= 0 && height >= 0 && top + height <= canvas.height);

    // The pixels of every byte of a bitmap, so that the loop below only copies.
    struct colour nibbles[16][4], bytes[256][8];
    for (int bits = 0; bits < 16; bits++)
        for (int i = 0; i < 4; i++)
            nibbles[bits][i] = bits >> i & 1 ? ink : gray(0);
    for (int bits = 0; bits < 256; bits++) {
        memcpy(&bytes[bits][0], nibbles[bits % 16], sizeof *nibbles);
        memcpy(&bytes[bits][4], nibbles[bits / 16], sizeof *nibbles);
    }

    size_t row_bytes = (size_t)canvas.width * CANVAS_RGB;
    memset(canvas.pixels, 0, top * row_bytes);
    uint8_t *out = canvas.pixels + top * row_bytes;
    int pitch = canvas.width / 8;
    for (int row = 0; row < height; row++, bitmap += pitch, out += row_bytes) {
        // The C library copies in wider steps than this file is compiled for.
        if (row > 0 && memcmp(bitmap, bitmap - pitch, pitch) == 0)
            memcpy(out, out - row_bytes, row_bytes);
        else
            for (int i = 0; i < pitch; i++)
                memcpy(out + i * sizeof *bytes, bytes[bitmap[i]], sizeof *bytes);
    }
    memset(out, 0, (canvas.height - top - height) * row_bytes);
}
