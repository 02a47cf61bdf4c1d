#include "common/lines.h"

#include <string.h>

static bool is_blank(char character) {
    return character == ' ' || character == '\t';
}

bool lines_next(struct line_reader *reader, struct line *line) {
    const char *start = reader->cursor, *end = reader->end, *at = start;
    if (start == end)
        return false;
    while (at < end && *at != '\n' && *at != '\r')
        at++;

    int length = (int)(at - start), indent = 0;
    while (length > 0 && is_blank(start[length - 1]))
        length--;
    while (indent < length && is_blank(start[indent]))
        indent++;
    *line = (struct line){start, ++reader->lines_read, indent, length, (int)(at - start)};

    at += at < end && *at == '\r';
    at += at < end && *at == '\n';
    reader->cursor = at;
    return true;
}

static bool check_printable(struct line_reader reader, pacenv_error *error) {
    for (struct line line; lines_next(&reader, &line);) {
        for (int i = line.indent; i < line.length; i++) {
            const unsigned char character = line.start[i];
            if (character < ' ' || character > '~')
                return fail_at(error, line.number, i + 1, "unknown character (%s)",
                               character == '\t'  ? "a tab"
                               : character > 0x7F ? "not ASCII"
                                                  : "a control code");
        }
    }
    return true;
}

bool lines_open(struct line_reader *reader, const char *text, size_t length, pacenv_error *error) {
    static const char byte_order_mark[3] = {'\xEF', '\xBB', '\xBF'};
    if (length > PACENV_MAX_MAZE_BYTES)
        return fail_at(error, 1, 1,
                       "the maze is too large: its text has %zu bytes, and the limit is %d", length,
                       PACENV_MAX_MAZE_BYTES);
    *reader = (struct line_reader){.cursor = text, .end = text + length};
    if (length >= sizeof byte_order_mark &&
        memcmp(text, byte_order_mark, sizeof byte_order_mark) == 0)
        reader->cursor += sizeof byte_order_mark;
    return check_printable(*reader, error);
}
