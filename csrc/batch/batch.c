// Owns the memory, and spreads each call over the blocks.

#include <stdlib.h>

#include "batch/kernel.h"
#include "batch/pages.h"

// Rough costs, to judge whether threads pay.
enum { SNAPSHOT_NANOSECONDS = 30, WORTH_A_THREAD_NANOSECONDS = 20000 };

static size_t blocks_for(const struct batch_kernel *kernel, size_t count) {
    return (count + (size_t)kernel->lanes - 1) / (size_t)kernel->lanes;
}

static size_t whole_lines(size_t bytes) {
    return (bytes + MAX_LANES - 1) / MAX_LANES * MAX_LANES;
}

static struct batch lay_out(const struct batch_kernel *kernel, const struct world *world,
                            const struct batch_options *options) {
    const size_t games_bytes = whole_lines(world->ops->game_bytes * (size_t)kernel->lanes);
    return (struct batch){
        .kernel = kernel,
        .world = world,
        .options = *options,
        .sticky_threshold = (uint32_t)(options->repeat_probability * UINT32_MAX),
        .view_bytes = view_bytes(world, options->observation),
        .block_count = blocks_for(kernel, options->count),
        .block_bytes = kernel->slots_bytes + games_bytes * (size_t)options->stack,
        .games_bytes = games_bytes,
    };
}

size_t batch_bytes(const struct batch_kernel *kernel, const struct world *world,
                   const struct batch_options *options) {
    const struct batch batch = lay_out(kernel, world, options);
    return batch.block_count * batch.block_bytes;
}

// Runs a task on the job's first `count` games, or on all if that is 0.
static void run(struct batch *batch, pool_task *task, struct job job, size_t nanoseconds_per_game) {
    job.batch = batch;
    job.count = job.count ? job.count : batch->options.count;
    const size_t blocks = blocks_for(batch->kernel, job.count);
    size_t threads = (size_t)batch->options.threads;
    if (threads > blocks)
        threads = blocks;
    const size_t paying = job.count * nanoseconds_per_game / WORTH_A_THREAD_NANOSECONDS;
    if (batch->options.threads_only_if_they_pay && threads > paying)
        threads = paying;
    pool_run(&batch->pool, (int)threads, task, &job, blocks);
}

static size_t playing_cost(const struct batch *batch) {
    return (size_t)batch->options.frameskip * (size_t)batch->world->frame_nanoseconds;
}

static size_t seeing_cost(const struct batch *batch) {
    const struct batch_options *options = &batch->options;
    return (size_t)options->stack * (size_t)batch->world->views[options->observation].nanoseconds;
}

struct batch *batch_create(const struct batch_kernel *kernel, const struct world *world,
                           const struct batch_options *options, const struct game_setup *setups) {
    struct batch *batch = malloc(sizeof *batch);
    uint8_t *blocks = NULL;
    void *allocation = allocate_pages(batch_bytes(kernel, world, options), &blocks);
    if (!batch || !allocation) {
        free(batch);
        free(allocation);
        return NULL;
    }
    *batch = lay_out(kernel, world, options);
    batch->allocation = allocation;
    batch->blocks = blocks;
    for (size_t block = 0; block < batch->block_count; block++)
        kernel->prepare(&(struct job){.batch = batch, .setups = setups, .count = options->count},
                        block);
    return batch;
}

void batch_destroy(struct batch *batch) {
    if (batch) {
        pool_destroy(batch->pool);
        free(batch->allocation);
        free(batch);
    }
}

void batch_reset(struct batch *batch, const struct reset_request *request,
                 const struct sight *sight) {
    run(batch, batch->kernel->reset, (struct job){.request = request, .sight = sight},
        seeing_cost(batch));
}

void batch_step(struct batch *batch, const uint8_t *actions, const struct outcome *outcome,
                const struct sight *sight, const struct sight *final) {
    run(batch, batch->kernel->step,
        (struct job){.actions = actions, .outcome = outcome, .sight = sight, .final = final},
        playing_cost(batch) + seeing_cost(batch));
}

void batch_rollout(struct batch *batch, const uint8_t *actions, size_t steps,
                   const struct outcome *outcome) {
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
    run(batch, batch->kernel->clone, (struct job){.out = snapshots},
        (size_t)batch->options.stack * SNAPSHOT_NANOSECONDS);
}

void batch_restore(struct batch *batch, const uint8_t *snapshots, size_t stride,
                   const struct sight *sight) {
    run(batch, batch->kernel->restore,
        (struct job){.snapshots = snapshots, .stride = stride, .sight = sight},
        (size_t)batch->options.stack * SNAPSHOT_NANOSECONDS + seeing_cost(batch));
}
