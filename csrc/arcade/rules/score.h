// Points, and the extra life that they bring.
#pragma once

#include "arcade/rules/block.h"

enum { DOT_POINTS = 10, ENERGIZER_POINTS = 50, GHOST_POINTS = 200, EXTRA_LIFE_POINTS = 10000 };

enum { MAX_SCORE = (1 << 24) - 1 };

static inline void score(struct block *game, const struct frame *frame, mask where, bytes low_byte,
                         bytes high_byte) {
    const mask near_limit = eq(game->score[2], 255);
    number_add(game->score, 3, pick(where, low_byte, 0));
    number_add(game->score + 1, 2, pick(where, high_byte, 0));
    if (any(near_limit) && !frame->world->base.replay_format_1)
        number_set(DIGITS(game->score), near_limit & eq(game->score[2], 0), MAX_SCORE);

    // Two bytes tell: no single award carries a score from under 10,000 past 65,535.
    const mask earned = where & eq(game->extra_life_given, 0) &
                        number_exceeds(game->score, 2, EXTRA_LIFE_POINTS - 1);
    set(game->extra_life_given, earned, 1);
    if (!frame->world->base.no_extra_life)
        add(game->lives, earned & ne(game->lives, 255), 1);
}

// 200 << chain.
static inline void score_ghost(struct block *game, const struct frame *frame, mask where) {
#define CHAIN(BYTE)                                                                                \
    { BYTE(0), BYTE(1), BYTE(2), BYTE(3), BYTE(3) }
#define CHAIN_LOW(chain) (GHOST_POINTS << (chain)&255)
#define CHAIN_HIGH(chain) (GHOST_POINTS << (chain) >> 8)
    static const uint8_t low[16] = CHAIN(CHAIN_LOW), high[16] = CHAIN(CHAIN_HIGH);
    score(game, frame, where, look_up(low, game->chain), look_up(high, game->chain));
    set(game->chain, where, least(game->chain + 1, GHOST_COUNT));
}
