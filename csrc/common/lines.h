// Splits a maze's text into lines, however it was saved: with or without a byte order mark, and
// with lines that end in LF, CRLF or CR.
#pragma once

#include "common/error.h"

// Spaces and tabs are blanks. A line that has nothing else has a length of 0.
struct line {
    const char *start;
    int number;              // Counted from 1.
    int indent;              // The blanks before anything else.
    int length, full_length; // From `start`: without and with the trailing blanks.
};

struct line_reader {
    const char *cursor, *end;
    int lines_read;
};

// Fails if the text is longer than PACENV_MAX_MAZE_BYTES, or has anything but printable ASCII
// between a line's leading and trailing blanks. So columns can be counted in bytes.
bool lines_open(struct line_reader *reader, const char *text, size_t length, pacenv_error *error);

// Returns false at the end of the text.
bool lines_next(struct line_reader *reader, struct line *line);

// Fills in the error for a line and a column, both counted from 1, and gives false.
#define fail_at(error, line, column, ...) (fail_maze(error, line, column, __VA_ARGS__), false)
