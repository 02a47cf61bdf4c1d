// LANES slots side by side: what they remember besides their games, and what they show.
//
// Observations are stacked by keeping the last few states of the games, not their pictures. So a
// snapshot is small, and a rollout can leave the stack right without drawing anything.
#pragma once

#include "batch/kernel.h"
#include "batch/snapshot.h"
#include "lanes/numbers.h"

// NOLINTNEXTLINE(*.Padding): the first fields must lie as in struct slot_record.
struct slots {
    SLOT_FIELDS(bytes)
    struct game_status status; // Of the present games.
    struct game_setup setups[LANES];
    alignas(MAX_LANES) int present; // Which of the ring of game blocks is being played.
};

// One block of a batch, while a task works on it.
struct desk {
    const struct batch *batch;
    const struct batch_options *options;
    const struct world *world;
    struct slots *slots;
    size_t first; // The slot in lane 0.
    int count;    // Lanes in use: the last block may have spare ones.
    lane_set lanes;
};

static inline struct slots *slots_of(const struct batch *batch, size_t block) {
    return (struct slots *)(batch->blocks + block * batch->block_bytes);
}

static inline struct desk open_block(const struct job *job, size_t block) {
    const struct batch *batch = job->batch;
    const size_t first = block * LANES;
    const int count = job->count - first < LANES ? (int)(job->count - first) : LANES;
    return (struct desk){batch, &batch->options, batch->world,      slots_of(batch, block),
                         first, count,           first_lanes(count)};
}

// The rules touch a block in no order that the processor could foresee. So in a batch too large for
// the second-level cache, the next block is fetched while this one is played. From main memory many
// such hints are dropped, so beyond the last-level cache this block is also read through in order.
static inline void fetch_blocks(const struct batch *batch, size_t block) {
    enum { SECOND_LEVEL_BYTES = 1 << 19, LAST_LEVEL_BYTES = 1 << 24, LINE_BYTES = 64 };
    const size_t all_bytes = batch->block_count * batch->block_bytes;
    if (all_bytes < SECOND_LEVEL_BYTES || block + 1 == batch->block_count)
        return;
    if (all_bytes >= LAST_LEVEL_BYTES)
        for (size_t i = 0; i < batch->block_bytes; i += LINE_BYTES)
            (void)((const volatile uint8_t *)slots_of(batch, block))[i];
    for (size_t i = 0; i < batch->block_bytes; i += LINE_BYTES)
        __builtin_prefetch((const uint8_t *)slots_of(batch, block + 1) + i, 0, 2);
}

// The game block as it was `steps_ago`, which is less than the stack.
static inline void *games_at(const struct desk *desk, int steps_ago) {
    const int place = desk->slots->present - steps_ago;
    const size_t index = (size_t)(place < 0 ? place + desk->options->stack : place);
    return (uint8_t *)(desk->slots + 1) + index * desk->batch->games_bytes;
}

static inline void *games(const struct desk *desk) {
    return games_at(desk, 0);
}

// Follows every change to the games.
static inline void note_status(const struct desk *desk) {
    desk->world->ops->status(games(desk), desk->lanes, &desk->slots->status);
}

// Before a step: leaves the present state behind as history.
static inline void push_history(const struct desk *desk) {
    if (desk->options->stack == 1)
        return;
    desk->slots->present = (desk->slots->present + 1) % desk->options->stack;
    memcpy(games(desk), games_at(desk, 1), desk->batch->games_bytes);
}

// An episode's history is its first state over and over, as in Gymnasium's FrameStackObservation.
static void erase_history(const struct desk *desk, lane_set lanes) {
    if (desk->options->stack == 1)
        return;
    const struct world *world = desk->world;
    struct game_setup setups[LANES];
    memcpy(setups, desk->slots->setups, sizeof setups);
    uint8_t records[LANES][MAX_RECORD_BYTES];
    world->ops->view(world, games(desk), lanes, PACENV_VIEW_STATE, records[0], MAX_RECORD_BYTES);
    for (int steps_ago = 1; steps_ago < desk->options->stack; steps_ago++)
        world->ops->load(world, games_at(desk, steps_ago), lanes, records[0], MAX_RECORD_BYTES,
                         setups, NULL);
}

// Writes the observations of `lanes`, oldest first, and the status of all.
static void show(const struct desk *desk, lane_set lanes, const struct sight *sight) {
    const int stack = desk->options->stack;
    const size_t size = desk->batch->view_bytes, stride = size * (size_t)stack;
    for (int i = 0; i < stack; i++)
        desk->world->ops->view(desk->world, games_at(desk, stack - 1 - i), lanes,
                               desk->options->observation,
                               sight->observations + desk->first * stride + i * size, stride);

    const struct game_status *status = &desk->slots->status;
    int64_t *restrict score = sight->score + desk->first;
    int64_t *restrict lives = sight->lives + desk->first;
    int64_t *restrict level = sight->level + desk->first;
    for (int lane = 0, count = desk->count; lane < count; lane++) {
        score[lane] = status->score[lane];
        lives[lane] = status->lives[lane];
        level[lane] = status->level[lane];
    }
}
