// Many slots, each playing one game after another: seeding, frame skip, sticky actions, rewards,
// episodes and snapshots. Callers check their arguments, except for the contents of snapshots and
// positions, which only the game can judge.
#pragma once

#include "batch/game.h"

enum { BATCH_MAX_FRAMESKIP = 255, BATCH_MAX_NOOP = 10000 };

// For the maze of a slot's next games: each draws its own.
enum { DRAWN_MAZE = -1 };

// The numbers of one game, or NULL if none are given.
static inline const int64_t *number_for(pacenv_numbers numbers, size_t game) {
    return numbers.data ? numbers.data + game * numbers.step : NULL;
}

static inline void change_setup(struct game_setup *setup, const pacenv_start *start, size_t game) {
    const int64_t *maze = number_for(start->maze, game);
    if (maze)
        setup->maze = *maze == PACENV_DRAWN_MAZE ? DRAWN_MAZE : (int32_t)*maze;
    if (start->start_level.data)
        setup->level = (uint8_t)*number_for(start->start_level, game);
    if (start->lives.data)
        setup->lives = (uint8_t)*number_for(start->lives, game);
}

struct rewards {
    double per_point, per_step, per_event[PACENV_MAX_EVENTS];
    bool clipped; // To the sign of their sum.
};

struct batch_options {
    size_t count; // 0 for a batch that only serves batch_map_states.
    pacenv_view observation;
    pacenv_autoreset autoreset;
    int frameskip, stack, noop_max;
    double repeat_probability;
    uint32_t max_frames, max_steps; // Of a game and of an episode; 0 for no limit.
    bool episodic_life;
    struct rewards rewards;
    uint8_t level, lives;
    bool random_maze_order;
    int threads;
    bool threads_only_if_they_pay;
    uint64_t seed; // For slot 0, until a reset brings another.
};

struct batch;
struct batch_kernel;

// The memory that batch_create would reserve.
size_t batch_bytes(const struct batch_kernel *, const struct world *, const struct batch_options *);

// Borrows the world, which must be for the kernel's instruction set. NULL if memory ran out.
struct batch *batch_create(const struct batch_kernel *, const struct world *,
                           const struct batch_options *);
void batch_destroy(struct batch *);

// What a slot's next games start with. The caller may change it between calls.
struct game_setup *batch_next_setup(const struct batch *, size_t slot);

// Takes a weight for each maze: finite, not negative and not all 0. False if memory ran out.
bool batch_weigh_mazes(struct batch *, const double *weights);

// Gives the stream of `seed + slot` to each slot whose own stream no caller has chosen.
void batch_replace_unchosen_seeds(struct batch *, uint64_t seed);

// The calls below do what their namesakes in pacenv.h describe. Until a reset or a restore has
// started every slot, only those two may be called. Outputs may be NULL.

void batch_reset(struct batch *, const pacenv_reset *, const pacenv_output *);

// With PACENV_AUTORESET_DISABLED, slots that await a reset sit out.
void batch_step(struct batch *, const uint8_t *actions, const pacenv_outcome *,
                const pacenv_output *, const pacenv_output *final);
void batch_rollout(struct batch *, const uint8_t *actions, size_t steps, const pacenv_outcome *);

// The first slot whose episode has ended and that has not been reset since, or -1.
ptrdiff_t batch_first_ended(const struct batch *);

void batch_view(struct batch *, pacenv_view, size_t count, uint8_t *out);
void batch_clone(struct batch *, uint8_t *snapshots);
pacenv_status batch_restore(struct batch *, pacenv_states, const pacenv_restore *,
                            bool restores_all, const pacenv_output *, pacenv_error *);

// Work on games that the caller keeps. The stages run in this order, and a NULL skips its stage.
struct state_pipeline {
    size_t count;
    pacenv_states states;      // Loads these. Without rows, it starts games from `seeds`,
    const pacenv_start *start; // with these changes.
    const uint64_t *seeds;     // Gives loaded games new luck.
    const pacenv_position *position;
    const uint8_t *actions; // Plays a step, which needs the outcome. They are checked here.
    const pacenv_outcome *outcome;
    const pacenv_output *final;
    bool autoreset;
    const pacenv_output *output;
    uint8_t *view_out; // Gets `view`.
    pacenv_view view;
    uint8_t *snapshots_out;
    bool *refused; // As in pacenv_step_extras.
};

// Leaves the batch's own slots alone, so several threads may call it at once.
pacenv_status batch_map_states(struct batch *, const struct state_pipeline *, pacenv_error *);
