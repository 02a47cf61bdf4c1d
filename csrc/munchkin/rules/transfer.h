// The operations that take games out of a block as records, or put records into it.
#pragma once

#include "munchkin/rules/block.h"
#include "munchkin/rules/edit.h"
#include "munchkin/rules/record.h"
#include "munchkin/rules/rounds.h"

static void munchkin_start_games(const struct world *world, void *block, lane_set lanes,
                                 const struct game_setup *setups, const uint32_t *random_states) {
    struct munchkin records[LANES];
    FOR_EACH_LANE (lane, lanes)
        munchkin_start(munchkin_world(world), &records[lane], &setups[lane], random_states[lane]);
    read_records(block, lanes, records);
}

// A restored game may be on a maze that the world does not list. It keeps that for one level.
static void leave_foreign_maze(const struct munchkin_world *world, struct munchkin *game) {
    if (game->level < FINAL_LEVEL && !world->base.replay_format_1 && listed_index(world, game) < 0)
        take_maze(game, &world->mazes.entries[0]);
}

static struct round_ends munchkin_next_rounds(const struct world *world, void *block,
                                              lane_set lanes, struct game_events *events) {
    (void)events;
    struct round_ends ends = {0};
    struct munchkin records[LANES];
    write_records(block, lanes, records, sizeof *records);
    FOR_EACH_LANE (lane, lanes) {
        if (records[lane].ending == ENDING_DEATH)
            ends.life_lost |= only_lane(lane);
        else
            leave_foreign_maze(munchkin_world(world), &records[lane]);
        if (!munchkin_next_round(munchkin_world(world), &records[lane]))
            ends.game_over |= only_lane(lane);
    }
    read_records(block, lanes, records);
    return ends;
}

static void munchkin_status(const void *block, lane_set lanes,
                            struct game_status *restrict status) {
    (void)lanes;
    const struct munchkin_block *game = block;
    for (int lane = 0; lane < LANES; lane++)
        status->score[lane] = (int32_t)number_at_lane(DIGITS(game->score), (lane_set)lane);
    store_bytes(status->lives, game->lives);
    store_bytes(status->level, game->level);
    status->over = lanes_of(ne(game->ending, ENDING_NONE));
}

static lane_set munchkin_load(const struct world *base, void *block, lane_set lanes,
                              const uint8_t *rows, size_t stride, struct game_setup *setups,
                              const char **faults) {
    const struct munchkin_world *world = munchkin_world(base);
    struct munchkin records[LANES];
    lane_set refused = 0;
    FOR_EACH_LANE (lane, lanes) {
        struct munchkin *game = memcpy(&records[lane], rows + lane * stride, sizeof *game);
        if (faults && (faults[lane] = munchkin_record_fault(world, game))) {
            refused |= only_lane(lane);
            continue;
        }
        setups[lane].maze = listed_index(world, game);
        // The record has room for these options, and a replay of format 1 goes by it.
        if (!base->replay_format_1) {
            game->invisible = world->invisible;
            set_cunning(game, setups[lane].minds.cunning);
        }
    }
    read_records(block, lanes & ~refused, records);
    return refused;
}

// The wait for the next bomb, although drawn, stays: a game that was reseeded on every step and
// drew it again would never see a bomb.
static void munchkin_reseed(void *block, lane_set lanes, const uint32_t *random_states) {
    struct munchkin_block *game = block;
    words_to_planes(game->random, lanes, random_states);
}

static pacenv_status munchkin_edit_lane(const struct world *world, void *block, lane_set lane,
                                        const struct game_edit *edit, pacenv_error *error) {
    struct munchkin records[LANES];
    write_records(block, only_lane(lane), records, sizeof *records);
    const pacenv_status status = munchkin_edit(munchkin_world(world), &records[lane], edit, error);
    read_records(block, only_lane(lane), records);
    return status;
}
