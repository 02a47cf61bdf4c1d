// What a record looks like, as far as the three pictures agree on it.
#pragma once

#include <string.h>

#include "arcade/observe/scenery.h"

enum { FLASH_BELOW_TICKS = 256, FLASH_TICKS = 28 };

enum ghost_look { LOOK_HUNTING, LOOK_BLUE, LOOK_FLASHING, LOOK_EYES, LOOK_ABSENT };

static inline enum ghost_look ghost_look(const struct record *game, int ghost) {
    if (game->ghosts[ghost].phase == ABSENT_GHOST)
        return LOOK_ABSENT;
    if (game->ghosts[ghost].phase >= EYES)
        return LOOK_EYES;
    if (!game->ghosts[ghost].blue)
        return LOOK_HUNTING;
    int ticks_flashed = FLASH_BELOW_TICKS - 1 - (int)NUMBER(game->fright_ticks);
    return ticks_flashed >= 0 && ticks_flashed / FLASH_TICKS % 2 == 0 ? LOOK_FLASHING : LOOK_BLUE;
}

static inline bool is_blue(enum ghost_look look) {
    return look == LOOK_BLUE || look == LOOK_FLASHING;
}

// The way a ghost is going. On its ways in and out of the house, the rules move it without
// keeping its `direction` up to date.
static inline enum direction ghost_heading(const struct maze *maze, const struct record *game,
                                           int ghost) {
    const struct ghost_record *it = &game->ghosts[ghost];
    switch (it->phase) {
    case HOME:
        return ghost == BLINKY ? UP : it->direction;
    case ALIGNING:
        return it->x < maze->door.x ? RIGHT : LEFT;
    case EXITING:
        return UP;
    case ENTERING:
        return DOWN;
    case SIDLING:
        return ghost == INKY ? LEFT : RIGHT;
    default:
        return it->direction;
    }
}

// Pixels from the top left corner of the maze.
struct point {
    int x, y;
};

static inline struct point point_at(int stored_x, int stored_y) {
    return (struct point){SCREEN_X(stored_x), SCREEN_Y(stored_y) - MAZE_TOP_PX};
}

static inline struct point dot_point(const struct maze *maze, int dot) {
    int tile = maze->node_tile[dot];
    return point_at(tile % FIELD_SIZE * TILE_PX + CENTRE_X, tile / FIELD_SIZE * TILE_PX + CENTRE_Y);
}

// The nearest point in the maze, for pictures that also show who is in the hidden part of a tunnel.
static inline struct point point_in_view(int stored_x, int stored_y) {
    struct point point = point_at(stored_x, stored_y);
    return (struct point){clamp(point.x, 0, SCREEN_WIDTH_PX - 1),
                          clamp(point.y, 0, MAZE_HEIGHT_PX - 1)};
}

static inline enum terrain terrain_under(const struct maze *maze, int col, int row) {
    return maze->terrain[tile_at(COL(col), ROW(MAZE_TOP_ROW + row))];
}

// Dots 64 * word and up. Bits past the maze's last dot mean nothing.
static inline uint64_t uneaten_word(const struct record *game, int word) {
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "records are little-endian");
    uint64_t bits;
    memcpy(&bits, game->uneaten + word * sizeof bits, sizeof bits);
    return bits;
}

// Runs a statement for each dot that is eaten, or for each that is not.
#define FOR_EACH_DOT(dot, maze, game, eaten)                                                       \
    for (int word_ = 0, dot; word_ * 64 < (maze)->dot_count; word_++)                              \
        for (uint64_t bits_ =                                                                      \
                 (uneaten_word(game, word_) ^ -(uint64_t)(eaten)) & (maze)->all_dots[word_];       \
             bits_ && (dot = word_ * 64 + __builtin_ctzll(bits_), true); bits_ &= bits_ - 1)

#define FOR_EACH_EATEN_DOT(dot, maze, game) FOR_EACH_DOT (dot, maze, game, true)
#define FOR_EACH_UNEATEN_DOT(dot, maze, game) FOR_EACH_DOT (dot, maze, game, false)
