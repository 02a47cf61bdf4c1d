#include <string.h>

#include "check.h"
#include "draw/font.h"
#include "draw/sprite.h"

// A gray canvas whose shades are characters, so that it can be compared with a picture in text.
static char page[256];

static struct canvas blank(int width, int height) {
    memset(page, 0, sizeof page);
    memset(page, '-', (size_t)width * height);
    return (struct canvas){(uint8_t *)page, width, height, CANVAS_GRAY};
}

#define CHECK_PAGE(text) (strcmp(page, text) == 0 ? (void)0 : FAIL("the page is %s", page))

static const struct sprite hook = SPRITE(3, "###"
                                            "#..");

TEST(draw_fill_is_clipped_on_every_side) {
    struct canvas canvas = blank(4, 3);
    canvas_fill(canvas, -5, -5, 6, 7, gray('a'));
    canvas_fill(canvas, 2, 2, 9, 9, gray('b'));
    canvas_fill(canvas, 4, 0, 2, 2, gray('c'));
    canvas_fill(canvas, 1, -3, 2, 2, gray('d'));
    CHECK_PAGE("a---"
               "a---"
               "--bb");
}

TEST(draw_sprite_leaves_its_holes_alone_and_is_clipped) {
    struct canvas canvas = blank(4, 3);
    sprite_draw(canvas, hook, -1, 0, gray('a'));
    sprite_draw(canvas, hook, 2, 1, gray('b'));
    sprite_draw(canvas, hook, 0, 3, gray('c'));
    CHECK_PAGE("aa--"
               "--bb"
               "--b-");
}

TEST(draw_sprite_turns_clockwise) {
    struct canvas canvas = blank(9, 3);
    sprite_draw(canvas, sprite_turned(hook, 1), 0, 0, gray('1'));
    sprite_draw(canvas, sprite_turned(hook, 2), 3, 0, gray('2'));
    sprite_draw(canvas, sprite_turned(hook, 3), 7, 0, gray('3'));
    CHECK_PAGE("11---2-3-"
               "-1-222-3-"
               "-1-----33");
}

TEST(draw_sprite_takes_colours_from_ink_and_palette) {
    static const struct sprite sheet = SPRITE(7, "... #.w");
    uint8_t pixels[9] = {0};
    sprite_draw((struct canvas){pixels, 3, 1, CANVAS_RGB}, sprite_frame(sheet, 3, 1), 0, 0,
                (struct colour){1, 2, 3});
    CHECK(memcmp(pixels, (uint8_t[]){1, 2, 3, 0, 0, 0, 255, 255, 255}, sizeof pixels) == 0);
}

TEST(draw_bitmap_writes_every_pixel) {
    enum { WIDTH = 16, HEIGHT = 130, TOP = 1, ROWS = 128 };
    uint8_t bitmap[WIDTH * ROWS / 8], pixels[WIDTH * HEIGHT * CANVAS_RGB];
    for (int i = 0; i < 256; i++)
        bitmap[i] = i;
    memset(pixels, 99, sizeof pixels);
    canvas_clear_to_bitmap((struct canvas){pixels, WIDTH, HEIGHT, CANVAS_RGB}, bitmap, TOP, ROWS,
                           (struct colour){1, 2, 3});
    for (int i = 0; i < (int)sizeof pixels; i++) {
        int bit = i / CANVAS_RGB - TOP * WIDTH;
        bool set = bit >= 0 && bit < WIDTH * ROWS && bitmap[bit / 8] >> bit % 8 & 1;
        CHECK_EQ(pixels[i], set ? 1 + i % CANVAS_RGB : 0);
    }
}

TEST(draw_text_is_centred_and_skips_what_it_cannot_spell) {
    font_draw_centred(blank(17, 7), FONT_THIN, "7\xFFZ", 8, 3, gray('#'));
    CHECK_PAGE("#####-------#####"
               "----#-----------#"
               "---#-----------#-"
               "---#----------#--"
               "--#----------#---"
               "--#---------#----"
               "--#---------#####");
}

TEST(draw_glyphs_all_differ) {
    static const char characters[] = " 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    char seen[sizeof characters][sizeof page];
    for (int i = 0; characters[i]; i++) {
        font_draw(blank(8, 8), FONT_BOLD, (char[]){characters[i], 0}, 0, 0, gray('#'));
        memcpy(seen[i], page, sizeof page);
        for (int other = 0; other < i; other++)
            CHECK(strcmp(seen[other], page) != 0);
    }
}

TEST(draw_spells_the_least_and_greatest_numbers) {
    char buffer[FONT_NUMBER_BYTES];
    CHECK(strcmp(font_number(buffer, 0), "0") == 0);
    CHECK(strcmp(font_number(buffer, UINT32_MAX), "4294967295") == 0);
}
