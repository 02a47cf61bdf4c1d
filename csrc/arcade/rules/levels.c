#include "arcade/rules/levels.h"

static const struct {
    uint16_t fright_ticks;
    uint8_t elroy_1_dots_left;
    uint8_t fruit;
} by_level[] = {
    [1] = {720, 20, CHERRY},    [2] = {600, 30, STRAWBERRY}, [3] = {480, 40, PEACH},
    [4] = {360, 40, PEACH},     [5] = {240, 40, APPLE},      [6] = {600, 50, APPLE},
    [7] = {240, 50, MELON},     [8] = {240, 50, MELON},      [9] = {120, 60, GALAXIAN},
    [10] = {600, 60, GALAXIAN}, [11] = {240, 60, BELL},      [12] = {120, 80, BELL},
    [13] = {120, 80, KEY},      [14] = {360, 80, KEY},       [15] = {120, 100, KEY},
    [16] = {120, 100, KEY},     [17] = {1, 100, KEY},        [18] = {120, 100, KEY},
    [19] = {1, 120, KEY}, // And up.
};

static const int fruit_points[FRUIT_COUNT] = {100, 300, 500, 700, 1000, 2000, 3000, 5000};

struct level level_rules(int number) {
    const int last_row = sizeof by_level / sizeof *by_level - 1;
    const int row = number < 1 ? 1 : number > last_row ? last_row : number;
    const int stage = (number >= 2) + (number >= 5);
    return (struct level){
        .fright_ticks = by_level[row].fright_ticks,
        .elroy_1_dots_left = by_level[row].elroy_1_dots_left,
        .fruit = by_level[row].fruit,
        .fruit_points = fruit_points[by_level[row].fruit],
        .dot_limits = {0, 0, row == 1 ? 30 : 0, row == 1 ? 60 : (row == 2 ? 50 : 0)},
        .idle_limit_frames = number < 5 ? 240 : 180,
        .wave_schedule = stage,
        .speed_class = stage + (number >= 21),
    };
}

// The tables below are written as the rules give them, and laid out for look-up by lane.

// clang-format off
#define WAVE_ENDS(BYTE) {                                                                          \
    /* Level 1 */  BYTE(420), BYTE(1620), BYTE(2040), BYTE(3240), BYTE(3540), BYTE(4740),          \
                   BYTE(5040), 0,                                                                  \
    /* 2 to 4 */   BYTE(420), BYTE(1620), BYTE(2040), BYTE(3240), BYTE(3540), BYTE(65534),         \
                   BYTE(65535), 0,                                                                 \
    /* 5 and up */ BYTE(300), BYTE(1500), BYTE(1800), BYTE(3000), BYTE(3300), BYTE(65534),         \
                   BYTE(65535), 0}
#define LOW_BYTE(number) ((number) & 255)
#define HIGH_BYTE(number) ((number) >> 8)

const uint8_t wave_ends[2][32] = {WAVE_ENDS(LOW_BYTE), WAVE_ENDS(HIGH_BYTE)};

#define BIT(pattern, at) ((pattern) >> (31 - (at)) & 1)
#define STEP(at, a, b, c, d) (BIT(a, at) | BIT(b, at) << 1 | BIT(c, at) << 2 | BIT(d, at) << 3)
#define STEPS_4(at, ...) STEP(at, __VA_ARGS__), STEP(at + 1, __VA_ARGS__),                         \
                         STEP(at + 2, __VA_ARGS__), STEP(at + 3, __VA_ARGS__)
#define STEPS_16(at, ...) STEPS_4(at, __VA_ARGS__), STEPS_4(at + 4, __VA_ARGS__),                  \
                          STEPS_4(at + 8, __VA_ARGS__), STEPS_4(at + 12, __VA_ARGS__)
#define PATTERN(...) {STEPS_16(0, __VA_ARGS__), STEPS_16(16, __VA_ARGS__)}

const uint8_t speed_patterns[PATTERN_COUNT][32] = {
    //                                Level 1     2 to 4      5 to 20     21 and up
    [PATTERN_PACMAN]        = PATTERN(0x55555555, 0x6AD56AD5, 0x6D6D6D6D, 0x6AD56AD5),
    [PATTERN_PACMAN_FRIGHT] = PATTERN(0x6AD56AD5, 0x5AD6B5AD, 0x6D6D6D6D, 0x6AD56AD5),
    [PATTERN_GHOST]         = PATTERN(0x2AAA5555, 0x6AAAD555, 0x5AD6B5AD, 0x5AD6B5AD),
    [PATTERN_BLUE]          = PATTERN(0x24922492, 0x24924925, 0x25252525, 0x24489122),
    [PATTERN_TUNNEL]        = PATTERN(0x22222222, 0x24489122, 0x24922492, 0x24922492),
    [PATTERN_ELROY_1]       = PATTERN(0x55555555, 0x6AD56AD5, 0x6D6D6D6D, 0x6D6D6D6D),
    [PATTERN_ELROY_2]       = PATTERN(0x6AAAD555, 0x5AD6B5AD, 0x6DB6DB6D, 0x6DB6DB6D),
};
// clang-format on
