// What each call of batch.h does to one block.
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

static void step_block(const void *argument, size_t block, int thread) {
    (void)thread;
    const struct job *job = argument;
    const struct block_context context = open_own_block(job, block);
    struct step_report report;
    fetch_blocks(job->batch, block);
    step_slots(&context, job, 0, &report);
    write_output(&context, context.lanes, &report, job->output);
}

// The block stays in the first-level cache for all the steps.
static void roll_out_block(const void *argument, size_t block, int thread) {
    (void)thread;
    const struct job *job = argument;
    const struct block_context context = open_own_block(job, block);
    struct step_report report;
    fetch_blocks(job->batch, block);
    for (size_t row = 0; row < job->steps; row++)
        step_slots(&context, job, row, &report);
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
    const struct block_context context = open_own_block(job, block);
    struct slots *slots = context.slots;

    // The rows of chosen slots are gathered, so that they lie by lane like any others.
    pacenv_states rows = job->snapshots;
    uint8_t *gathered = scratch_of(job, thread)->bytes;
    uint64_t seeds[LANES];
    lane_set lanes = 0;
    FOR_EACH_LANE (lane, context.lanes) {
        const ptrdiff_t row = job->row_of_slot ? job->row_of_slot[context.first + lane]
                                               : (ptrdiff_t)(context.first + lane);
        if (row < 0)
            continue;
        lanes |= only_lane(lane);
        setups_next(&context)[lane].seed_chosen |= job->seeds || job->takes_streams;
        seeds[lane] = job->seeds ? job->seeds[row] : 0;
        if (job->row_of_slot)
            memcpy(gathered + lane * rows.row_bytes, rows.rows + (size_t)row * rows.stride,
                   rows.row_bytes);
    }
    if (job->row_of_slot)
        rows = (pacenv_states){gathered, rows.row_bytes, rows.row_bytes};
    else
        rows.rows += context.first * rows.stride;

    if (lanes) {
        bytes own_streams[sizeof slots->seed / sizeof(bytes)];
        memcpy(own_streams, slots->seed, sizeof own_streams);
        const char *no_faults[LANES];
        load_snapshots(&context, lanes, rows, true, no_faults);
        if (job->seeds)
            reseed_games(&context, lanes, seeds);
        else if (!job->takes_streams)
            memcpy(slots->seed, own_streams, sizeof own_streams);
    }
    write_output(&context, context.lanes, NULL, job->output);
}

static void seed_slot(const struct batch *batch, size_t slot, uint64_t seed) {
    number_set_lane(DIGITS(slots_of(batch, slot / LANES)->seed), slot % LANES, seed);
}

static lane_set ended_in_block(const struct batch *batch, size_t block) {
    return ended_episodes(slots_of(batch, block));
}

static const struct batch_kernel batch_kernel = {
    .lanes = LANES,
    .slots_bytes = sizeof(struct slots),
    .reset = reset_block,
    .step = step_block,
    .rollout = roll_out_block,
    .view = view_block,
    .clone = clone_block,
    .restore = restore_block,
    .map_states = map_states_block,
    .seed = seed_slot,
    .ended = ended_in_block,
};
