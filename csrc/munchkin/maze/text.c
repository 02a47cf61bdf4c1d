#include "munchkin/maze/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/error.h"
#include "munchkin/maze/routes.h"

enum { FIRST_KEY = '1' };

struct page {
    char lines[LATTICE_ROWS][LATTICE_COLS]; // Without their indentation.
    int numbers[LATTICE_ROWS], indents[LATTICE_ROWS];
    pacenv_error *error;
};

// The cell at a place in the lattice. A side belongs to the cell on its left or above it.
static int cell_at(int row, int col) {
    return (row - 1) / 2 * COLS + (col - 1) / 2;
}

static int side_at(int row) {
    return row % 2 ? RIGHT : DOWN;
}

// The character that every maze has at a place, or 0 where mazes differ.
static char fixture_at(int row, int col) {
    const int box_row = BOX_CELL / COLS * 2 + 1, box_col = BOX_CELL % COLS * 2 + 1;
    if (row % 2 == 0 && col % 2 == 0)
        return '+';
    if (row == 0 || row == LATTICE_ROWS - 1)
        return '-';
    if (col == 0 || col == LATTICE_COLS - 1)
        return (char)(row / 2 != TUNNEL_ROW ? '|' : col ? '>' : '<');
    const int from_box = (row - box_row) * (row - box_row) + (col - box_col) * (col - box_col);
    return (char)(from_box == 0 ? '@' : from_box == 1 ? ' ' : 0);
}

static char wall_at(int row) {
    return row % 2 ? '|' : '-';
}

static bool is_cell(int row, int col) {
    return row % 2 && col % 2;
}

static char character_at(const struct munchkin_maze *maze, int row, int col) {
    const int cell = cell_at(row, col), side = 1 << side_at(row);
    for (int key = 0; key < KEYS; key++)
        if (is_cell(row, col) ? maze->keys[key] == cell : doors_of_key(maze, cell, key) & side)
            return (char)(FIRST_KEY + key);
    return (char)(is_cell(row, col) || maze->ways[cell] & side ? ' ' : wall_at(row));
}

void munchkin_write_maze(const struct munchkin_maze *maze, char text[MUNCHKIN_TEXT_BYTES]) {
    for (int row = 0; row < LATTICE_ROWS; row++) {
        for (int col = 0; col < LATTICE_COLS; col++) {
            const char fixture = fixture_at(row, col);
            *text++ = (char)(fixture ? fixture : character_at(maze, row, col));
        }
        *text++ = '\n';
    }
    *text = 0;
}

#define fail(page, row, col, ...)                                                                  \
    (fail_maze((page)->error, (page)->numbers[row], (page)->indents[row] + (col) + 1,              \
               __VA_ARGS__),                                                                       \
     false)

static bool fail_at_cell(const struct page *page, int cell, const char *cause) {
    return fail(page, cell / COLS * 2 + 1, cell % COLS * 2 + 1, "%s", cause);
}

static bool is_blank(char character) {
    return character == ' ' || character == '\t';
}

static bool check_line(const struct page *page, int row, const char *line, int length) {
    for (int col = 0; col < length; col++) {
        const unsigned char character = line[col];
        if (character < ' ' || character > '~')
            return fail(page, row, col, "found %s; a maze is made of + - | < > @ 1 2 and spaces",
                        character == '\t' ? "a tab" : "a character that is not printable ASCII");
    }
    return length == LATTICE_COLS ||
           fail(page, row, length < LATTICE_COLS ? length : LATTICE_COLS,
                "a Munchkin maze's lines have %d characters, and this has %d", LATTICE_COLS,
                length);
}

// Finds the lines that are not blank. They may end in LF, CRLF or CR.
static bool split_lines(struct page *page, const char *cursor, const char *end) {
    int rows = 0, number = 1;
    for (; cursor < end; number++) {
        const char *margin = cursor;
        while (cursor < end && is_blank(*cursor))
            cursor++;
        const char *start = cursor, *stop = cursor;
        for (; cursor < end && *cursor != '\n' && *cursor != '\r'; cursor++)
            stop = is_blank(*cursor) ? stop : cursor + 1;
        cursor += cursor < end && *cursor == '\r';
        cursor += cursor < end && *cursor == '\n';
        if (stop == start)
            continue;
        const int row = rows < LATTICE_ROWS ? rows : 0; // A surplus line needs its place too.
        page->numbers[row] = number;
        page->indents[row] = (int)(start - margin);
        if (rows++ == LATTICE_ROWS)
            return fail(page, row, 0, "a Munchkin maze has only %d lines", LATTICE_ROWS);
        if (!check_line(page, row, start, (int)(stop - start)))
            return false;
        memcpy(page->lines[row], start, LATTICE_COLS);
    }
    if (rows == LATTICE_ROWS)
        return true;
    page->numbers[rows] = number;
    return fail(page, rows, 0, "a Munchkin maze has %d lines, and this has %d", LATTICE_ROWS, rows);
}

static bool read_place(const struct page *page, int row, int col, struct munchkin_maze *maze) {
    const char found = page->lines[row][col], fixture = fixture_at(row, col);
    if (found == fixture || (found == ' ' && !fixture))
        return true;
    if (fixture == ' ')
        return fail(page, row, col, "the box's sides turn, so leave them blank");
    if (fixture)
        return fail(page, row, col, "expected '%c', found '%c'", fixture, found);

    const int cell = cell_at(row, col), key = found - FIRST_KEY;
    const bool numbered = key >= 0 && key < KEYS;
    if (is_cell(row, col)) {
        if (!numbered)
            return fail(page, row, col, "expected a space or a key (1 or 2), found '%c'", found);
        if (maze->keys[key] != NO_CELL)
            return fail(page, row, col, "there is already a key %c", found);
        if (cell == START_CELL)
            return fail(page, row, col, "Munchkin starts here, so a key cannot");
        maze->keys[key] = (uint8_t)cell;
    } else if (numbered) {
        munchkin_build_door(maze, cell, side_at(row), key);
    } else if (found == wall_at(row)) {
        munchkin_build_wall(maze, cell, side_at(row));
    } else {
        return fail(page, row, col, "expected a space, '%c' or a door (1 or 2), found '%c'",
                    wall_at(row), found);
    }
    return true;
}

static bool check_pairing(const struct page *page, const struct munchkin_maze *maze, int key) {
    int cell = 0;
    while (cell < CELLS && !doors_of_key(maze, cell, key))
        cell++;
    if (cell == CELLS)
        return maze->keys[key] == NO_CELL ||
               fail_at_cell(page, maze->keys[key], "this key has no door");
    const bool on_right = doors_of_key(maze, cell, key) >> RIGHT & 1;
    return maze->keys[key] != NO_CELL ||
           fail(page, cell / COLS * 2 + 1 + !on_right, cell % COLS * 2 + 1 + on_right,
                "this door has no key");
}

bool munchkin_read_maze(struct munchkin_maze *maze, const char *text, size_t length,
                        pacenv_error *error) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    const size_t mark_length = strlen(byte_order_mark);
    struct page page = {.numbers = {1}, .error = error};
    if (length > MUNCHKIN_MAX_TEXT_BYTES)
        return fail(&page, 0, 0, "a maze's text has at most %d bytes", MUNCHKIN_MAX_TEXT_BYTES);
    const bool marked = length >= mark_length && memcmp(text, byte_order_mark, mark_length) == 0;
    if (!split_lines(&page, text + marked * mark_length, text + length))
        return false;

    *maze = munchkin_bare_maze;
    for (int row = 0; row < LATTICE_ROWS; row++)
        for (int col = 0; col < LATTICE_COLS; col++)
            if (!read_place(&page, row, col, maze))
                return false;
    for (int key = 0; key < KEYS; key++)
        if (!check_pairing(&page, maze, key))
            return false;

    const int lost = munchkin_out_of_reach(maze);
    return lost == NO_CELL ||
           fail_at_cell(&page, lost,
                        memchr(maze->keys, lost, KEYS)
                            ? "Munchkin cannot reach this key"
                            : "Munchkin cannot reach the Munchies that start in this corner");
}
