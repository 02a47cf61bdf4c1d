// What changes from one level to the next (docs/rules.md, Levels).
#pragma once

#include <stdint.h>

enum fruit { CHERRY, STRAWBERRY, PEACH, APPLE, MELON, GALAXIAN, BELL, KEY, FRUIT_COUNT };

// Dot counts are the arcade maze's.
struct level {
    int fright_ticks;
    int elroy_1_dots_left;
    enum fruit fruit;
    int fruit_points;
    int dot_limits[4]; // By ghost. Blinky has none.
    int idle_limit_frames;
    int wave_schedule; // A row of `wave_ends`.
    int speed_class;   // A bit of `speed_patterns`.
};

// Safe for any number: those below 1 count as 1.
struct level level_rules(int number);

enum { WAVES = 8, LAST_WAVE = WAVES - 1 };

// The wave timer's value at which a wave ends, at [schedule * WAVES + wave]: its low and high
// bytes.
extern const uint8_t wave_ends[2][32];

enum pattern {
    PATTERN_PACMAN,
    PATTERN_PACMAN_FRIGHT,
    PATTERN_GHOST,
    PATTERN_BLUE,
    PATTERN_TUNNEL,
    PATTERN_ELROY_1,
    PATTERN_ELROY_2,
    PATTERN_COUNT
};

// Bit c of [pattern][position] says whether to step on the levels of speed class c.
extern const uint8_t speed_patterns[PATTERN_COUNT][32];
