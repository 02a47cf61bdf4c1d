// What a Muncher goes by. The mind itself, which the arcade game shares, is common/muncher.h.
#pragma once

#include "munchkin/rules/game.h"

enum { INTERCEPT_LEAD_CELLS = 2 };

static inline struct muncher_cell muncher_cell_of(int cell) {
    return (struct muncher_cell){.col = cell % COLS, .row = cell / COLS};
}

static inline enum muncher_mood muncher_mood_of(enum muncher_kind kind, enum munchkin_mode mode,
                                                int invincible_beats) {
    return mode == MODE_CLASSIC || invincible_beats ? MUNCHER_RANDOM
           : kind == MUNCHER_EATEN                  ? MUNCHER_HOMING
           : kind == MUNCHER_EDIBLE                 ? MUNCHER_FLEEING
                                                    : MUNCHER_HUNTING;
}

// This is enough to know its target. To decide, it also needs `candidates` and `cunning`.
static inline struct muncher_senses munchkin_senses(int index, enum muncher_mood mood,
                                                    struct walker muncher, struct walker player) {
    return (struct muncher_senses){
        .heading = muncher.heading,
        .player_heading = player.heading,
        .at = muncher_cell_of(muncher.cell),
        .player = muncher_cell_of(player.cell),
        .home = muncher_cell_of(BOX_CELL),
        .mood = mood,
        .index = index,
        .lead_cells = INTERCEPT_LEAD_CELLS,
    };
}
