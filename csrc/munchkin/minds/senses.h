// What a Muncher goes by. The mind itself, which the arcade game shares, is common/muncher.h.
#pragma once

#include "munchkin/rules/game.h"

enum { INTERCEPT_LEAD_CELLS = 2 };

static inline struct muncher_cell muncher_cell_of(int cell) {
    return (struct muncher_cell){.col = cell % COLS, .row = cell / COLS};
}

static inline struct muncher_senses munchkin_senses(const struct munchkin *game, int index) {
    const struct walker walker = crowd_walker(&game->munchers, index);
    const enum muncher_kind kind = game->munchers.kind[index];
    const bool aimless = game->mode == MODE_CLASSIC || game->invincible_beats;
    return (struct muncher_senses){
        .candidates = open_ways(game, &game->maze, walker.cell),
        .heading = walker.heading,
        .player_heading = game->player.heading,
        .at = muncher_cell_of(walker.cell),
        .player = muncher_cell_of(game->player.cell),
        .home = muncher_cell_of(BOX_CELL),
        .mood = aimless                  ? MUNCHER_RANDOM
                : kind == MUNCHER_EATEN  ? MUNCHER_HOMING
                : kind == MUNCHER_EDIBLE ? MUNCHER_FLEEING
                                         : MUNCHER_HUNTING,
        .index = index,
        .lead_cells = INTERCEPT_LEAD_CELLS,
        .cunning = game->cunning,
    };
}
