// LANES slots side by side, and what they remember besides their games.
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
    lane_set seeds_chosen;     // By a caller, rather than by the operating system.
    lane_set own_minds;        // The present games whose minds may differ from the world's.
    int present;               // Which of the ring of game blocks is being played.
};

// One block of a batch, while a task works on it.
struct block_context {
    const struct batch *batch;
    const struct batch_options *options;
    const struct world *world;
    struct slots *slots;
    size_t first; // The game in lane 0, among all those of the call.
    int count;    // Lanes in use: the last block may have spare ones.
    lane_set lanes;
};

static inline struct slots *slots_of(const struct batch *batch, size_t block) {
    return (struct slots *)(batch->blocks + block * batch->block_bytes);
}

static inline struct block_context open_block(const struct job *job, size_t block,
                                              struct slots *slots) {
    const struct batch *batch = job->batch;
    const size_t first = block * LANES;
    const int count = job->count - first < LANES ? (int)(job->count - first) : LANES;
    return (struct block_context){.batch = batch,
                                  .options = &batch->options,
                                  .world = batch->world,
                                  .slots = slots,
                                  .first = first,
                                  .count = count,
                                  .lanes = first_lanes(count)};
}

static inline struct game_setup *setups_now(const struct block_context *context) {
    return setups_in(context->batch, (uint8_t *)context->slots, false);
}

static inline struct game_setup *setups_next(const struct block_context *context) {
    return setups_in(context->batch, (uint8_t *)context->slots, true);
}

// The next block, if the batch and its outputs are too large for the second-level cache.
static inline struct prefetch next_block(const struct batch *batch, size_t block) {
    enum { CACHED_BYTES = 1 << 18 };
    if (batch->block_count * batch->block_bytes < CACHED_BYTES || block + 1 == batch->block_count)
        return (struct prefetch){0};
    uint8_t *next = (uint8_t *)slots_of(batch, block + 1);
    return (struct prefetch){next, (const uint8_t *)setups_in(batch, next, true)};
}

// The game block as it was `steps_ago`, which is less than the stack.
static inline void *games_at(const struct block_context *context, int steps_ago) {
    const int place = context->slots->present - steps_ago;
    const size_t index = (size_t)(place < 0 ? place + context->options->stack : place);
    return (uint8_t *)(context->slots + 1) + index * context->batch->games_bytes;
}

static inline void *games(const struct block_context *context) {
    return games_at(context, 0);
}

// Follows every change to the games.
static inline void update_status(const struct block_context *context, lane_set lanes) {
    context->world->ops->status(games(context), lanes, &context->slots->status);
}

// The lanes whose episode has ended, and that have not been reset since.
static inline lane_set ended_episodes(const struct slots *slots) {
    return lanes_of(ne(slots->episode, EPISODE_RUNNING));
}

// The lanes in which a four-byte count has reached its limit. A limit of 0 is none.
static inline mask has_reached(const bytes count[4], uint32_t limit) {
    return limit ? number_exceeds(count, 4, limit - 1) : NO_LANES;
}

static inline mask out_of_frames_after(const struct block_context *context, int frames) {
    const uint32_t limit = context->options->max_frames;
    if (limit <= (uint32_t)frames)
        return limit ? ~NO_LANES : NO_LANES;
    return has_reached(context->slots->game_frames, limit - (uint32_t)frames);
}

static inline mask out_of_frames(const struct block_context *context) {
    return out_of_frames_after(context, 0);
}

// --- History ---

typedef uint8_t lane_records[LANES][MAX_RECORD_BYTES];

static void read_history(const struct block_context *context, lane_set lanes, int steps_ago,
                         lane_records records) {
    context->world->ops->view(context->world, games_at(context, steps_ago), lanes,
                              PACENV_VIEW_STATE, records[0], MAX_RECORD_BYTES);
}

static void write_history(const struct block_context *context, lane_set lanes, int steps_ago,
                          lane_records records) {
    struct game_setup setups[LANES];
    memcpy(setups, setups_now(context), sizeof setups);
    context->world->ops->load(context->world, games_at(context, steps_ago), lanes, records[0],
                              MAX_RECORD_BYTES, setups, NULL);
}

static inline void turn_ring(const struct block_context *context) {
    context->slots->present = (context->slots->present + 1) % context->options->stack;
    memcpy(games(context), games_at(context, 1), context->batch->games_bytes);
}

// All lanes share the ring, so the history of those that sit out has to be moved back.
static void turn_ring_around(const struct block_context *context, lane_set sitting_out) {
    const int oldest = context->options->stack - 1;
    lane_records last, records;
    read_history(context, sitting_out, oldest, last);
    turn_ring(context);
    for (int steps_ago = 1; steps_ago < oldest; steps_ago++) {
        read_history(context, sitting_out, steps_ago + 1, records);
        write_history(context, sitting_out, steps_ago, records);
    }
    write_history(context, sitting_out, oldest, last);
}

// Before a step: leaves the present state behind as history, except in the lanes that sit out.
static inline void push_history(const struct block_context *context, lane_set sitting_out) {
    if (context->options->stack == 1 || sitting_out == context->lanes)
        return;
    if (sitting_out)
        turn_ring_around(context, sitting_out);
    else
        turn_ring(context);
}

// An episode's history is its first state over and over, as in Gymnasium's FrameStackObservation.
static void erase_history(const struct block_context *context, lane_set lanes) {
    if (context->options->stack == 1)
        return;
    lane_records records;
    read_history(context, lanes, 0, records);
    for (int steps_ago = 1; steps_ago < context->options->stack; steps_ago++)
        write_history(context, lanes, steps_ago, records);
}
