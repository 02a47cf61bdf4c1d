// Many slots, each playing one game after another: seeding, frame skip, sticky actions, rewards,
// episodes and snapshots. Callers check their arguments; after batch_create nothing can fail.
#pragma once

#include "batch/game.h"

enum {
    BATCH_MAX_GAMES = 1 << 24,
    BATCH_MAX_FRAMESKIP = 255,
    BATCH_MAX_STACK = 64,
    BATCH_MAX_NOOP = 10000,
};

struct rewards {
    double per_point, per_step, per_event[PACENV_MAX_EVENTS];
    bool clipped; // To the sign of their sum.
};

struct batch_options {
    size_t count;
    pacenv_view observation;
    pacenv_autoreset autoreset;
    int frameskip, stack, noop_max;
    double repeat_probability;
    uint32_t max_frames, max_steps; // Of a game and of an episode; 0 for no limit.
    bool episodic_life;
    struct rewards rewards;
    int threads;
    bool threads_only_if_they_pay;
    uint64_t seed; // For slot 0, until a reset brings another.
};

// What an agent sees. Here and below, arrays have an element per slot.
struct sight {
    uint8_t *observations;
    int64_t *score, *lives, *level;
};

struct outcome {
    double *rewards;
    bool *terminated, *truncated;
};

// Any array may be NULL.
struct reset_request {
    const bool *chosen;            // All slots if NULL.
    const uint64_t *seeds;         // Without them, each slot's stream goes on.
    const bool *seeded;            // Which seeds count; all if NULL.
    const uint32_t *random_states; // For the rules, in place of those drawn. Never 0.
};

struct batch;
struct batch_kernel;

// The memory that batch_create would reserve.
size_t batch_bytes(const struct batch_kernel *, const struct world *, const struct batch_options *);

// Borrows the world, which must be for the kernel's instruction set. NULL if memory ran out.
struct batch *batch_create(const struct batch_kernel *, const struct world *,
                           const struct batch_options *, const struct game_setup *setups);
void batch_destroy(struct batch *);

// The first reset must choose all slots. Nothing below but batch_restore may come before it.
void batch_reset(struct batch *, const struct reset_request *, const struct sight *);

// `actions` holds each slot's players side by side. With PACENV_AUTORESET_SAME_STEP, `final` is
// filled in for the slots whose episode ended. With PACENV_AUTORESET_DISABLED, slots that await a
// reset sit out.
void batch_step(struct batch *, const uint8_t *actions, const struct outcome *,
                const struct sight *, const struct sight *final);

// Steps without being seen. The actions and the outcome have a row per step.
void batch_rollout(struct batch *, const uint8_t *actions, size_t steps, const struct outcome *);

// The first slot whose episode has ended and that has not been reset since, or -1.
ptrdiff_t batch_first_ended(const struct batch *);

// Writes a view of the first `count` games as they are now, without stacking.
void batch_view(struct batch *, pacenv_view, size_t count, uint8_t *out);

// Writes a snapshot for each slot, as in snapshot.h.
void batch_clone(struct batch *, uint8_t *snapshots);

// Takes snapshots that passed snapshot_check. A stride of 0 gives every slot the same one.
void batch_restore(struct batch *, const uint8_t *snapshots, size_t stride, const struct sight *);
