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

static const struct speeds speeds[] = {
    {FAST_80, FAST_90, FAST_80, FAST_85, GHOST_75, GHOST_50, GHOST_40},     // Level 1.
    {FAST_90, FAST_95, FAST_90, FAST_95, GHOST_85, GHOST_55, GHOST_45},     // 2 to 4.
    {FAST_100, FAST_100, FAST_100, FAST_105, GHOST_95, GHOST_60, GHOST_50}, // 5 to 20.
    {FAST_90, FAST_90, FAST_100, FAST_105, GHOST_95, GHOST_45, GHOST_50},   // 21 and up.
};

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
        .speeds = speeds[stage + (number >= 21)],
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

#define BIT(speed, pattern, at) (((pattern) >> (31 - (at)) & 1) << (speed))
#define AT_4(STEPS, at) STEPS(at), STEPS((at) + 1), STEPS((at) + 2), STEPS((at) + 3)
#define AT_16(STEPS, at) AT_4(STEPS, at), AT_4(STEPS, (at) + 4), AT_4(STEPS, (at) + 8),            \
                         AT_4(STEPS, (at) + 12)

#define GHOST_STEPS(at) (BIT(GHOST_40, 0x22222222, at) | BIT(GHOST_45, 0x24489122, at) |           \
                         BIT(GHOST_50, 0x24922492, at) | BIT(GHOST_55, 0x24924925, at) |           \
                         BIT(GHOST_60, 0x25252525, at) | BIT(GHOST_75, 0x2AAA5555, at) |           \
                         BIT(GHOST_85, 0x6AAAD555, at) | BIT(GHOST_95, 0x5AD6B5AD, at))
#define FAST_STEPS(at)  (BIT(FAST_80,  0x55555555, at) | BIT(FAST_85,  0x6AAAD555, at) |           \
                         BIT(FAST_90,  0x6AD56AD5, at) | BIT(FAST_95,  0x5AD6B5AD, at) |           \
                         BIT(FAST_100, 0x6D6D6D6D, at) | BIT(FAST_105, 0x6DB6DB6D, at))

const uint8_t ghost_patterns[32] = {AT_16(GHOST_STEPS, 0), AT_16(GHOST_STEPS, 16)};
const uint8_t fast_patterns[32] = {AT_16(FAST_STEPS, 0), AT_16(FAST_STEPS, 16)};
// clang-format on
