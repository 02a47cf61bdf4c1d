// What happens when Munchkin meets a key, a bomb, a Munchie or a Muncher.
#pragma once

#include "munchkin/rules/block.h"

enum { MUNCHIE_POINTS = 1, POWER_POINTS = 3, FIRST_MUNCHER_POINTS = 5 };
enum { KEY_POINTS = 5, BOMB_POINTS = 10 };
enum { KILLED_BY_BOMB = -1 };

// A block while a frame of it is played.
struct play {
    struct munchkin_block *game;
    struct game_events *events;
    bool extra_lives;
};

static void award(const struct play *play, lane_set lane, enum munchkin_event event, int points) {
    struct munchkin_block *game = play->game;
    play->events->count[event][lane]++;
    const int before = (int)number_at_lane(DIGITS(game->score), lane);
    const int after = at_most(before + points, MUNCHKIN_MAX_SCORE);
    number_set_lane(DIGITS(game->score), lane, (uint64_t)after);
    if (play->extra_lives && at(game->mode, lane) == MODE_ARCADE &&
        after / EXTRA_LIFE_POINTS > before / EXTRA_LIFE_POINTS)
        at(game->lives, lane) += at(game->lives, lane) < UINT8_MAX;
}

static void kill_player(const struct play *play, lane_set lane, int killer) {
    const int cell = nearest_centre(player_at(play->game, lane)).cell;
    play->events->count[DIED][lane]++;
    play->events->killer[lane] = (int8_t)killer;
    play->events->death_col[lane] = (int8_t)(cell % COLS);
    play->events->death_row[lane] = (int8_t)(cell / COLS);
    at(play->game->ending, lane) = ENDING_DEATH;
}

static inline void change_munchers(struct munchkin_block *game, mask where, uint8_t from,
                                   uint8_t to) {
    for (int i = 0; i < MAX_MUNCHERS; i++)
        set(game->munchers.kind[i], where & eq(game->munchers.kind[i], from), to);
}

// Keys and bombs lie at centres, so Munchkin meets them only on the way in.
static inline void pick_up(const struct play *play, mask active) {
    struct munchkin_block *game = play->game;
    const mask in_reach = active & lt(game->player.away_px, REACH_PX);
    for (int key = 0; key < KEYS; key++)
        FOR_EACH_LANE (lane, lanes_of(in_reach & eq(game->key_cells[key], game->player.cell))) {
            munchkin_unlock(&game->mazes[lane], key);
            note_maze(game, lane);
            award(play, lane, TOOK_KEY, KEY_POINTS);
        }
    FOR_EACH_LANE (lane, lanes_of(in_reach & eq(game->bomb_cell, game->player.cell))) {
        const bool another = has_bombs(at(game->mode, lane), at(game->level, lane));
        at(game->bomb_cell, lane) = NO_CELL;
        at(game->bomb_beats, lane) = another ? bomb_wait_beats(draw_in_lane(game, lane)) : 0;
        award(play, lane, ATE_BOMB, BOMB_POINTS);
    }
}

// The nearer and the farther of the two centres that Munchkin is between, and its distance from the
// nearer.
struct player_place {
    bytes near, far, px;
};

static inline struct player_place locate_player(const struct munchkin_block *game) {
    const bytes cell = game->player.cell, behind = game->player.behind;
    const mask passed = lt(CELL_PX / 2, game->player.away_px);
    return (struct player_place){
        .near = pick(passed, behind, cell),
        .far = pick(passed, cell, behind),
        .px = pick(passed, CELL_PX - game->player.away_px, game->player.away_px)};
}

// Where member i of a crowd is within reach of Munchkin along the corridors. The reach is under
// half a cell, so only the corridors that meet at Munchkin's nearest centre can matter.
static inline mask touching(const struct crowd_planes *crowd, size_t i,
                            struct player_place player) {
    const bytes cell = crowd->cell[i], behind = crowd->behind[i];
    const mask coming = eq(cell, player.near), going = eq(behind, player.near);
    const mask same_corridor = eq(cell, player.far) | eq(behind, player.far);
    const bytes from_centre_px =
        pick(coming, crowd->away_px[i], splat(CELL_PX) - crowd->away_px[i]);
    const bytes apart_px = from_centre_px + pick(same_corridor, -player.px, player.px);
    return (coming | going) & lt(magnitude(apart_px), REACH_PX) & ne(crowd->kind[i], ABSENT);
}

// The members that, in any game, are in a corridor of Munchkin's nearest centre. Bit i is member i.
static inline lane_set members_around(const struct crowd_planes *crowd, int count, bytes centre,
                                      mask active) {
    lane_set members = 0;
    for (int i = 0; i < count; i++)
        members |=
            (lane_set)any(active & (eq(crowd->cell[i], centre) | eq(crowd->behind[i], centre)))
            << i;
    return members;
}

static void eat_munchie(const struct play *play, size_t i, lane_set lane) {
    struct munchkin_block *game = play->game;
    if (at(game->munchies.kind[i], lane) == MUNCHIE_POWER) {
        award(play, lane, ATE_POWER_MUNCHIE, POWER_POINTS);
        at(game->power_beats, lane) = (uint8_t)power_beats(at(game->level, lane));
        at(game->chain, lane) = 0;
        change_munchers(game, mask_of(only_lane(lane)), MUNCHER_DANGEROUS, MUNCHER_EDIBLE);
    } else {
        award(play, lane, ATE_MUNCHIE, MUNCHIE_POINTS);
    }
    at(game->munchies.kind[i], lane) = MUNCHIE_GONE;
    if (++at(game->munchies_eaten, lane) == MUNCHIES) {
        play->events->count[CLEARED_LEVEL][lane]++;
        at(game->ending, lane) = ENDING_CLEARED;
    }
}

static void eat_muncher(const struct play *play, size_t i, lane_set lane) {
    uint8_t *chain = &at(play->game->chain, lane);
    award(play, lane, ATE_MUNCHER, FIRST_MUNCHER_POINTS << *chain);
    *chain = (uint8_t)at_most(*chain + 1, LONGEST_CHAIN);
    at(play->game->munchers.kind[i], lane) = MUNCHER_EATEN;
}

static inline void meet_crowds(const struct play *play, mask active, int muncher_places) {
    struct munchkin_block *game = play->game;
    const struct player_place player = locate_player(game);
    FOR_EACH_LANE (i, members_around(&game->munchies, MUNCHIES, player.near, active))
        FOR_EACH_LANE (lane, lanes_of(active & touching(&game->munchies, i, player)))
            eat_munchie(play, i, lane);
    FOR_EACH_LANE (i, members_around(&game->munchers, muncher_places, player.near, active)) {
        const bytes kind = game->munchers.kind[i];
        const mask met =
            active & eq(game->ending, ENDING_NONE) & touching(&game->munchers, i, player);
        const mask deadly = eq(kind, MUNCHER_DANGEROUS) & eq(game->invincible_beats, 0);
        FOR_EACH_LANE (lane, lanes_of(met & deadly))
            kill_player(play, lane, (int)i);
        FOR_EACH_LANE (lane, lanes_of(met & eq(kind, MUNCHER_EDIBLE)))
            eat_muncher(play, i, lane);
    }
}
