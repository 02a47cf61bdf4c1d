// What each call of batch.h does to one block.
#pragma once

#include "batch/stepping.h"
#include "lanes/transpose.h"

static void prepare_block(const void *argument, size_t block) {
    const struct job *job = argument;
    const struct desk desk = open_block(job, block);
    FOR_EACH_LANE (lane, desk.lanes) {
        desk.slots->setups[lane] = job->setups[desk.first + lane];
        seed_slot(desk.slots, lane, desk.options->seed + desk.first + lane);
    }
}

static lane_set lanes_marked(const struct desk *desk, const bool *marks) {
    lane_set lanes = 0;
    FOR_EACH_LANE (lane, desk->lanes)
        lanes |= !marks || marks[desk->first + lane] ? only_lane(lane) : 0;
    return lanes;
}

static void reset_block(const void *argument, size_t block) {
    const struct job *job = argument;
    const struct reset_request *request = job->request;
    const struct desk desk = open_block(job, block);
    const lane_set chosen = lanes_marked(&desk, request->chosen);
    const lane_set seeded = request->seeds ? chosen & lanes_marked(&desk, request->seeded) : 0;
    FOR_EACH_LANE (lane, seeded)
        seed_slot(desk.slots, lane, request->seeds[desk.first + lane]);
    const uint32_t *given = request->random_states ? request->random_states + desk.first : NULL;
    if (chosen)
        start_episodes(&desk, chosen, given ? chosen : seeded, given);
    show(&desk, desk.lanes, job->sight);
}

static void step_block(const void *argument, size_t block) {
    const struct job *job = argument;
    const struct desk desk = open_block(job, block);
    fetch_blocks(job->batch, block);
    take_step(&desk, job, 0, job->final);
    show(&desk, desk.lanes, job->sight);
}

// The block stays in the first-level cache for all the steps.
static void roll_out_block(const void *argument, size_t block) {
    const struct job *job = argument;
    const struct desk desk = open_block(job, block);
    fetch_blocks(job->batch, block);
    for (size_t row = 0; row < job->steps; row++)
        take_step(&desk, job, row, NULL);
}

static void view_block(const void *argument, size_t block) {
    const struct job *job = argument;
    const struct desk desk = open_block(job, block);
    const size_t size = view_bytes(desk.world, job->view);
    desk.world->ops->view(desk.world, games(&desk), desk.lanes, job->view,
                          job->out + desk.first * size, size);
}

static void clone_block(const void *argument, size_t block) {
    const struct job *job = argument;
    const struct desk desk = open_block(job, block);
    const struct world *world = desk.world;
    const int stack = desk.options->stack;
    const size_t stride = snapshot_bytes(world, stack);
    uint8_t *rows = job->out + desk.first * stride;

    struct snapshot header = {.version = SNAPSHOT_VERSION,
                              .record_version = world->record_version,
                              .stack = (uint8_t)stack};
    memcpy(header.tag, world->tag, sizeof header.tag);
    FOR_EACH_LANE (lane, desk.lanes)
        memcpy(rows + lane * stride, &header, offsetof(struct snapshot, slot));
    planes_to_rows(desk.slots, sizeof header.slot, desk.lanes,
                   rows + offsetof(struct snapshot, slot), stride);
    for (int steps_ago = 0; steps_ago < stack; steps_ago++)
        world->ops->view(world, games_at(&desk, steps_ago), desk.lanes, PACENV_VIEW_STATE,
                         rows + snapshot_bytes(world, steps_ago), stride);
}

// Snapshots from a batch with a shorter stack repeat their oldest state.
static void restore_block(const void *argument, size_t block) {
    const struct job *job = argument;
    const struct desk desk = open_block(job, block);
    const struct world *world = desk.world;
    const uint8_t *rows = job->snapshots + desk.first * job->stride;
    const int oldest = ((const struct snapshot *)rows)->stack - 1;

    struct game_setup setups[LANES];
    memcpy(setups, desk.slots->setups, sizeof setups);
    rows_to_planes(desk.slots, sizeof(struct slot_record), desk.lanes,
                   rows + offsetof(struct snapshot, slot), job->stride);
    for (int steps_ago = 0; steps_ago < desk.options->stack; steps_ago++)
        world->ops->load(world, games_at(&desk, steps_ago), desk.lanes,
                         rows + snapshot_bytes(world, steps_ago < oldest ? steps_ago : oldest),
                         job->stride, setups, NULL);
    note_status(&desk);
    // A game without a life is over, whatever an edited snapshot says of its episode.
    const mask lifeless = mask_of(desk.lanes) & eq(load_bytes(desk.slots->status.lives), 0);
    set(desk.slots->episode, lifeless, EPISODE_GAME_ENDED);
    show(&desk, desk.lanes, job->sight);
}

static lane_set ended_in_block(const struct batch *batch, size_t block) {
    return ended_episodes(slots_of(batch, block));
}

static const struct batch_kernel batch_kernel = {
    .lanes = LANES,
    .slots_bytes = sizeof(struct slots),
    .prepare = prepare_block,
    .reset = reset_block,
    .step = step_block,
    .rollout = roll_out_block,
    .view = view_block,
    .clone = clone_block,
    .restore = restore_block,
    .ended = ended_in_block,
};
