// A Munchkin maze: 9 x 7 cells with walls between them. It is all bytes, and small enough for each
// game to carry its own, which changes as keys are taken and levels pass.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/stick.h"

enum {
    COLS = 9,
    ROWS = 7,
    CELLS = COLS * ROWS, // They are numbered in reading order.
    NO_CELL = CELLS,
    TUNNEL_ROW = 4,
    BOX_CELL = 4 * COLS + 4,
    START_CELL = 3 * COLS + 4,
    CORNERS = 4,
    KEYS = 2,
    ALL_WAYS = (1 << DIRECTION_COUNT) - 1,
};

// A maze's text, and the grid observation, have a place for each cell, side and post.
enum { LATTICE_COLS = 2 * COLS + 1, LATTICE_ROWS = 2 * ROWS + 1 };

// A set of directions has bit d for direction d.
struct munchkin_maze {
    uint8_t ways[CELLS];  // Where one can leave each cell. All the box's sides count as open.
    uint8_t doors[CELLS]; // The ways that key 0 opens, and above them those of key 1.
    uint8_t keys[KEYS];   // Their cells, or NO_CELL.
    uint8_t keys_taken;   // Bit k is key k. Its doors are then among the ways.
};

extern const uint8_t munchkin_corners[CORNERS];
extern const struct munchkin_maze munchkin_bare_maze; // No inner walls.

// Both axes wrap, so that no damage to the outer wall can lead out of the maze.
extern const uint8_t munchkin_neighbours[CELLS][DIRECTION_COUNT];

static inline int opposite(int direction) {
    return direction ^ 2;
}

static inline unsigned doors_of_key(const struct munchkin_maze *maze, int cell, int key) {
    return maze->doors[cell] >> (key * DIRECTION_COUNT) & ALL_WAYS;
}

// Where a key lies, or NO_CELL if there is none or it has been taken.
static inline int cell_of_key(const struct munchkin_maze *maze, int key) {
    return maze->keys_taken >> key & 1 ? NO_CELL : maze->keys[key];
}

// Each changes both faces of one side of a cell.
void munchkin_build_wall(struct munchkin_maze *maze, int cell, int direction);
void munchkin_build_door(struct munchkin_maze *maze, int cell, int direction, int key);

// Takes a key and opens its doors.
void munchkin_unlock(struct munchkin_maze *maze, int key);

// Puts every key back and shuts its doors.
void munchkin_lock(struct munchkin_maze *maze);
