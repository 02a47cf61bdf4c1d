// What changes from level to level. The original's values are not known, so these are our choice.
#pragma once

#include "munchkin/rules/game.h"

enum { BOSS_PERIOD = 4, FIRST_BOMB_LEVEL = 2 };

static inline int at_most(int value, int limit) {
    return value < limit ? value : limit;
}

// The speeds are tables that lanes can look up. Those by level start at level 1, and their last
// entry serves all later levels.
enum { SPEED_ENTRIES = 16 };

// Ticks per frame: from three quarters to one and a half.
static const uint8_t tick_speeds[SPEED_ENTRIES] = {96,  104, 112, 120, 128, 136, 144, 152,
                                                   160, 168, 176, 184, 192, 192, 192, 192};

// The speeds below are pixels per tick, so Munchkin's own is FULL_SPEED.
enum { EDIBLE_SPEED = 72, EATEN_SPEED = FULL_SPEED };

static const uint8_t dangerous_speeds[SPEED_ENTRIES] = {104, 108, 112, 116, 120, 124, 128, 128,
                                                        128, 128, 128, 128, 128, 128, 128, 128};

// By the number of Munchies eaten.
static const uint8_t munchie_speeds[SPEED_ENTRIES] = {26, 28, 32, 37, 43,  51,
                                                      60, 70, 82, 96, 111, 128};

static inline int power_beats(int level) {
    return LONGEST_POWER_BEATS - 3 * at_most(level - 1, 10);
}

static inline bool is_boss_level(const struct munchkin *game) {
    return game->mode == MODE_ARCADE && game->level % BOSS_PERIOD == 0;
}

static inline int muncher_count(const struct munchkin *game) {
    const int extra = is_boss_level(game) ? game->level / BOSS_PERIOD : 0;
    return at_most(CLASSIC_MUNCHERS + extra, MAX_MUNCHERS);
}

// The first Munchie of each corner is a power Munchie, except on boss levels.
static inline enum munchie_kind munchie_kind_of(const struct munchkin *game, int index) {
    return index < CORNERS && !is_boss_level(game) ? MUNCHIE_POWER : MUNCHIE_PLAIN;
}

// Takes the `cunning` option, which is a percentage or CUNNING_BY_LEVEL.
static inline void set_cunning(struct munchkin *game, int option) {
    const int by_level = game->mode == MODE_ARCADE ? muncher_cunning(game->level) : 0;
    game->cunning_fixed = option != CUNNING_BY_LEVEL;
    game->cunning = (uint8_t)(game->cunning_fixed ? option : by_level);
}

static inline void update_cunning(struct munchkin *game) {
    set_cunning(game, game->cunning_fixed ? game->cunning : CUNNING_BY_LEVEL);
}

static inline bool has_bombs(enum munchkin_mode mode, int level) {
    return mode == MODE_ARCADE && level >= FIRST_BOMB_LEVEL;
}

// The beats until the next bomb: from 10 to 25 seconds.
static inline uint8_t bomb_wait_beats(uint32_t random) {
    return (uint8_t)(10 * BEATS_PER_SECOND + random_below(random, 15 * BEATS_PER_SECOND));
}

static inline void await_bomb(struct munchkin *game) {
    game->bomb_cell = NO_CELL;
    game->bomb_beats = has_bombs(game->mode, game->level) ? bomb_wait_beats(draw_random(game)) : 0;
}
