// A batch together with the arrays that its calls read and write.
#pragma once

#include "batch/batch.h"
#include "batch/kernel.h"
#include "batch/snapshot.h"
#include "worlds.h"

struct rig {
    struct world *world;
    struct batch *batch;
    struct batch_options options;
    size_t observation_bytes, snapshot_bytes; // Of one slot.
    uint8_t *actions, *snapshots;
    pacenv_outcome outcome;
    pacenv_output output, final;
};

// Features, four frames a step, the score as the reward, one thread, and nothing else switched on.
struct batch_options plain_options(size_t count);

// Takes over the world, and resets every slot. Slot i plays maze i % maze_count.
struct rig make_rig(const struct instruction_set *set, struct world *world,
                    struct batch_options options, int level, int lives);
void destroy_rig(struct rig *rig);

// Fills in the rig's `actions`. Every fourth slot plays at random, as do all players but the first.
// The others play with some skill.
void choose_actions(struct rig *rig, uint64_t *random);

// Takes a step with the rig's `actions`.
void step_rig(struct rig *rig);

// Clones all slots into the rig's `snapshots`, and gives those.
uint8_t *clone_rig(struct rig *rig);

// Restores every slot exactly, from snapshots of `size` bytes that are not refused.
void restore_rig(struct rig *rig, const uint8_t *snapshots, size_t size, size_t stride);

// Why the rig would refuse a snapshot, or NULL.
const char *snapshot_fault(const struct rig *rig, const uint8_t *snapshot, size_t size);

// A view of the first `count` games, which the caller frees.
void *view_rig(struct rig *rig, pacenv_view view, size_t count);

// What differs between the last steps' outputs, in the slots that both rigs have, or NULL.
const char *compare_outputs(const struct rig *a, const struct rig *b);

// The same for snapshots, and for a view of up to `count` games.
bool same_snapshots(struct rig *a, struct rig *b);
bool same_view(struct rig *a, struct rig *b, pacenv_view view, size_t count);

static inline bool has_view(const struct world *world, pacenv_view view) {
    return world->views[view].axes[0] != 0;
}
