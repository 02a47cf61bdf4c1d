// Between a block and its games' records.
#pragma once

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

static lane_set arcade_load(const struct world *base, void *block, lane_set lanes,
                            const uint8_t *records, size_t stride, struct game_setup *setups,
                            const char **faults) {
    lane_set refused = 0;
    FOR_EACH_LANE (lane, faults ? lanes : 0) {
        faults[lane] = arcade_check_record(base, records + lane * stride);
        refused |= faults[lane] ? only_lane(lane) : 0;
    }
    lanes &= ~refused;
    const struct arcade_world *world = arcade_world(base);
    struct block *game = block;
    rows_to_planes(game, RECORD_PLANES, lanes, records, stride);
    FOR_EACH_LANE (lane, lanes) {
        const struct record *record = (const struct record *)(records + lane * stride);
        setups[lane].maze = arcade_find_maze(world, record->maze_digest);
        choose_maze(game, world, lane, setups[lane].maze);
        memcpy(game->uneaten[lane], record->uneaten, sizeof record->uneaten);
        spread_constants(game, game->maze[lane], lane);
    }
    refresh_caches(game, world, mask_of(lanes));
    return refused;
}

static void arcade_reseed(void *block, lane_set lanes, const uint32_t *random_states) {
    struct block *game = block;
    FOR_EACH_LANE (lane, lanes)
        number_set_lane(DIGITS(game->random), lane, random_states[lane]);
}
