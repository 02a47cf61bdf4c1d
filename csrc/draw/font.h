// Lettering: digits and capitals. Any other character is a space.
#pragma once

#include "draw/canvas.h"

enum { FONT_HEIGHT_PX = 7, FONT_NUMBER_BYTES = 11 };

// A font's value is the distance in pixels from one character to the next.
enum font { FONT_THIN = 6, FONT_BOLD = 8 };

// Draws with the top left corner at (x, y).
void font_draw(struct canvas canvas, enum font font, const char *text, int x, int y,
               struct colour ink);

void font_draw_centred(struct canvas canvas, enum font font, const char *text, int x, int y,
                       struct colour ink);

// Spells a number somewhere in `buffer`, at a fraction of the cost of snprintf.
const char *font_number(char buffer[FONT_NUMBER_BYTES], uint32_t number);
