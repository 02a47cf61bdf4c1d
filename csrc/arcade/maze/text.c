#include "arcade/maze/text.h"

#include <string.h>

#include "common/error.h"
#include "common/integers.h"

static const char byte_order_mark[] = "\xEF\xBB\xBF";

struct line {
    const char *start;
    int number;
    int length, full_length; // Without and with its trailing spaces.
};

// The lines that are not blank, each with the blank ones that came just before it.
struct page {
    struct line lines[MAZE_ROWS], last_blank[MAZE_ROWS];
    int blanks[MAZE_ROWS];
    int count, indent, width;
};

#define fail(...) (fail_maze(__VA_ARGS__), false)

bool maze_text_fail(const struct maze_text *text, int tile, const char *cause) {
    int row = clamp(tile / FIELD_SIZE, text->top, text->bottom);
    int col = clamp(tile % FIELD_SIZE, text->left, text->right);
    return fail(text->error, text->line_number[row], text->indent + col - text->left + 1, "%s",
                cause);
}

// The symbol that a character stands for, or 0.
static char symbol_of(char character) {
    static const char characters[] = "#- .oOpPfF", symbols[] = "#- .ooPPFF";
    const char *found = strchr(characters, character);
    return (char)(found ? symbols[found - characters] : 0);
}

// Takes one line, ended by LF, CRLF or CR, off the front of the text.
static struct line take_line(const char **cursor, const char *end, int number) {
    struct line line = {.start = *cursor, .number = number};
    const char *at = *cursor;
    for (; at < end && *at != '\n' && *at != '\r'; at++) {
        line.full_length++;
        if (*at != ' ' && *at != '\t')
            line.length = line.full_length;
    }
    at += at < end && *at == '\r';
    at += at < end && *at == '\n';
    *cursor = at;
    return line;
}

static bool check_characters(struct line line, pacenv_error *error) {
    for (int i = 0; i < line.length; i++) {
        char character = line.start[i];
        if (symbol_of(character))
            continue;
        char quoted[] = {'\'', character, '\'', 0};
        const char *name = (unsigned char)character > 0x7F        ? "(not ASCII)"
                           : character == '\t'                    ? "(a tab)"
                           : character < ' ' || character == 0x7F ? "(a control code)"
                                                                  : quoted;
        return fail(error, line.number, i + 1,
                    "unknown character %s; a maze is made of # - . o P F and spaces", name);
    }
    return true;
}

static bool fail_too_tall(pacenv_error *error, struct line line) {
    return fail(error, line.number, 1, "a maze has at most %d rows", MAZE_ROWS);
}

static bool split_lines(struct page *page, const char *cursor, const char *end,
                        pacenv_error *error) {
    struct line blank = {0};
    for (int number = 1, blanks = 0; cursor < end; number++) {
        struct line line = take_line(&cursor, end, number);
        if (line.length == 0) {
            blank = line;
            blanks++;
            continue;
        }
        if (!check_characters(line, error))
            return false;
        if (page->count == MAZE_ROWS)
            return fail_too_tall(error, line);
        page->blanks[page->count] = blanks;
        page->last_blank[page->count] = blank;
        page->lines[page->count++] = line;
        blanks = 0;
    }
    return page->count > 0 || fail(error, 1, 1, "the maze is empty");
}

static int leading_spaces(struct line line) {
    int count = 0;
    while (count < line.length && line.start[count] == ' ')
        count++;
    return count;
}

// Indentation that all lines share, as in a Python string, is no part of the maze.
static bool measure(struct page *page, pacenv_error *error) {
    page->indent = MAZE_MAX_TEXT_BYTES;
    for (int i = 0; i < page->count; i++)
        page->indent = clamp(leading_spaces(page->lines[i]), 0, page->indent);
    for (int i = 0; i < page->count; i++) {
        int width = page->lines[i].length - page->indent;
        if (width > MAZE_COLS)
            return fail(error, page->lines[i].number, page->indent + MAZE_COLS + 1,
                        "a maze has at most %d columns", MAZE_COLS);
        page->width = clamp(width, page->width, MAZE_COLS);
    }
    return true;
}

static char symbol_at(const struct page *page, struct line line, int col) {
    col += page->indent;
    return (char)(col < line.length ? symbol_of(line.start[col]) : SYMBOL_EMPTY);
}

// Whether a tunnel could run between line i and the one before, and be entered from one of them.
static bool has_room_for_tunnel(const struct page *page, int i) {
    int mouth = page->width == MAZE_COLS ? 2 : 1;
    bool entrance = false;
    for (int col = 0; col < page->width; col++) {
        for (int side = i - 1; side <= i; side++) {
            if (symbol_at(page, page->lines[side], col) == SYMBOL_WALL)
                continue;
            if (col < mouth || col >= page->width - mouth)
                return false;
            entrance = true;
        }
    }
    return entrance;
}

// A tunnel without dots from edge to edge is a line of spaces, so not every blank line can be
// dropped. Returns the number of rows, or 0 on failure.
static int choose_rows(const struct page *page, struct line rows[MAZE_ROWS], pacenv_error *error) {
    bool double_spaced = true;
    for (int i = 1; i < page->count; i++)
        double_spaced &= page->blanks[i] > 0;

    int count = 0;
    for (int i = 0; i < page->count; i++) {
        bool tunnel = i > 0 && page->blanks[i] && !double_spaced && has_room_for_tunnel(page, i);
        struct line blank = page->last_blank[i];
        if (tunnel && (page->blanks[i] > 1 || blank.full_length < page->indent + page->width))
            return fail(error, blank.number, 1,
                        "this blank line could be a tunnel; remove it, or fill it with dots or "
                        "spaces");
        if (count + tunnel >= MAZE_ROWS)
            return fail_too_tall(error, page->lines[i]);
        if (tunnel)
            rows[count++] = blank;
        rows[count++] = page->lines[i];
    }
    return count;
}

bool maze_text_read(struct maze_text *text, const char *bytes, size_t length, pacenv_error *error) {
    if (length > MAZE_MAX_TEXT_BYTES)
        return fail(error, 1, 1, "a maze's text has at most %d bytes", MAZE_MAX_TEXT_BYTES);
    const char *end = bytes + length;
    size_t mark_length = strlen(byte_order_mark);
    if (length >= mark_length && memcmp(bytes, byte_order_mark, mark_length) == 0)
        bytes += mark_length;

    struct page page = {0};
    if (!split_lines(&page, bytes, end, error) || !measure(&page, error))
        return false;
    struct line rows[MAZE_ROWS];
    int height = choose_rows(&page, rows, error);
    if (height == 0)
        return false;

    *text = (struct maze_text){.indent = page.indent, .error = error};
    text->left = COL(0) + (MAZE_COLS - page.width) / 2;
    text->right = text->left + page.width - 1;
    text->top = ROW(MAZE_TOP_ROW) + (MAZE_ROWS - height) / 2;
    text->bottom = text->top + height - 1;
    memset(text->symbols, SYMBOL_WALL, sizeof text->symbols);
    for (int i = 0; i < height; i++) {
        text->line_number[text->top + i] = rows[i].number;
        for (int col = 0; col < page.width; col++)
            text->symbols[tile_at(text->left + col, text->top + i)] =
                symbol_at(&page, rows[i], col);
    }
    return true;
}
