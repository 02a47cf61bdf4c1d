// Between batch.c, which hands out blocks, and tasks.h, which works on one and is compiled per
// instruction set.
#pragma once

#include "batch/batch.h"
#include "batch/pool.h"

struct batch {
    const struct batch_kernel *kernel;
    const struct world *world;
    struct batch_options options;
    uint32_t sticky_threshold; // An action sticks when a draw is at most this.
    size_t view_bytes;         // Of one observation of the stack.

    // Each block is the kernel's `slots_bytes`, then `stack` of the game's blocks.
    size_t block_count, block_bytes, games_bytes;
    uint8_t *blocks;
    void *allocation;
    struct pool *pool;
};

// The arguments of one call of batch.h. Each task reads those of its own call.
struct job {
    const struct batch *batch;
    const struct game_setup *setups;
    const struct reset_request *request;
    const uint8_t *actions, *snapshots;
    const struct outcome *outcome;
    const struct sight *sight, *final;
    pacenv_view view;
    uint8_t *out;
    size_t steps, count, stride;
};

struct batch_kernel {
    int lanes;
    size_t slots_bytes;
    pool_task *prepare, *reset, *step, *rollout, *view, *clone, *restore;
    lane_set (*ended)(const struct batch *, size_t block);
};
