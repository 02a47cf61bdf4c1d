// Owns the memory, and spreads each call over the blocks.

#include "batch/batch.h"

#include <stdlib.h>
#include <string.h>

#include "batch/kernel.h"
#include "batch/pages.h"
#include "batch/snapshot.h"
#include "common/error.h"
#include "common/integers.h"

// Rough costs, to judge whether threads pay.
enum { SNAPSHOT_NANOSECONDS = 30, WORTH_A_THREAD_NANOSECONDS = 20000 };

static size_t blocks_for(const struct batch_kernel *kernel, size_t count) {
    return (count + (size_t)kernel->lanes - 1) >> __builtin_ctz((unsigned)kernel->lanes);
}

static size_t whole_lines(size_t bytes) {
    return (bytes + MAX_LANES - 1) / MAX_LANES * MAX_LANES;
}

static struct batch lay_out(const struct batch_kernel *kernel, const struct world *world,
                            const struct batch_options *options) {
    const size_t lanes = (size_t)kernel->lanes;
    const size_t games_bytes = whole_lines(world->ops->game_bytes * lanes);
    const size_t setups_offset = kernel->slots_bytes + games_bytes * (size_t)options->stack;
    const size_t setups_bytes = 2 * sizeof(struct game_setup) * lanes;
    return (struct batch){
        .kernel = kernel,
        .world = world,
        .options = *options,
        .sticky_threshold = (uint32_t)(options->repeat_probability * UINT32_MAX),
        .view_bytes = view_bytes(world, options->observation),
        .header = snapshot_header(world, options->stack, world->minds),
        .block_count = blocks_for(kernel, options->count),
        .block_bytes = setups_offset + whole_lines(setups_bytes),
        .games_bytes = games_bytes,
        .setups_offset = setups_offset,
        .pool_in_use = ATOMIC_FLAG_INIT,
    };
}

size_t batch_bytes(const struct batch_kernel *kernel, const struct world *world,
                   const struct batch_options *options) {
    const struct batch batch = lay_out(kernel, world, options);
    return batch.block_count * batch.block_bytes;
}

struct game_setup *batch_next_setup(const struct batch *batch, size_t slot) {
    const size_t lanes = (size_t)batch->kernel->lanes;
    return setups_in(batch, batch->blocks + slot / lanes * batch->block_bytes, true) + slot % lanes;
}

struct batch *batch_create(const struct batch_kernel *kernel, const struct world *world,
                           const struct batch_options *options) {
    struct batch *batch = malloc(sizeof *batch);
    if (!batch)
        return NULL;
    *batch = lay_out(kernel, world, options);
    batch->blocks = allocate_pages(batch->block_count * batch->block_bytes);
    if (!batch->blocks) {
        free(batch);
        return NULL;
    }
    for (size_t slot = 0; slot < options->count; slot++)
        *batch_next_setup(batch, slot) = default_setup(batch, slot);
    batch_replace_unchosen_seeds(batch, options->seed);
    return batch;
}

void batch_destroy(struct batch *batch) {
    if (batch) {
        pool_destroy(batch->pool);
        free(batch->maze_thresholds);
        free_pages(batch->blocks);
        free(batch);
    }
}

bool batch_weigh_mazes(struct batch *batch, const double *weights) {
    const int count = batch->world->maze_count;
    if (!batch->maze_thresholds)
        batch->maze_thresholds = malloc((size_t)count * sizeof *batch->maze_thresholds);
    if (!batch->maze_thresholds)
        return false;
    double largest = 0, sum = 0; // Dividing by the largest keeps the sum from overflowing.
    for (int maze = 0; maze < count; maze++)
        largest = weights[maze] > largest ? weights[maze] : largest;
    for (int maze = 0; maze < count; maze++)
        batch->maze_thresholds[maze] = sum += weights[maze] / largest;
    return true;
}

void batch_replace_unchosen_seeds(struct batch *batch, uint64_t seed) {
    for (size_t block = 0; block < batch->block_count; block++)
        batch->kernel->replace_unchosen_seeds(batch, block, seed);
}

// --- Running tasks ---

static int threads_for(const struct batch *batch, size_t games, size_t nanoseconds_per_game) {
    const size_t blocks = blocks_for(batch->kernel, games);
    const size_t paying = games * nanoseconds_per_game / WORTH_A_THREAD_NANOSECONDS;
    size_t threads = (size_t)batch->options.threads;
    if (threads > blocks)
        threads = blocks;
    if (batch->options.threads_only_if_they_pay && threads > paying)
        threads = paying;
    return (int)threads;
}

// A caller that finds the pool in use works alone.
static void run_job(struct batch *batch, pool_task *task, struct job *job, int threads) {
    job->batch = batch;
    const bool pooled = threads > 1 && !atomic_flag_test_and_set(&batch->pool_in_use);
    const size_t blocks = blocks_for(batch->kernel, job->count);
    const size_t items = job->group_blocks > 1 ? (blocks - 1) / job->group_blocks + 1 : blocks;
    pool_run(&batch->pool, pooled ? threads : 1, task, job, items);
    if (pooled)
        atomic_flag_clear(&batch->pool_in_use);
}

static void run(struct batch *batch, pool_task *task, struct job job, size_t nanoseconds_per_game) {
    job.count = job.count ? job.count : batch->options.count;
    run_job(batch, task, &job, threads_for(batch, job.count, nanoseconds_per_game));
}

// Gives each thread a zeroed scratch of `bytes`, and reports the first game that any has refused.
static pacenv_status run_with_scratch(struct batch *batch, pool_task *task, struct job job,
                                      size_t nanoseconds_per_game, size_t bytes,
                                      pacenv_error *error) {
    const int threads = threads_for(batch, job.count, nanoseconds_per_game);
    const int scratches = threads > 1 ? batch->options.threads : 1; // The pool may have them all.
    job.scratch_bytes = sizeof(struct scratch) + whole_lines(bytes);
    job.scratches = allocate_pages((size_t)scratches * job.scratch_bytes);
    if (!job.scratches)
        return fail_memory(error);
    run_job(batch, task, &job, threads);

    const struct scratch *first = scratch_of(&job, 0);
    for (int thread = 1; thread < scratches; thread++) {
        const struct scratch *other = scratch_of(&job, thread);
        if (other->error.status &&
            (!first->error.status || other->failed_game < first->failed_game))
            first = other;
    }
    const pacenv_status status = first->error.status;
    if (status && error)
        *error = first->error;
    free_pages(job.scratches);
    return status;
}

static size_t playing_cost(const struct batch *batch) {
    return (size_t)batch->options.frameskip * (size_t)batch->world->frame_nanoseconds;
}

static size_t observing_cost(const struct batch *batch) {
    const struct batch_options *options = &batch->options;
    return (size_t)options->stack * (size_t)batch->world->views[options->observation].nanoseconds;
}

static size_t snapshot_cost(const struct batch *batch) {
    return (size_t)batch->options.stack * SNAPSHOT_NANOSECONDS;
}

// --- The calls ---

void batch_reset(struct batch *batch, const pacenv_reset *request, const pacenv_output *output) {
    run(batch, batch->kernel->reset, (struct job){.reset = request, .output = output},
        observing_cost(batch));
}

// As many as a group holds, unless threads would then have too few groups to share out evenly.
static size_t group_blocks_for(const struct batch *batch, int threads) {
    enum { GROUPS_PER_THREAD = 32 };
    const int least_groups = threads > 1 ? GROUPS_PER_THREAD * threads : 1;
    const int most_blocks = (int)blocks_for(batch->kernel, MAX_GROUP_GAMES);
    return (size_t)clamp((int)batch->block_count / least_groups, 1, most_blocks);
}

void batch_step(struct batch *batch, const uint8_t *actions, const pacenv_outcome *outcome,
                const pacenv_output *output, const pacenv_output *final) {
    const size_t count = batch->options.count;
    const int threads = threads_for(batch, count, playing_cost(batch) + observing_cost(batch));
    struct job job = {.count = count,
                      .group_blocks = group_blocks_for(batch, threads),
                      .actions = actions,
                      .outcome = outcome,
                      .output = output,
                      .final = final};
    run_job(batch, batch->kernel->step, &job, threads);
}

void batch_rollout(struct batch *batch, const uint8_t *actions, size_t steps,
                   const pacenv_outcome *outcome) {
    run(batch, batch->kernel->rollout,
        (struct job){.actions = actions, .steps = steps, .outcome = outcome},
        steps * playing_cost(batch));
}

ptrdiff_t batch_first_ended(const struct batch *batch) {
    for (size_t block = 0; block < batch->block_count; block++)
        FOR_EACH_LANE (lane, batch->kernel->ended(batch, block))
            return (ptrdiff_t)(block * (size_t)batch->kernel->lanes + lane);
    return -1;
}

void batch_view(struct batch *batch, pacenv_view view, size_t count, uint8_t *out) {
    run(batch, batch->kernel->view, (struct job){.view = view, .count = count, .out = out},
        (size_t)batch->world->views[view].nanoseconds);
}

void batch_clone(struct batch *batch, uint8_t *snapshots) {
    run(batch, batch->kernel->clone, (struct job){.out = snapshots}, snapshot_cost(batch));
}

pacenv_status batch_map_states(struct batch *batch, const struct state_pipeline *pipeline,
                               pacenv_error *error) {
    const size_t cost = snapshot_cost(batch) + (pipeline->actions ? playing_cost(batch) : 0) +
                        (pipeline->output ? observing_cost(batch) : 0) +
                        (pipeline->view_out ? batch->world->views[pipeline->view].nanoseconds : 0);
    return run_with_scratch(batch, batch->kernel->map_states,
                            (struct job){.count = pipeline->count, .pipeline = pipeline}, cost,
                            batch->block_bytes, error);
}

// For each slot, the last of the rows that name it. The caller frees the result.
static int32_t *rows_of_slots(size_t slot_count, const pacenv_slots *slots) {
    int32_t *rows = malloc(slot_count * sizeof *rows);
    if (rows)
        memset(rows, -1, slot_count * sizeof *rows);
    for (size_t row = 0; rows && row < slots->count; row++)
        rows[slots->indices[row]] = (int32_t)row;
    return rows;
}

static pacenv_status load_or_undo(struct batch *batch, const struct restoring *restoring,
                                  size_t rows, pacenv_error *error) {
    const size_t count = batch->options.count, size = batch->block_bytes;
    const size_t gathered_bytes =
        restoring->row_of_slot ? batch->kernel->lanes * restoring->snapshots.row_bytes : 0;
    memset(restoring->changed, false, batch->block_count);
    const pacenv_status status = run_with_scratch(
        batch, batch->kernel->restore, (struct job){.count = count, .restoring = restoring},
        rows > count / 2 ? snapshot_cost(batch) : 0, gathered_bytes, error);
    for (size_t block = 0; status && block < batch->block_count; block++)
        if (restoring->changed[block])
            memcpy(batch->blocks + block * size, restoring->old_blocks + block * size, size);
    return status;
}

pacenv_status batch_restore(struct batch *batch, pacenv_states snapshots,
                            const pacenv_restore *request, bool restores_all,
                            const pacenv_output *output, pacenv_error *error) {
    const size_t count = batch->options.count,
                 rows = request->slots ? request->slots->count : count;
    const size_t all_bytes = batch->block_count * batch->block_bytes;
    if (rows &&
        !snapshot_stack(batch->world, snapshots.row_bytes)) // Leaves it to the loading to say why.
        return batch_map_states(batch, &(struct state_pipeline){.count = 1, .states = snapshots},
                                error);

    struct restoring restoring = {snapshots, .seeds = request->seeds,
                                  .takes_streams = request->shared_streams};
    pacenv_status status = PACENV_OK;
    if (restores_all && !request->seeds && !request->shared_streams)
        status = snapshots_have_own_streams(snapshots, rows, &restoring.takes_streams, error);
    int32_t *row_of_slot = request->slots ? rows_of_slots(count, request->slots) : NULL;
    restoring.row_of_slot = row_of_slot;
    restoring.old_blocks = malloc(all_bytes + batch->block_count);
    if (!restoring.old_blocks || (request->slots && !row_of_slot)) {
        status = fail_memory(error);
    } else if (!status) {
        restoring.changed = (bool *)restoring.old_blocks + all_bytes;
        status = load_or_undo(batch, &restoring, rows, error);
    }
    free(restoring.old_blocks);
    free(row_of_slot);
    if (!status && output)
        run(batch, batch->kernel->observe, (struct job){.output = output}, observing_cost(batch));
    return status;
}
