// Many slots, each playing one game after another: seeding, frame skip, sticky actions, rewards,
// episodes and snapshots. Callers check their arguments, except for the contents of snapshots and
// positions, which only the game can judge.
#pragma once

#include "batch/requests.h"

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

// Leaves the batch's own slots alone, so several threads may call it at once.
pacenv_status batch_map_states(struct batch *, const struct state_pipeline *, pacenv_error *);
