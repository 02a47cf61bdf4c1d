#include "draw/font.h"

#include <string.h>

#include "draw/sprite.h"

enum { GLYPH_WIDTH_PX = 5, SHEET_GLYPHS = 12, SHEET_WIDTH_PX = 71 };

// clang-format off
static const struct sprite sheets[] = {
    SPRITE(SHEET_WIDTH_PX,
        "..##. ..#.. .###. ####. ...#. ##### ..##. ##### .###. .###. ..#.. ####."
        ".#..# .##.. #...# ....# ..##. #.... .#... ....# #...# #...# .#.#. #...#"
        "#...# ..#.. ....# ....# .#.#. ####. #.... ...#. #...# #...# #...# #...#"
        "#...# ..#.. ..##. .###. #..#. ....# ####. ...#. .###. .#### #...# ####."
        "#...# ..#.. .#... ....# ##### ....# #...# ..#.. #...# ....# ##### #...#"
        "#..#. ..#.. #.... ....# ...#. #...# #...# ..#.. #...# ...#. #...# #...#"
        ".##.. ##### ##### ####. ...#. .###. .###. ..#.. .###. .##.. #...# ####."),
    SPRITE(SHEET_WIDTH_PX,
        ".###. ###.. ##### ##### .#### #...# ##### ..### #...# #.... #...# #...#"
        "#...# #..#. #.... #.... #.... #...# ..#.. ....# #..#. #.... ##.## ##..#"
        "#.... #...# #.... #.... #.... #...# ..#.. ....# #.#.. #.... #.#.# ##..#"
        "#.... #...# ####. ####. #..## ##### ..#.. ....# ##... #.... #...# #.#.#"
        "#.... #...# #.... #.... #...# #...# ..#.. ....# #.#.. #.... #...# #..##"
        "#...# #..#. #.... #.... #...# #...# ..#.. #...# #..#. #.... #...# #..##"
        ".###. ###.. ##### #.... .#### #...# ##### .###. #...# ##### #...# #...#"),
    SPRITE(SHEET_WIDTH_PX,
        ".###. ####. .###. ####. .#### ##### #...# #...# #...# #...# #...# #####"
        "#...# #...# #...# #...# #.... ..#.. #...# #...# #...# #...# #...# ....#"
        "#...# #...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. .#.#. ...#."
        "#...# ####. #...# ####. .###. ..#.. #...# #...# #...# ..#.. ..#.. ..#.."
        "#...# #.... #.#.# #.#.. ....# ..#.. #...# .#.#. #.#.# .#.#. ..#.. .#..."
        "#...# #.... #..#. #..#. ....# ..#.. #...# .#.#. ##.## #...# ..#.. #...."
        ".###. #.... .##.# #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. #####"),
};
// clang-format on

static int glyph_index(char character) {
    if (character >= '0' && character <= '9')
        return character - '0';
    if (character >= 'A' && character <= 'Z')
        return character - 'A' + 10;
    return -1;
}

void font_draw(struct canvas canvas, enum font font, const char *text, int x, int y,
               struct colour ink) {
    for (; *text; text++, x += (int)font) {
        int index = glyph_index(*text);
        if (index < 0)
            continue;
        struct sprite glyph =
            sprite_frame(sheets[index / SHEET_GLYPHS], GLYPH_WIDTH_PX, index % SHEET_GLYPHS);
        sprite_draw(canvas, glyph, x, y, ink);
        if (font == FONT_BOLD)
            sprite_draw(canvas, glyph, x + 1, y, ink);
    }
}

void font_draw_centred(struct canvas canvas, enum font font, const char *text, int x, int y,
                       struct colour ink) {
    int width = (int)(strlen(text) * font) - 1;
    font_draw(canvas, font, text, x - width / 2, y - FONT_HEIGHT_PX / 2, ink);
}

const char *font_number(char buffer[FONT_NUMBER_BYTES], uint32_t number) {
    char *text = buffer + FONT_NUMBER_BYTES - 1;
    *text = '\0';
    do {
        *--text = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    return text;
}
