#include "draw/sprite.h"

static const struct colour palette[256] = {
    ['k'] = {0, 0, 0},     ['w'] = {255, 255, 255}, ['s'] = {190, 195, 215},
    ['r'] = {255, 32, 32}, ['o'] = {255, 160, 48},  ['y'] = {255, 232, 0},
    ['g'] = {64, 224, 64}, ['d'] = {16, 136, 56},   ['c'] = {64, 208, 255},
    ['b'] = {32, 48, 255}, ['p'] = {255, 168, 216}, ['t'] = {200, 140, 72},
};

void sprite_draw(struct canvas canvas, struct sprite sprite, int x, int y, struct colour ink) {
    struct box box = canvas_clip(canvas, x, y, sprite.width, sprite.height);
    for (int row = box.top; row < box.bottom; row++) {
        for (int col = box.left; col < box.right; col++) {
            uint8_t symbol = sprite_at(sprite, col - x, row - y);
            if (symbol == '#')
                canvas_set(canvas, col, row, ink);
            else if (symbol != '.')
                canvas_set(canvas, col, row, palette[symbol]);
        }
    }
}
