// Between a block and its games' records.
#pragma once

#include "arcade/rules/invariants.h"
#include "arcade/rules/starting.h"

static void arcade_status(const void *block, lane_set lanes, struct game_status *restrict status) {
    (void)lanes;
    const struct block *game = block;
    const uint8_t *low = &at(game->score[0], 0), *middle = low + LANES, *high = middle + LANES;
    for (int lane = 0; lane < LANES; lane++)
        status->score[lane] = low[lane] | middle[lane] << 8 | high[lane] << 16;
    store_bytes(status->lives, game->lives);
    store_bytes(status->level, game->level);
    status->over = lanes_of(ne(game->end, END_NONE));
}

static void write_records(const struct block *game, const struct arcade_world *world,
                          lane_set lanes, uint8_t *out, size_t stride) {
    planes_to_rows(game, RECORD_PLANES, lanes, out, stride);
    FOR_EACH_LANE (lane, lanes) {
        struct record *record = (struct record *)(out + lane * stride);
        memcpy(record->maze_digest, &world->mazes[game->maze_index[lane]].digest,
               MAZE_DIGEST_BYTES);
        memcpy(record->uneaten, game->uneaten[lane], sizeof record->uneaten);
    }
}

// A list may hold a maze twice. The setup's own is tried first, so that it keeps its index.
static inline int32_t find_record_maze(const struct arcade_world *world,
                                       const struct record *record, int32_t likely) {
    uint8_t digest[MAZE_DIGEST_BYTES];
    memcpy(digest, record->maze_digest, sizeof digest);
    if (likely < 0 || likely >= world->base.maze_count)
        likely = 0;
    return memcmp(digest, &world->mazes[likely].digest, sizeof digest) == 0
               ? likely
               : arcade_find_maze(world, digest);
}

// The minds decide who takes part. A ghost that the record lacks joins at its start.
static inline void match_ghosts_to_minds(struct block *game, mask where) {
    for (int ghost_index = BLINKY; ghost_index < GHOST_COUNT; ghost_index++) {
        const mask differs =
            where & (is_absent(&game->ghosts[ghost_index]) ^ is_left_out(game, ghost_index));
        if (!any(differs))
            continue;
        start_ghost(game, ghost_index, differs);
        cancel_pause(game, differs & eq(game->victim, 1 + ghost_index));
        set(game->elroy, ghost_index == BLINKY ? differs : NO_LANES, 0);
        refresh_caches(game, differs);
    }
}

// The checks read the block's copy, which no other thread can change under them.
static lane_set arcade_load(const struct world *base, void *block, lane_set lanes,
                            const uint8_t *records, size_t stride, struct game_setup *setups,
                            const char **faults) {
    const struct arcade_world *world = arcade_world(base);
    struct block *game = block;
    lane_set unknown_maze = 0;
    rows_to_planes(game, RECORD_PLANES, lanes, records, stride);
    FOR_EACH_LANE (lane, lanes) {
        const struct record *record = (const struct record *)(records + lane * stride);
        setups[lane].maze = find_record_maze(world, record, setups[lane].maze);
        unknown_maze |= (lane_set)(setups[lane].maze < 0) << lane;
        adopt_setup(game, world, lane, &setups[lane]);
        memcpy(game->uneaten[lane], record->uneaten, sizeof record->uneaten);
    }
    spread_constants(game, world, lanes);
    refresh_caches(game, mask_of(lanes));

    struct verdict verdict = {mask_of(lanes), faults};
    if (faults) {
        refuse(&verdict, mask_of(unknown_maze), "its maze is not one of this environment's");
        check_invariants(game, world, &verdict);
    }
    match_ghosts_to_minds(game, verdict.passing);
    return lanes & ~lanes_of(verdict.passing);
}

static void arcade_reseed(void *block, lane_set lanes, const uint32_t *random_states) {
    struct block *game = block;
    words_to_planes(game->random, lanes, random_states);
}
