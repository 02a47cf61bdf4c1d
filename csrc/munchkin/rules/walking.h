// How everyone walks in a tick, and turns at the centres.
#pragma once

#include "batch/prefetch.h"
#include "munchkin/minds/senses.h"
#include "munchkin/rules/block.h"

static inline void move_player(struct munchkin_block *game, mask active, bytes action) {
    const mask at_centre = active & eq(game->player.away_px, 0);
    subtract(game->player.away_px, active & ~at_centre, 1);
    set(game->standing, active, pick(at_centre, true, false));
    FOR_EACH_LANE (lane, lanes_of(at_centre & ne(action, PACENV_ACTION_NONE))) {
        const int cell = at(game->player.cell, lane), way = action_direction[at(action, lane)];
        if (open_ways(&game->mazes[lane], cell, at(game->box_opening, lane)) >> way & 1) {
            const struct walker walker = walker_leaving(cell, way);
            at(game->player.cell, lane) = walker.cell;
            at(game->player.behind, lane) = walker.behind;
            at(game->player.heading, lane) = walker.heading;
            at(game->player.away_px, lane) = walker.away_px;
            at(game->standing, lane) = false;
        }
    }
}

// Gives member i of a crowd one chance to take a step. Returns the games in which that step would
// leave a centre: it stays there, for the caller to choose its way.
static inline lane_set walk(struct crowd_planes *crowd, int i, bytes speed) {
    const bytes total = crowd->pace[i] + speed;
    const mask stepping = ge(total, FULL_SPEED), at_centre = eq(crowd->away_px[i], 0);
    crowd->pace[i] = total & splat(FULL_SPEED - 1);
    subtract(crowd->away_px[i], stepping & ~at_centre, 1);
    return lanes_of(stepping & at_centre);
}

static inline void leave_centre(struct crowd_planes *crowd, int i, lane_set lane, int way) {
    const struct walker walker = walker_leaving(at(crowd->cell[i], lane), way);
    at(crowd->cell[i], lane) = walker.cell;
    at(crowd->behind[i], lane) = walker.behind;
    at(crowd->heading[i], lane) = walker.heading;
    at(crowd->away_px[i], lane) = walker.away_px;
}

static inline void turn_munchie(struct munchkin_block *game, int i, lane_set lane) {
    struct crowd_planes *munchies = &game->munchies;
    const unsigned ways = munchie_ways(&game->mazes[lane], at(munchies->cell[i], lane));
    if (!ways)
        return;
    const uint8_t random = (uint8_t)draw_in_lane(game, lane);
    leave_centre(munchies, i, lane, muncher_wander(ways, at(munchies->heading[i], lane), random));
}

static inline void move_munchies(struct munchkin_block *game, mask active,
                                 struct prefetch *prefetch) {
    const bytes speed = pick(active, look_up(munchie_speeds, game->munchies_eaten), 0);
    lane_set turning[MUNCHIES], members = 0;
    for (int i = 0; i < MUNCHIES; i++) {
        const mask gone = eq(game->munchies.kind[i], MUNCHIE_GONE);
        turning[i] = walk(&game->munchies, i, pick(gone, 0, speed));
        members |= (lane_set)(turning[i] != 0) << i;
    }
    // Few turn. One loop over just those is easier to predict than a test for each.
    FOR_EACH_LANE (i, members) {
        prefetch_portion(prefetch);
        FOR_EACH_LANE (lane, turning[i])
            turn_munchie(game, (int)i, lane);
    }
}

static inline void turn_muncher(struct munchkin_block *game, int i, lane_set lane) {
    struct crowd_planes *munchers = &game->munchers;
    const int cell = at(munchers->cell[i], lane);
    const enum muncher_kind kind = at(munchers->kind[i], lane);
    const unsigned ways = open_ways(&game->mazes[lane], cell, at(game->box_opening, lane));
    if (kind == MUNCHER_EATEN && cell == BOX_CELL) {
        at(munchers->kind[i], lane) = MUNCHER_RECHARGING;
        at(game->recharge_beats[i], lane) = RECHARGE_BEATS;
    } else if (kind == MUNCHER_EATEN && box_sides(cell)) {
        if (ways & box_sides(cell)) // Or else it waits for the opening to come round.
            leave_centre(munchers, i, lane, __builtin_ctz(box_sides(cell)));
    } else if (ways) {
        struct muncher_senses senses = munchkin_senses(
            i, muncher_mood_of(kind, at(game->mode, lane), at(game->invincible_beats, lane)),
            walker_at_centre(cell, at(munchers->heading[i], lane)), player_at(game, lane));
        senses.candidates = ways;
        senses.cunning = at(game->cunning, lane);
        leave_centre(munchers, i, lane,
                     muncher_decide(&senses, draw_in_lane(game, lane), game->memories[lane][i]));
    }
}

static inline void move_munchers(struct munchkin_block *game, mask active, int places,
                                 struct prefetch *prefetch) {
    static const uint8_t harmless_speeds[SPEED_ENTRIES] = {
        [MUNCHER_EDIBLE] = EDIBLE_SPEED, [MUNCHER_EATEN] = EATEN_SPEED};
    const bytes dangerous_speed = speed_by_level(game, dangerous_speeds);
    for (int i = 0; i < places; i++) {
        prefetch_portion(prefetch);
        prefetch_portion(prefetch);
        const bytes kind = game->munchers.kind[i];
        const bytes speed =
            pick(eq(kind, MUNCHER_DANGEROUS), dangerous_speed, look_up(harmless_speeds, kind));
        FOR_EACH_LANE (lane, walk(&game->munchers, i, pick(active, speed, 0)))
            turn_muncher(game, i, lane);
    }
}
