#include "munchkin/maze/text.h"

#include <string.h>

#include "common/integers.h"
#include "common/lines.h"
#include "munchkin/maze/routes.h"

enum { FIRST_KEY = '1' };

struct lattice {
    struct line rows[LATTICE_ROWS];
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

#define fail_in(lattice, row, col, ...)                                                            \
    fail_at((lattice)->error, (lattice)->rows[row].number,                                         \
            (lattice)->rows[row].indent + (col) + 1, __VA_ARGS__)

static bool fail_at_cell(const struct lattice *lattice, int cell, const char *cause) {
    return fail_in(lattice, cell / COLS * 2 + 1, cell % COLS * 2 + 1, "%s", cause);
}

// Each line that is not blank is a row, whatever its indentation.
static bool find_rows(struct lattice *lattice, const char *text, size_t length,
                      pacenv_error *error) {
    lattice->error = error;
    struct line_reader reader;
    if (!lines_open(&reader, text, length, error))
        return false;
    int count = 0;
    for (struct line line; lines_next(&reader, &line);) {
        const int width = line.length - line.indent;
        if (width == 0)
            continue;
        if (count == LATTICE_ROWS)
            return fail_at(error, line.number, line.indent + 1, "a Munchkin maze has only %d lines",
                           LATTICE_ROWS);
        if (width != LATTICE_COLS)
            return fail_at(error, line.number, line.indent + clamp(width, 0, LATTICE_COLS) + 1,
                           "a Munchkin maze's lines have %d characters, and this has %d",
                           LATTICE_COLS, width);
        lattice->rows[count++] = line;
    }
    return count == LATTICE_ROWS ||
           fail_at(error, reader.lines_read + 1, 1, "a Munchkin maze has %d lines, and this has %d",
                   LATTICE_ROWS, count);
}

static const char *characters_of(const struct lattice *lattice, int row) {
    return lattice->rows[row].start + lattice->rows[row].indent;
}

bool munchkin_normalize_maze(const char *text, size_t length, char out[MUNCHKIN_TEXT_BYTES],
                             pacenv_error *error) {
    struct lattice lattice;
    if (!find_rows(&lattice, text, length, error))
        return false;
    for (int row = 0; row < LATTICE_ROWS; row++) {
        memcpy(out, characters_of(&lattice, row), LATTICE_COLS);
        out += LATTICE_COLS;
        *out++ = '\n';
    }
    *out = 0;
    return true;
}

static bool read_place(const struct lattice *lattice, int row, int col,
                       struct munchkin_maze *maze) {
    const char found = characters_of(lattice, row)[col], fixture = fixture_at(row, col);
    if (found == fixture || (found == ' ' && !fixture))
        return true;
    if (fixture == ' ')
        return fail_in(lattice, row, col, "the box's sides turn, so leave them blank");
    if (fixture)
        return fail_in(lattice, row, col, "expected '%c', found '%c'", fixture, found);

    const int cell = cell_at(row, col), key = found - FIRST_KEY;
    const bool numbered = key >= 0 && key < KEYS;
    if (is_cell(row, col)) {
        if (!numbered)
            return fail_in(lattice, row, col, "expected a space or a key (1 or 2), found '%c'",
                           found);
        if (maze->keys[key] != NO_CELL)
            return fail_in(lattice, row, col, "there is already a key %c", found);
        if (cell == START_CELL)
            return fail_in(lattice, row, col, "Munchkin starts here, so a key cannot");
        maze->keys[key] = (uint8_t)cell;
    } else if (numbered) {
        munchkin_build_door(maze, cell, side_at(row), key);
    } else if (found == wall_at(row)) {
        munchkin_build_wall(maze, cell, side_at(row));
    } else {
        return fail_in(lattice, row, col, "expected a space, '%c' or a door (1 or 2), found '%c'",
                       wall_at(row), found);
    }
    return true;
}

static bool check_pairing(const struct lattice *lattice, const struct munchkin_maze *maze,
                          int key) {
    int cell = 0;
    while (cell < CELLS && !doors_of_key(maze, cell, key))
        cell++;
    if (cell == CELLS)
        return maze->keys[key] == NO_CELL ||
               fail_at_cell(lattice, maze->keys[key], "this key has no door");
    const bool on_right = doors_of_key(maze, cell, key) >> RIGHT & 1;
    return maze->keys[key] != NO_CELL ||
           fail_in(lattice, cell / COLS * 2 + 1 + !on_right, cell % COLS * 2 + 1 + on_right,
                   "this door has no key");
}

bool munchkin_read_maze(struct munchkin_maze *maze, const char *text, size_t length,
                        pacenv_error *error) {
    struct lattice lattice;
    if (!find_rows(&lattice, text, length, error))
        return false;

    *maze = munchkin_bare_maze;
    for (int row = 0; row < LATTICE_ROWS; row++)
        for (int col = 0; col < LATTICE_COLS; col++)
            if (!read_place(&lattice, row, col, maze))
                return false;
    for (int key = 0; key < KEYS; key++)
        if (!check_pairing(&lattice, maze, key))
            return false;

    const int lost = munchkin_out_of_reach(maze);
    return lost == NO_CELL ||
           fail_at_cell(&lattice, lost,
                        memchr(maze->keys, lost, KEYS)
                            ? "Munchkin cannot reach this key"
                            : "Munchkin cannot reach the Munchies that start in this corner");
}
