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

static struct sight make_sight(size_t count, size_t observation_bytes) {
    return (struct sight){allocate(count * observation_bytes), allocate(count * sizeof(int64_t)),
                          allocate(count * sizeof(int64_t)), allocate(count * sizeof(int64_t))};
}

static void destroy_sight(const struct sight *sight) {
    free(sight->observations);
    free(sight->score);
    free(sight->lives);
    free(sight->level);
}

struct rig make_rig(const struct instruction_set *set, struct world *world,
                    struct batch_options options, int level, int lives) {
    const size_t count = options.count;
    struct game_setup *setups = allocate(count * sizeof *setups);
    for (size_t slot = 0; slot < count; slot++)
        setups[slot] = (struct game_setup){.level = (uint8_t)level,
                                           .lives = (uint8_t)lives,
                                           .minds = world->minds,
                                           .maze = (uint16_t)(slot % (size_t)world->maze_count)};
    struct rig rig = {
        .world = world,
        .batch = batch_create(set->batch, world, &options, setups),
        .options = options,
        .observation_bytes = view_bytes(world, options.observation) * (size_t)options.stack,
        .snapshot_bytes = snapshot_bytes(world, options.stack),
        .actions = allocate(count * (size_t)world->players),
        .outcome = {allocate(count * sizeof(double)), allocate(count), allocate(count)},
    };
    free(setups);
    rig.snapshots = allocate(count * rig.snapshot_bytes);
    rig.output = make_sight(count, rig.observation_bytes);
    rig.final = make_sight(count, rig.observation_bytes);
    batch_reset(rig.batch, &(struct reset_request){0}, &rig.output);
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
    destroy_sight(&rig->output);
    destroy_sight(&rig->final);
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

static bool same_sight(const struct sight *a, const struct sight *b, size_t first, size_t count,
                       size_t size) {
    return !memcmp(a->observations + first * size, b->observations + first * size, count * size) &&
           !memcmp(a->score + first, b->score + first, count * sizeof(int64_t)) &&
           !memcmp(a->lives + first, b->lives + first, count * sizeof(int64_t)) &&
           !memcmp(a->level + first, b->level + first, count * sizeof(int64_t));
}

const char *compare_outputs(const struct rig *a, const struct rig *b) {
    const size_t count = shared_slots(a, b);
    if (!same_sight(&a->output, &b->output, 0, count, a->observation_bytes))
        return "the observations differ";
    for (size_t slot = 0; slot < count; slot++) {
        const bool terminated = a->outcome.terminated[slot], truncated = a->outcome.truncated[slot];
        if (a->outcome.rewards[slot] != b->outcome.rewards[slot])
            return "the rewards differ";
        if (terminated != b->outcome.terminated[slot] || truncated != b->outcome.truncated[slot])
            return "the ends of episodes differ";
        if ((terminated || truncated) && a->options.autoreset == PACENV_AUTORESET_SAME_STEP &&
            !same_sight(&a->final, &b->final, slot, 1, a->observation_bytes))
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
