// A frame: its ticks, and then the timers.
#pragma once

#include "munchkin/rules/meeting.h"
#include "munchkin/rules/walking.h"

enum { NEAREST_BOMB_STEPS = 2, FARTHEST_BOMB_STEPS = 8 };

static void tick(const struct play *play, mask active, const struct game_controls *controls) {
    const int places = muncher_places(play->game);
    move_player(play->game, active, load_bytes(controls->stick[0]));
    move_munchies(play->game, active, controls->prefetch);
    move_munchers(play->game, active, places, controls->prefetch);
    pick_up(play, active);
    meet_crowds(play, active, places);
}

// A bomb appears only where Munchkin can get to in good time.
static void drop_bomb(struct munchkin_block *game, lane_set lane) {
    const cell_set cells = munchkin_cells_at(&game->mazes[lane], at(game->player.cell, lane),
                                             NEAREST_BOMB_STEPS, FARTHEST_BOMB_STEPS) &
                           ~only_cell(BOX_CELL);
    at(game->bomb_cell, lane) =
        (uint8_t)(cells ? pick_cell(cells, draw_in_lane(game, lane)) : NO_CELL);
    at(game->bomb_beats, lane) = FUSE_BEATS;
}

// Counts a running timer down, and gives the games in which it has just reached 0.
static inline mask runs_out(bytes *beats, mask where) {
    where &= nonzero(*beats);
    return where & eq(subtract(*beats, where, 1), 0);
}

static inline void beat(const struct play *play, mask where) {
    struct munchkin_block *game = play->game;
    const mask box_turns = runs_out(&game->box_beats, where);
    set(game->box_opening, box_turns, (game->box_opening + 1) & (DIRECTION_COUNT - 1));
    set(game->box_beats, box_turns, BOX_TURN_BEATS);
    change_munchers(game, runs_out(&game->power_beats, where), MUNCHER_EDIBLE, MUNCHER_DANGEROUS);
    runs_out(&game->invincible_beats, where);
    for (int i = 0; i < MAX_MUNCHERS; i++)
        set(game->munchers.kind[i], runs_out(&game->recharge_beats[i], where), MUNCHER_DANGEROUS);
    FOR_EACH_LANE (lane, lanes_of(runs_out(&game->bomb_beats, where))) {
        if (at(game->bomb_cell, lane) == NO_CELL)
            drop_bomb(game, lane);
        else
            kill_player(play, lane, KILLED_BY_BOMB);
    }
}

// Lanes cannot divide. But times 171, the inverse of 3, the multiples of 3 become the least bytes.
static inline mask is_beat(bytes clock) {
    _Static_assert(FRAMES_PER_BEAT == 2 * 3, "an even multiple of 3");
    return ~has(clock, 1) & le(clock * 171, UINT8_MAX / 3);
}

static lane_set munchkin_frame(const struct world *world, void *block, lane_set lanes,
                               const struct game_controls *controls, struct game_events *events) {
    struct munchkin_block *game = block;
    const struct play play = {game, events, !world->no_extra_life};
    const mask playing = mask_of(lanes);

    // A speed of FULL_SPEED or more is a tick in every frame. The rest adds up to a further one.
    const bytes speed = speed_by_level(game, tick_speeds);
    const bytes pace = game->tick_pace + (speed & (FULL_SPEED - 1));
    const mask whole = ge(speed, FULL_SPEED), further = ge(pace, FULL_SPEED);
    set(game->tick_pace, playing, pace & (FULL_SPEED - 1));
    const mask ticks[] = {whole | further, whole & further};
    for (int i = 0; i < 2 && any(playing & ticks[i]); i++)
        tick(&play, playing & ticks[i] & eq(game->ending, ENDING_NONE), controls);

    set(game->clock, playing, pick(eq(game->clock, CLOCK_FRAMES - 1), 0, game->clock + 1));
    const mask beating = playing & is_beat(game->clock) & eq(game->ending, ENDING_NONE);
    if (any(beating))
        beat(&play, beating);
    return lanes_of(playing & ne(game->ending, ENDING_NONE));
}
