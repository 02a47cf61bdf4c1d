// What changes from level to level. The original's values are not known, so these are our choice.
#pragma once

#include "munchkin/rules/game.h"

enum { BOSS_PERIOD = 4, FIRST_BOMB_LEVEL = 2 };

static inline int at_most(int value, int limit) {
    return value < limit ? value : limit;
}

// Ticks per frame: from three quarters to one and a half.
static inline int tick_speed(int level) {
    return 96 + 8 * at_most(level - 1, 12);
}

// The speeds below are pixels per tick, so Munchkin's own is FULL_SPEED.
enum { EDIBLE_SPEED = 72, EATEN_SPEED = FULL_SPEED };

static inline uint8_t dangerous_speed(int level) {
    return (uint8_t)at_most(104 + 4 * (level - 1), FULL_SPEED);
}

static inline uint8_t munchie_speed(int eaten) {
    static const uint8_t speeds[MUNCHIES + 1] = {26, 28, 32, 37,  43,         51,        60,
                                                 70, 82, 96, 111, FULL_SPEED, FULL_SPEED};
    return speeds[eaten];
}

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

static inline bool has_bombs(const struct munchkin *game) {
    return game->mode == MODE_ARCADE && game->level >= FIRST_BOMB_LEVEL;
}

// The beats until the next bomb, from 10 to 25 seconds, or 0 on a level without bombs.
static inline int bomb_wait_beats(struct munchkin *game) {
    if (!has_bombs(game))
        return 0;
    return 10 * BEATS_PER_SECOND + random_below(draw_random(game), 15 * BEATS_PER_SECOND);
}
