#include "rig.h"

#include <stdlib.h>
#include <string.h>

#include "players.h"

struct batch_options plain_options(size_t count) {
    return (struct batch_options){.count = count,
                                  .observation = PACENV_VIEW_FEATURES,
                                  .autoreset = PACENV_AUTORESET_NEXT_STEP,
                                  .frameskip = 4,
                                  .stack = 1,
                                  .rewards = {.per_point = 1},
                                  .threads = 1};
}

static pacenv_output make_output(size_t count, size_t observation_bytes) {
    return (pacenv_output){.observations = allocate(count * observation_bytes),
                           .score = allocate(count * sizeof(int64_t)),
                           .lives = allocate(count * sizeof(int64_t)),
                           .level = allocate(count * sizeof(int64_t))};
}

static void destroy_output(const pacenv_output *output) {
    free(output->observations);
    free(output->score);
    free(output->lives);
    free(output->level);
}

struct rig make_rig(const struct instruction_set *set, struct world *world,
                    struct batch_options options, int level, int lives) {
    const size_t count = options.count;
    options.level = (uint8_t)level;
    options.lives = (uint8_t)lives;
    struct rig rig = {
        .world = world,
        .batch = batch_create(set->batch, world, &options),
        .options = options,
        .observation_bytes = view_bytes(world, options.observation) * (size_t)options.stack,
        .snapshot_bytes = snapshot_bytes(world, options.stack),
        .actions = allocate(count * (size_t)world->players),
        .outcome = {allocate(count * sizeof(double)), allocate(count), allocate(count)},
    };
    rig.snapshots = allocate(count * rig.snapshot_bytes);
    rig.output = make_output(count, rig.observation_bytes);
    rig.final = make_output(count, rig.observation_bytes);
    batch_reset(rig.batch, &(pacenv_reset){0}, &rig.output);
    return rig;
}

void destroy_rig(struct rig *rig) {
    batch_destroy(rig->batch);
    rig->world->destroy(rig->world);
    free(rig->actions);
    free(rig->snapshots);
    free(rig->outcome.rewards);
    free(rig->outcome.terminated);
    free(rig->outcome.truncated);
    destroy_output(&rig->output);
    destroy_output(&rig->final);
}

void choose_actions(struct rig *rig, uint64_t *random) {
    const struct world *world = rig->world;
    const size_t count = rig->options.count, size = view_bytes(world, PACENV_VIEW_FEATURES);
    const bool shown = rig->options.observation == PACENV_VIEW_FEATURES && rig->options.stack == 1;
    uint8_t *features =
        shown ? rig->output.observations : view_rig(rig, PACENV_VIEW_FEATURES, count);
    for (size_t slot = 0; slot < count; slot++) {
        uint8_t *actions = rig->actions + slot * (size_t)world->players;
        for (int player = 0; player < world->players; player++)
            actions[player] = (uint8_t)roll(random, PACENV_ACTION_COUNT);
        // An occasional slip shakes a skilled player out of a rut.
        const void *seen = features + slot * size;
        if (slot % 4 != 3 && roll(random, 16))
            actions[0] = is_arcade(world) ? pacman_action(seen) : munchkin_action(seen);
    }
    if (!shown)
        free(features);
}

void step_rig(struct rig *rig) {
    batch_step(rig->batch, rig->actions, &rig->outcome, &rig->output, &rig->final);
}

uint8_t *clone_rig(struct rig *rig) {
    batch_clone(rig->batch, rig->snapshots);
    return rig->snapshots;
}

void restore_rig(struct rig *rig, const uint8_t *snapshots, size_t size, size_t stride) {
    pacenv_error error;
    const pacenv_restore request = {.shared_streams = true};
    const pacenv_status status = batch_restore(rig->batch, (pacenv_states){snapshots, size, stride},
                                               &request, true, &rig->output, &error);
    required(status ? NULL : rig, status ? error.message : "");
}

const char *snapshot_fault(const struct rig *rig, const uint8_t *snapshot, size_t size) {
    static pacenv_error error;
    const struct state_pipeline trial = {.count = 1, .states = {snapshot, size, 0}};
    return batch_map_states(rig->batch, &trial, &error) ? error.message : NULL;
}

void *view_rig(struct rig *rig, pacenv_view view, size_t count) {
    // Each call's own filling shows up any byte that a view leaves unwritten.
    static uint8_t filling;
    const size_t size = count * view_bytes(rig->world, view);
    uint8_t *out = memset(allocate(size), ++filling, size);
    batch_view(rig->batch, view, count, out);
    return out;
}

static size_t shared_slots(const struct rig *a, const struct rig *b) {
    return a->options.count < b->options.count ? a->options.count : b->options.count;
}

static bool same_output(const pacenv_output *a, const pacenv_output *b, size_t first, size_t count,
                        size_t size) {
    return !memcmp((uint8_t *)a->observations + first * size,
                   (uint8_t *)b->observations + first * size, count * size) &&
           !memcmp(a->score + first, b->score + first, count * sizeof(int64_t)) &&
           !memcmp(a->lives + first, b->lives + first, count * sizeof(int64_t)) &&
           !memcmp(a->level + first, b->level + first, count * sizeof(int64_t));
}

const char *compare_outputs(const struct rig *a, const struct rig *b) {
    const size_t count = shared_slots(a, b);
    if (!same_output(&a->output, &b->output, 0, count, a->observation_bytes))
        return "the observations differ";
    for (size_t slot = 0; slot < count; slot++) {
        const bool terminated = a->outcome.terminated[slot], truncated = a->outcome.truncated[slot];
        if (a->outcome.rewards[slot] != b->outcome.rewards[slot])
            return "the rewards differ";
        if (terminated != b->outcome.terminated[slot] || truncated != b->outcome.truncated[slot])
            return "the ends of episodes differ";
        if ((terminated || truncated) && a->options.autoreset == PACENV_AUTORESET_SAME_STEP &&
            !same_output(&a->final, &b->final, slot, 1, a->observation_bytes))
            return "the final observations differ";
    }
    return NULL;
}

bool same_snapshots(struct rig *a, struct rig *b) {
    return memcmp(clone_rig(a), clone_rig(b), shared_slots(a, b) * a->snapshot_bytes) == 0;
}

bool same_view(struct rig *a, struct rig *b, pacenv_view view, size_t count) {
    if (count > shared_slots(a, b))
        count = shared_slots(a, b);
    void *one = view_rig(a, view, count), *other = view_rig(b, view, count);
    const bool same = memcmp(one, other, count * view_bytes(a->world, view)) == 0;
    free(one);
    free(other);
    return same;
}
