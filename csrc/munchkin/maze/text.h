// Mazes as text. docs/munchkin.md describes the format.
#pragma once

#include "munchkin/maze/maze.h"

enum { MUNCHKIN_TEXT_BYTES = LATTICE_ROWS * (LATTICE_COLS + 1) + 1 };

// Reads untrusted text. If that is no maze, or one that cannot be cleared, it returns false with
// the line, column and cause in `error`.
bool munchkin_read_maze(struct munchkin_maze *maze, const char *text, size_t length,
                        pacenv_error *error);
void munchkin_write_maze(const struct munchkin_maze *maze, char text[MUNCHKIN_TEXT_BYTES]);

// Writes the text's rows without indentation or blank lines, even if the maze has faults.
bool munchkin_normalize_maze(const char *text, size_t length, char out[MUNCHKIN_TEXT_BYTES],
                             pacenv_error *error);
