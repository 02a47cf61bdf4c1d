// The functions of pacenv.h that need no game: this machine, memory and lettering.

#include <string.h>

#include "api/checks.h"
#include "batch/pages.h"
#include "common/system.h"
#include "dispatch/instruction_sets.h"
#include "draw/font.h"

const char *pacenv_instruction_set(int index) {
    const struct instruction_set *sets[MAX_INSTRUCTION_SETS];
    const int count = available_instruction_sets(sets);
    return index >= 0 && index < count ? sets[index]->name : NULL;
}

int pacenv_usable_cores(void) {
    return usable_cores();
}

pacenv_status pacenv_check_memory(double bytes, const char *what, pacenv_error *error) {
    REQUIRE(what);
    return check_memory(bytes, what, error);
}

void *pacenv_allocate(size_t bytes) {
    return allocate_pages(bytes);
}

void pacenv_free(void *memory) {
    free_pages(memory);
}

_Static_assert((int)PACENV_LETTER_HEIGHT == FONT_HEIGHT_PX &&
                   (int)PACENV_LETTER_WIDTH == FONT_THIN &&
                   (int)PACENV_BOLD_LETTER_WIDTH == FONT_BOLD,
               "as the header says");

pacenv_status pacenv_draw_text(const char *text, bool bold, uint8_t *out, pacenv_error *error) {
    enum { MAX_LETTERS = 1 << 16 };
    REQUIRE(text);
    REQUIRE(out);
    const size_t length = strlen(text);
    TRY(check_range((int64_t)length, "the length of text", 0, MAX_LETTERS, error));
    const enum font font = bold ? FONT_BOLD : FONT_THIN;
    const struct canvas canvas = {out, (int)length * (int)font, FONT_HEIGHT_PX, CANVAS_GRAY};
    canvas_clear(canvas);
    font_draw(canvas, font, text, 0, 0, gray(UINT8_MAX));
    return PACENV_OK;
}
