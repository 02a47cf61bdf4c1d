// The first stage of building a maze: from text as people save it to a rectangle of symbols.
#pragma once

#include "arcade/maze/maze.h"

enum maze_symbol {
    SYMBOL_WALL = '#',
    SYMBOL_DOOR = '-',
    SYMBOL_EMPTY = ' ',
    SYMBOL_DOT = '.',
    SYMBOL_ENERGIZER = 'o',
    SYMBOL_START = 'P',
    SYMBOL_FRUIT = 'F',
};

enum { MAZE_MAX_TEXT_BYTES = 1 << 16 };

struct maze_text {
    char symbols[FIELD_TILES];    // The rectangle, centred in the field and padded with wall.
    int left, right, top, bottom; // Its outermost stored columns and rows.

    // For messages, which speak of the user's text.
    int line_number[FIELD_SIZE]; // By stored row.
    int indent;
    pacenv_error *error;
};

bool maze_text_read(struct maze_text *text, const char *bytes, size_t length, pacenv_error *error);

// Writes `cause` as the error, at the place in the text that is nearest to `tile`. Returns false.
bool maze_text_fail(const struct maze_text *text, int tile, const char *cause);
