// The first stage of building a maze: from text as people save it to a rectangle of symbols.
#pragma once

#include "arcade/maze/layout.h"

enum maze_symbol {
    SYMBOL_WALL = '#',
    SYMBOL_DOOR = '-',
    SYMBOL_EMPTY = ' ',
    SYMBOL_DOT = '.',
    SYMBOL_ENERGIZER = 'o',
    SYMBOL_START = 'P',
    SYMBOL_FRUIT = 'F',
    SYMBOL_GHOST = 'G',
    SYMBOL_FIRST_GHOST = '1', // The digits up to 4 mark ghosts too, and give their order.
};

struct maze_text {
    char symbols[FIELD_TILES];    // The rectangle, centred in the field and padded with wall.
    int left, right, top, bottom; // Its outermost stored columns and rows.

    // For messages, which speak of the user's text.
    int line_number[FIELD_SIZE]; // By stored row.
    int indent;
    pacenv_error *error;
};

bool maze_text_read(struct maze_text *text, const char *bytes, size_t length, pacenv_error *error);

// Writes the rectangle as lines. Unlike maze_text_read it keeps printable characters that stand for
// no symbol, so that an editor can show them.
bool maze_text_normalize(const char *bytes, size_t length, char out[PACENV_MAZE_TEXT_BYTES],
                         pacenv_error *error);

// Writes `cause` as the error, at the place in the text that is nearest to `tile`. Returns false.
bool maze_text_fail(const struct maze_text *text, int tile, const char *cause);

// The first tile from `from` on that shows `symbol`, or NO_TILE.
enum { NO_TILE = -1 };
int maze_text_find(const struct maze_text *text, char symbol, int from);

static inline bool is_ghost_mark(char symbol) {
    return symbol == SYMBOL_GHOST ||
           (symbol >= SYMBOL_FIRST_GHOST && symbol < SYMBOL_FIRST_GHOST + MAZE_MAX_GHOSTS);
}
