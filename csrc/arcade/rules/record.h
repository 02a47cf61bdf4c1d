// The state of one arcade game. One field list gives both its shapes: `struct record`, plain bytes
// for observations, snapshots and drawing, and the same fields with a vector per byte in block.h.
//
// ONE(name, max) is a byte. MANY(name, bytes, max) is a little-endian number or a short array; its
// `max` bounds each byte. The order is a stored format: see docs/snapshots.md before changing it.
#pragma once

#include <stdint.h>

#include "arcade/maze/maze.h"
#include "common/integers.h"

enum ghost_index { BLINKY, PINKY, INKY, CLYDE, GHOST_COUNT };

// A ghost's place while it is alive, then its stages on the way back.
enum phase {
    ROAMING,
    HOME,
    ALIGNING,
    EXITING,
    MARKED_EATEN, // Still alive, until the next tick.
    EYES,
    ENTERING,
    SIDLING,
    ABSENT_GHOST, // Its mind is "none", or the maze has no start for it.
};

// What a ghost's target is. With AIM_NONE it has none: it is blue, in the house, or not steering.
enum aim { AIM_NONE, AIM_CORNER, AIM_CHASE, AIM_DOOR };

enum round_end { END_NONE, END_DEATH, END_CLEARED };

enum { LAST_LEVEL = 255 };
#define MIND_MEMORY_BYTES 4 // A macro, because record.c spells it out for NumPy.

// A `pace` is a reading position in a speed pattern.
#define PACMAN_FIELDS(ONE, MANY)                                                                   \
    ONE(x, 255)                                                                                    \
    ONE(y, 255)                                                                                    \
    ONE(direction, UP)                                                                             \
    ONE(facing, UP)                                                                                \
    ONE(last_stick, UP)                                                                            \
    ONE(stall, 7)                                                                                  \
    ONE(pace, 31)                                                                                  \
    ONE(fright_pace, 31)

#define GHOST_FIELDS(ONE, MANY)                                                                    \
    ONE(x, 255)                                                                                    \
    ONE(y, 255)                                                                                    \
    ONE(direction, UP)                                                                             \
    ONE(next, UP)                                                                                  \
    ONE(tile_col, 31)                                                                              \
    ONE(tile_row, 31)                                                                              \
    ONE(ahead_col, 255) /* Signed: it runs one column past either end of the field. */             \
    ONE(ahead_row, 255)                                                                            \
    ONE(phase, ABSENT_GHOST)                                                                       \
    ONE(blue, 1)                                                                                   \
    ONE(reversal_due, 1)                                                                           \
    ONE(dot_counter, 255)                                                                          \
    ONE(pace, 31)                                                                                  \
    ONE(blue_pace, 31)                                                                             \
    ONE(tunnel_pace, 31)                                                                           \
    MANY(memory, MIND_MEMORY_BYTES, 255) /* For minds other than the arcade's. */

#define GAME_FIELDS(ONE, MANY)                                                                     \
    ONE(level, LAST_LEVEL)                                                                         \
    ONE(lives, 255)                                                                                \
    MANY(score, 3, 255)                                                                            \
    ONE(extra_life_given, 1)                                                                       \
    MANY(dots, 2, 255) /* Eaten on this level. */                                                  \
    MANY(random, 4, 255)                                                                           \
    ONE(stick, 4) /* The pacenv_action held in the last frame. */                                  \
    ONE(clock, 59)                                                                                 \
    ONE(wave, 7)                                                                                   \
    MANY(wave_timer, 2, 255)                                                                       \
    MANY(fright_ticks, 2, 255) /* Fright is on while this is above 0. */                           \
    ONE(chain, 4)                                                                                  \
    ONE(victim, GHOST_COUNT) /* 1 + the ghost, or 0. */                                            \
    ONE(pause_running, 1)                                                                          \
    ONE(pause_countdown, 10)                                                                       \
    ONE(elroy, 2)                                                                                  \
    ONE(elroy_1_pace, 31)                                                                          \
    ONE(elroy_2_pace, 31)                                                                          \
    ONE(idle_timer, 255)                                                                           \
    ONE(dot_unseen, 1) /* `dots seen` differs from the dots eaten. */                              \
    ONE(shared_mode, 1)                                                                            \
    ONE(shared_counter, 255)                                                                       \
    ONE(house_beat, 1)                                                                             \
    ONE(fruit_countdown, 10) /* A fruit is out while this is above 0. */                           \
    ONE(fruits_appeared, 3)  /* Bit 0 for the first, bit 1 for the second. */                      \
    ONE(end, END_CLEARED)    /* Outlasts its frame only when the game is over. */

#define RECORD_ONE(name, max) uint8_t name;
#define RECORD_MANY(name, count, max) uint8_t name[count];

struct pacman_record {
    PACMAN_FIELDS(RECORD_ONE, RECORD_MANY)
};

struct ghost_record {
    GHOST_FIELDS(RECORD_ONE, RECORD_MANY)
};

struct record {
    struct pacman_record pacman;
    struct ghost_record ghosts[GHOST_COUNT];
    GAME_FIELDS(RECORD_ONE, RECORD_MANY)
    uint8_t maze_digest[MAZE_DIGEST_BYTES];
    uint8_t uneaten[MAZE_MAX_DOTS / 8]; // Bit i % 8 of byte i / 8 is the maze's dot i.
};

// The layout by name, as NumPy is given it.
extern const pacenv_field arcade_record_fields[];
