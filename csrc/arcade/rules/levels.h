// What changes from one level to the next (docs/rules.md, Levels).
#pragma once

#include <stdint.h>

enum fruit { CHERRY, STRAWBERRY, PEACH, APPLE, MELON, GALAXIAN, BELL, KEY, FRUIT_COUNT };

// A speed is a pattern (docs/rules.md, Levels), here named by its share of the machine's full
// speed. Each is a bit in one of two tables, so that games at different speeds share a look-up.
// clang-format off
enum ghost_speed { GHOST_40, GHOST_45, GHOST_50, GHOST_55, GHOST_60, GHOST_75, GHOST_85, GHOST_95 };
enum fast_speed { FAST_80, FAST_85, FAST_90, FAST_95, FAST_100, FAST_105 };
// clang-format on

// Bit s of an entry says whether speed s steps at that position of its pattern.
extern const uint8_t ghost_patterns[32], fast_patterns[32];

struct speeds {
    enum fast_speed pacman, pacman_in_fright, elroy_1, elroy_2;
    enum ghost_speed ghost, blue, tunnel;
};

// Dot counts are the arcade maze's.
struct level {
    int fright_ticks;
    int elroy_1_dots_left;
    enum fruit fruit;
    int fruit_points;
    int dot_limits[4]; // By ghost. Blinky has none.
    int idle_limit_frames;
    int wave_schedule; // A row of `wave_ends`.
    struct speeds speeds;
};

// Safe for any number: those below 1 count as 1.
struct level level_rules(int number);

enum { WAVES = 8, LAST_WAVE = WAVES - 1 };

// The wave timer's value at which a wave ends, at [schedule * WAVES + wave]: its low and high
// bytes.
extern const uint8_t wave_ends[2][32];
