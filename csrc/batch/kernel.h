// Between batch.c, which hands out blocks, and the tasks, which work on one block and are compiled
// per instruction set.
#pragma once

#include <stdatomic.h>

#include "batch/pool.h"
#include "batch/requests.h"
#include "batch/snapshot.h"

struct batch {
    const struct batch_kernel *kernel;
    const struct world *world;
    struct batch_options options;
    uint32_t sticky_threshold;     // An action sticks when a draw is at most this.
    size_t view_bytes;             // Of one observation of the stack.
    struct snapshot_header header; // Of a game with the world's minds.
    double *maze_thresholds; // The running sums of the mazes' weights, or NULL for equal ones.

    // A block is the kernel's `slots_bytes`, then `stack` of the game's blocks, then from
    // `setups_offset` the slots' setups.
    size_t block_count, block_bytes, games_bytes, setups_offset;
    uint8_t *blocks;

    struct pool *pool;
    atomic_flag pool_in_use;
};

// Memory that belongs to one thread for the length of a call.
struct scratch {
    size_t failed_game; // The first that this thread has refused, if `error` has a status.
    pacenv_error error;
    alignas(MAX_LANES) uint8_t bytes[];
};

// A restore loads in place, and keeps each block as it was in case any snapshot is refused.
struct restoring {
    pacenv_states snapshots;
    const int32_t *row_of_slot; // -1 for a slot that is not restored. If NULL, slot i gets row i.
    const uint64_t *seeds;      // By row.
    bool takes_streams;
    uint8_t *old_blocks;
    bool *changed; // By block.
};

// A step plays a group of blocks, and then observes them.
enum { MAX_GROUP_GAMES = 256 };

// The arguments of one call of batch.h. Each task reads those of its own call.
struct job {
    const struct batch *batch;
    size_t count;        // Games.
    size_t group_blocks; // In an item of `step`. An item of any other task is one block.
    uint8_t *scratches;
    size_t scratch_bytes; // Of each thread's struct scratch.

    const pacenv_reset *reset;
    const uint8_t *actions;
    size_t steps;
    const pacenv_outcome *outcome;
    const pacenv_output *output, *final;
    pacenv_view view;
    uint8_t *out;
    const struct restoring *restoring;
    const struct state_pipeline *pipeline;
};

struct batch_kernel {
    int lanes;
    size_t slots_bytes;
    pool_task *reset, *step, *rollout, *observe, *view, *clone, *restore, *map_states;
    void (*replace_unchosen_seeds)(const struct batch *, size_t block, uint64_t first_seed);
    lane_set (*ended)(const struct batch *, size_t block);
};

// A block has a setup for each lane's present game, and then one for each lane's next games.
static inline struct game_setup *setups_in(const struct batch *batch, uint8_t *block, bool next) {
    return (struct game_setup *)(block + batch->setups_offset) + (next ? batch->kernel->lanes : 0);
}

// What a slot's games start with until it is configured.
static inline struct game_setup default_setup(const struct batch *batch, size_t slot) {
    const struct batch_options *options = &batch->options;
    const int32_t dealt = (int32_t)(slot % (size_t)batch->world->maze_count);
    return (struct game_setup){options->level, options->lives, batch->world->minds,
                               options->random_maze_order ? DRAWN_MAZE : dealt};
}

static inline struct scratch *scratch_of(const struct job *job, int thread) {
    return (struct scratch *)(job->scratches + (size_t)thread * job->scratch_bytes);
}
