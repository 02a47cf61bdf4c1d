#include "arcade/maze/text.h"

#include <string.h>

#include "common/integers.h"
#include "common/lines.h"

enum { BERKELEY_WALL = '%' };

// The symbol that each ASCII character stands for, or 0.
static const char symbols[128] = {
    ['#'] = '#', ['%'] = '#', ['-'] = '-', [' '] = ' ', ['.'] = '.', ['o'] = 'o',
    ['O'] = 'o', ['p'] = 'P', ['P'] = 'P', ['f'] = 'F', ['F'] = 'F', ['g'] = 'G',
    ['G'] = 'G', ['1'] = '1', ['2'] = '2', ['3'] = '3', ['4'] = '4',
};

// What the whole text shows about its rows.
struct format {
    int indent; // The blanks that all lines share, as in a Python string, are no part of the maze.
    int width;
    bool double_spaced;
    bool berkeley; // It has that format's walls.
    bool has_door, has_ghost_marks;
};

// All rows are counted, but only those that fit a maze are kept, and the first that does not.
struct rows {
    struct line lines[MAZE_ROWS + 1];
    int count;
};

bool maze_text_fail(const struct maze_text *text, int tile, const char *cause) {
    const int row = clamp(tile / FIELD_SIZE, text->top, text->bottom);
    const int col = clamp(tile % FIELD_SIZE, text->left, text->right);
    return fail_at(text->error, text->line_number[row], text->indent + col - text->left + 1, "%s",
                   cause);
}

int maze_text_find(const struct maze_text *text, char symbol, int from) {
    const char *found = memchr(text->symbols + from, symbol, FIELD_TILES - from);
    return found ? (int)(found - text->symbols) : NO_TILE;
}

static char symbol_of(char character) {
    return symbols[(unsigned char)character];
}

static bool check_characters(struct line_reader reader, pacenv_error *error) {
    for (struct line line; lines_next(&reader, &line);)
        for (int i = line.indent; i < line.length; i++)
            if (!symbol_of(line.start[i]))
                return fail_at(error, line.number, i + 1,
                               "unknown character '%c'; a maze is made of # %% - . o P F G 1 2 3 4 "
                               "and spaces",
                               line.start[i]);
    return true;
}

static struct format find_format(struct line_reader reader) {
    struct format format = {.indent = PACENV_MAX_MAZE_BYTES, .double_spaced = true};
    struct line above = {0};
    int longest = 0;
    for (struct line line; lines_next(&reader, &line);) {
        if (line.length == 0)
            continue;
        int shared = 0;
        while (shared < format.indent && shared < line.indent &&
               (!above.start || line.start[shared] == above.start[shared]))
            shared++;
        format.indent = shared;
        longest = line.length > longest ? line.length : longest;
        format.double_spaced &= !above.start || line.number > above.number + 1;
        for (int i = line.indent; i < line.length; i++) {
            format.berkeley |= line.start[i] == BERKELEY_WALL;
            format.has_door |= line.start[i] == SYMBOL_DOOR;
            format.has_ghost_marks |= is_ghost_mark(symbol_of(line.start[i]));
        }
        above = line;
    }
    format.width = above.start ? longest - format.indent : 0;
    return format;
}

// Short lines are padded with spaces. A character that stands for no symbol stays as it is.
static char symbol_at(const struct format *format, struct line line, int col) {
    if (format->indent + col >= line.length)
        return SYMBOL_EMPTY;
    const char character = line.start[format->indent + col];
    return (char)(symbol_of(character) ? symbol_of(character) : character);
}

// Whether a tunnel could run between two rows, and be entered from one of them. A stored maze must
// always read the same, so in a full-width maze with a house it also has to be straight for two
// tiles from each edge.
static bool has_room_for_tunnel(const struct format *format, struct line above, struct line below) {
    const bool house = format->has_door && !format->has_ghost_marks;
    const int mouth = house && format->width == MAZE_COLS ? 2 : 1;
    bool entrance = false;
    for (int col = 0; col < format->width; col++) {
        if (symbol_at(format, above, col) == SYMBOL_WALL &&
            symbol_at(format, below, col) == SYMBOL_WALL)
            continue;
        if (col < mouth || col >= format->width - mouth)
            return false;
        entrance = true;
    }
    return entrance;
}

static void add_row(struct rows *rows, struct line line) {
    if (rows->count <= MAZE_ROWS)
        rows->lines[rows->count] = line;
    rows->count++;
}

// A tunnel without dots from edge to edge is a line of spaces, so not every blank line can be
// dropped. This takes those at the reader's cursor. Berkeley's own mazes have no tunnels.
static bool add_blank_rows(struct rows *rows, const struct format *format,
                           struct line_reader reader, pacenv_error *error) {
    for (struct line line; lines_next(&reader, &line) && line.length == 0;) {
        if (line.full_length >= format->indent + format->width)
            add_row(rows, line);
        else if (!format->berkeley)
            return fail_at(error, line.number, 1,
                           "this blank line could be a tunnel; remove it, or fill it with dots or "
                           "spaces");
    }
    return true;
}

static bool find_rows(struct rows *rows, const struct format *format, struct line_reader reader,
                      pacenv_error *error) {
    struct line above = {0};
    struct line_reader after_above = reader;
    for (struct line line; lines_next(&reader, &line);) {
        if (line.length == 0)
            continue;
        if (line.indent > format->indent &&
            memchr(line.start + format->indent, '\t', line.indent - format->indent))
            return fail_at(
                error, line.number, format->indent + 1,
                "a tab has no fixed width; indent all lines alike, and draw with spaces");
        const bool after_blanks = above.start && line.number > above.number + 1;
        if (after_blanks && !format->double_spaced && format->width <= MAZE_COLS &&
            has_room_for_tunnel(format, above, line) &&
            !add_blank_rows(rows, format, after_above, error))
            return false;
        add_row(rows, line);
        above = line;
        after_above = reader;
    }
    return rows->count > 0 || fail_at(error, 1, 1, "the maze is empty");
}

// The error points at the first character that does not fit.
static bool check_size(const struct rows *rows, const struct format *format, pacenv_error *error) {
    for (int i = 0; i < rows->count; i++) {
        const struct line line = rows->lines[i];
        if (i == MAZE_ROWS || line.length > format->indent + MAZE_COLS)
            return fail_at(error, line.number,
                           format->indent + (i == MAZE_ROWS ? 0 : MAZE_COLS) + 1,
                           "the maze is too large: it has %d columns and %d rows, and the limit is "
                           "%d columns and %d rows",
                           format->width, rows->count, MAZE_COLS, MAZE_ROWS);
    }
    return true;
}

static bool read_rectangle(struct maze_text *text, struct line_reader reader, pacenv_error *error) {
    const struct format format = find_format(reader);
    struct rows rows = {0};
    if (!find_rows(&rows, &format, reader, error) || !check_size(&rows, &format, error))
        return false;

    *text = (struct maze_text){.indent = format.indent, .error = error};
    text->left = COL(0) + (MAZE_COLS - format.width) / 2;
    text->right = text->left + format.width - 1;
    text->top = ROW(MAZE_TOP_ROW) + (MAZE_ROWS - rows.count) / 2;
    text->bottom = text->top + rows.count - 1;
    memset(text->symbols, SYMBOL_WALL, sizeof text->symbols);
    for (int i = 0; i < rows.count; i++) {
        text->line_number[text->top + i] = rows.lines[i].number;
        for (int col = 0; col < format.width; col++)
            text->symbols[tile_at(text->left + col, text->top + i)] =
                symbol_at(&format, rows.lines[i], col);
    }
    return true;
}

bool maze_text_read(struct maze_text *text, const char *bytes, size_t length, pacenv_error *error) {
    struct line_reader reader;
    return lines_open(&reader, bytes, length, error) && check_characters(reader, error) &&
           read_rectangle(text, reader, error);
}

bool maze_text_normalize(const char *bytes, size_t length, char out[PACENV_MAZE_TEXT_BYTES],
                         pacenv_error *error) {
    struct line_reader reader;
    struct maze_text text;
    if (!lines_open(&reader, bytes, length, error) || !read_rectangle(&text, reader, error))
        return false;
    for (int row = text.top; row <= text.bottom; row++) {
        for (int col = text.left; col <= text.right; col++)
            *out++ = text.symbols[tile_at(col, row)];
        *out++ = '\n';
    }
    *out = 0;
    return true;
}
