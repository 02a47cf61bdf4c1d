// What each call of batch.h does to one block, or to a few.
#pragma once

#include "batch/states.h"
#include "batch/stepping.h"
#include "batch/transfer.h"

static inline struct block_context open_own_block(const struct job *job, size_t block) {
    return open_block(job, block, slots_of(job->batch, block));
}

static void reset_block(const void *argument, size_t block, int thread) {
    (void)thread;
    const struct job *job = argument;
    const struct block_context context = open_own_block(job, block);
    reset_slots(&context, job->reset);
    write_output(&context, context.lanes, NULL, job->output);
}

// The rules and the observations do not fit the processor's instruction caches together, so a few
// blocks are played before any is observed.
static void step_group(const void *argument, size_t group, int thread) {
    (void)thread;
    const struct job *job = argument;
    const size_t first = group * job->group_blocks, left = job->batch->block_count - first;
    const size_t count = left < job->group_blocks ? left : job->group_blocks;
    struct step_report reports[MAX_GROUP_GAMES / LANES];
    for (size_t i = 0; i < count; i++) {
        const struct block_context context = open_own_block(job, first + i);
        struct prefetch prefetch = next_block(job->batch, first + i);
        if (prefetch.next && job->output)
            prefetch_numbers(&context, job->outcome, job->output);
        step_slots(&context, job, 0, &prefetch, &reports[i]);
    }
    for (size_t i = 0; i < count; i++) {
        const struct block_context context = open_own_block(job, first + i);
        write_output(&context, context.lanes, &reports[i], job->output);
    }
}

// The block stays in the first-level cache for all the steps.
static void roll_out_block(const void *argument, size_t block, int thread) {
    (void)thread;
    const struct job *job = argument;
    const struct block_context context = open_own_block(job, block);
    struct step_report report;
    struct prefetch prefetch = next_block(job->batch, block);
    for (size_t row = 0; row < job->steps; row++)
        step_slots(&context, job, row, &prefetch, &report);
}

static void observe_block(const void *argument, size_t block, int thread) {
    (void)thread;
    const struct job *job = argument;
    const struct block_context context = open_own_block(job, block);
    write_output(&context, context.lanes, NULL, job->output);
}

static void view_block(const void *argument, size_t block, int thread) {
    (void)thread;
    const struct job *job = argument;
    const struct block_context context = open_own_block(job, block);
    write_view(&context, job->view, job->out);
}

static void clone_block(const void *argument, size_t block, int thread) {
    (void)thread;
    const struct job *job = argument;
    const struct block_context context = open_own_block(job, block);
    store_snapshots(&context, job->out);
}

static void restore_block(const void *argument, size_t block, int thread) {
    const struct job *job = argument;
    const struct restoring *restoring = job->restoring;
    const struct block_context context = open_own_block(job, block);
    struct slots *slots = context.slots;
    struct scratch *scratch = scratch_of(job, thread);

    size_t row_of_lane[LANES];
    lane_set lanes = 0;
    for (int lane = 0; lane < context.count; lane++) {
        const size_t slot = context.first + (size_t)lane;
        row_of_lane[lane] = restoring->row_of_slot ? (size_t)restoring->row_of_slot[slot] : slot;
        lanes |= (lane_set)(row_of_lane[lane] != SIZE_MAX) << lane;
    }
    if (!lanes)
        return;
    const uint8_t *old = memcpy(restoring->old_blocks + block * job->batch->block_bytes, slots,
                                job->batch->block_bytes);
    restoring->changed[block] = true;

    // The rows of chosen slots are gathered, so that they lie by lane like any others.
    pacenv_states rows = restoring->snapshots;
    FOR_EACH_LANE (lane, restoring->row_of_slot ? lanes : 0)
        memcpy(scratch->bytes + lane * rows.row_bytes, rows.rows + row_of_lane[lane] * rows.stride,
               rows.row_bytes);
    if (restoring->row_of_slot)
        rows = (pacenv_states){scratch->bytes, rows.row_bytes, rows.row_bytes};
    else
        rows.rows += context.first * rows.stride;

    const char *faults[LANES];
    const lane_set sound = load_snapshots(&context, lanes, rows, faults);
    FOR_EACH_LANE (lane, lanes & ~sound)
        note_refusal(scratch, rows.stride ? row_of_lane[lane] : 0, PACENV_INVALID_STATE,
                     faults[lane]);

    uint64_t seeds[LANES];
    FOR_EACH_LANE (lane, restoring->seeds ? sound : 0)
        seeds[lane] = restoring->seeds[row_of_lane[lane]];
    if (restoring->seeds)
        reseed_games(&context, sound, seeds);
    if (restoring->seeds || restoring->takes_streams)
        slots->seeds_chosen |= sound;
    else
        memcpy(slots->seed, old + offsetof(struct slots, seed), sizeof slots->seed);
}

static void replace_unchosen_seeds(const struct batch *batch, size_t block, uint64_t first_seed) {
    struct slots *slots = slots_of(batch, block);
    FOR_EACH_LANE (lane, first_lanes(LANES) & ~slots->seeds_chosen)
        number_set_lane(DIGITS(slots->seed), lane, first_seed + block * LANES + lane);
}

static lane_set ended_in_block(const struct batch *batch, size_t block) {
    return ended_episodes(slots_of(batch, block));
}

static const struct batch_kernel batch_kernel = {
    .lanes = LANES,
    .slots_bytes = sizeof(struct slots),
    .reset = reset_block,
    .step = step_group,
    .rollout = roll_out_block,
    .observe = observe_block,
    .view = view_block,
    .clone = clone_block,
    .restore = restore_block,
    .map_states = map_states_block,
    .replace_unchosen_seeds = replace_unchosen_seeds,
    .ended = ended_in_block,
};
