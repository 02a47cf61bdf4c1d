#include "soak.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "invariants.h"
#include "trials.h"

enum { ROLLOUT_STEPS = 100, DRAWN_GAMES = 4 };

// --- Watching a step ---

struct run {
    struct trial trial;
    struct rig rigs[MAX_INSTRUCTION_SETS];
    int rig_count, step;
    uint64_t random;

    struct soak_counts *counts;
    uint8_t *before;    // The first rig's snapshots before the step.
    uint8_t *stateless; // The same after a stateless step.
    char message[400];

    // The latest steps of the first rig, and the rewards of another's rollout of them.
    uint8_t actions[ROLLOUT_STEPS * MAX_GAMES * MAX_PLAYERS];
    double rewards[ROLLOUT_STEPS * MAX_GAMES], rolled_rewards[ROLLOUT_STEPS * MAX_GAMES];
    bool rolled_terminated[ROLLOUT_STEPS * MAX_GAMES], rolled_truncated[ROLLOUT_STEPS * MAX_GAMES];
};

// `frames` is 0 if a new game has begun, or the slot sat out.
static const char *watch_arcade(struct run *run, const struct record *before,
                                const struct record *after, uint32_t frames, int eaten) {
    bool eyes = false, absent = false;
    for (int ghost_index = BLINKY; ghost_index < GHOST_COUNT; ghost_index++) {
        eyes |= after->ghosts[ghost_index].phase == EYES;
        absent |= after->ghosts[ghost_index].phase == ABSENT_GHOST;
    }
    const struct arcade_world *world = arcade_world(run->rigs->world);
    const int maze = arcade_find_maze(world, after->maze_digest);
    const struct minds usual = all_minds(PACENV_MIND_ARCADE);
    struct soak_counts *counts = run->counts;
    counts->other_maze_frames += strcmp(run->trial.mazes[maze], maze_arcade_text) ? frames : 0;
    counts->houseless_frames += world->mazes[maze].maze->has_house ? 0 : frames;
    counts->other_mind_frames +=
        memcmp(usual.of_ghost, run->trial.minds.of_ghost, GHOST_COUNT) ? frames : 0;
    counts->absent_ghost_frames += absent ? frames : 0;
    counts->fright_frames += NUMBER(after->fright_ticks) ? frames : 0;
    counts->eyes_frames += eyes ? frames : 0;
    counts->elroy_frames += after->elroy ? frames : 0;
    counts->frames_past_level_20 += after->level > 20 ? frames : 0;
    counts->levels_cleared += after->level > before->level;

    return frames && after->level == before->level ? arcade_step_fault(before, after, eaten) : NULL;
}

static const char *watch_munchkin(struct run *run, const struct munchkin *before,
                                  const struct munchkin *after, uint32_t frames, int eaten) {
    run->counts->munchkin_frames += frames;
    run->counts->levels_cleared += after->level > before->level;
    return frames && after->level == before->level ? munchkin_step_fault(before, after, eaten)
                                                   : NULL;
}

static const char *watch_slot(struct run *run, size_t slot) {
    const struct rig *rig = run->rigs;
    const struct snapshot *before = (const void *)(run->before + slot * rig->snapshot_bytes);
    const struct snapshot *after = (const void *)(rig->snapshots + slot * rig->snapshot_bytes);
    const bool ended = rig->outcome.terminated[slot] || rig->outcome.truncated[slot];
    const bool was_reset = before->slot.episode != EPISODE_RUNNING ||
                           (ended && rig->options.autoreset == PACENV_AUTORESET_SAME_STEP);
    if (!was_reset &&
        memcmp(after, run->stateless + slot * rig->snapshot_bytes, rig->snapshot_bytes) != 0)
        return "the stateless step differs";

    const uint32_t then = NUMBER(before->slot.game_frames), now = NUMBER(after->slot.game_frames);
    const uint32_t frames = now > then ? now - then : 0;
    run->counts->steps++;
    run->counts->frames += frames;
    run->counts->frames_on_every_set += all_sets()[run->rig_count] ? 0 : frames;
    run->counts->episodes += ended;
    run->counts->configured_frames += after->header.version == SNAPSHOT_WITH_MINDS ? frames : 0;
    const void *old = before->records, *new = after->records;
    const int eaten = (int)rig->outcome.rewards[slot];
    return run->trial.munchkin ? watch_munchkin(run, old, new, frames, eaten)
                               : watch_arcade(run, old, new, frames, eaten);
}

static const char *report(struct run *run, const char *fault, const char *where, size_t index) {
    (void)snprintf(run->message, sizeof run->message, "%s (step %d, %s %zu)", fault, run->step,
                   where, index);
    return run->message;
}

// Takes the same step from the snapshots. Loading them checks the invariants of their game.
static const char *step_statelessly(struct run *run) {
    static pacenv_error error;
    const struct rig *rig = run->rigs;
    const struct state_pipeline step = {
        .count = rig->options.count,
        .states = {run->before, rig->snapshot_bytes, rig->snapshot_bytes},
        .actions = rig->actions,
        .outcome = &rig->outcome,
        .snapshots_out = run->stateless,
    };
    return batch_map_states(rig->batch, &step, &error) ? error.message : NULL;
}

static const char *take_watched_step(struct run *run, size_t row) {
    struct rig *rig = run->rigs;
    const size_t count = rig->options.count, sticks = count * (size_t)rig->world->players;
    memcpy(run->before, rig->snapshots, count * rig->snapshot_bytes);
    choose_actions(rig, &run->random);
    const char *refusal = step_statelessly(run);
    if (refusal)
        return report(run, refusal, "instruction set", 0);
    step_rig(rig);
    clone_rig(rig);
    run->step++;
    memcpy(run->actions + row * sticks, rig->actions, sticks);
    memcpy(run->rewards + row * count, rig->outcome.rewards, count * sizeof(double));

    for (size_t slot = 0; slot < count; slot++) {
        const void *seen = rig->output.observations + slot * rig->observation_bytes;
        const char *fault = features_fault(seen, rig->observation_bytes / sizeof(float));
        if (!fault)
            fault = watch_slot(run, slot);
        if (fault)
            return report(run, fault, "slot", slot);
    }
    return NULL;
}

// --- Following on the other instruction sets ---

static const char *follow(struct run *run, struct rig *rig, bool with_pictures) {
    const size_t count = rig->options.count;
    batch_rollout(
        rig->batch, run->actions, ROLLOUT_STEPS,
        &(pacenv_outcome){run->rolled_rewards, run->rolled_terminated, run->rolled_truncated});
    for (size_t i = 0; i < ROLLOUT_STEPS * count; i++)
        if (run->rewards[i] != run->rolled_rewards[i])
            return "the rewards differ";
    if (!same_snapshots(run->rigs, rig))
        return "the snapshots differ";
    for (pacenv_view view = 0; view < PACENV_VIEW_COUNT; view++) {
        const bool cheap = view == PACENV_VIEW_FEATURES || view == PACENV_VIEW_MASKS ||
                           view == PACENV_VIEW_INSPECTION;
        if (has_view(rig->world, view) && (cheap || with_pictures) &&
            !same_view(run->rigs, rig, view, cheap ? count : DRAWN_GAMES))
            return "a view differs";
    }
    return NULL;
}

static void reset_ended_slots(struct run *run) {
    bool ended[MAX_GAMES];
    const struct rig *first = run->rigs;
    for (size_t slot = 0; slot < first->options.count; slot++) {
        const struct snapshot *now =
            (const void *)(first->snapshots + slot * first->snapshot_bytes);
        ended[slot] = now->slot.episode != EPISODE_RUNNING;
    }
    for (struct rig *rig = run->rigs; rig < run->rigs + run->rig_count; rig++)
        batch_reset(rig->batch, &(pacenv_reset){.chosen = ended}, &rig->output);
}

static void configure_some_slots(struct run *run) {
    const struct rig *first = run->rigs;
    for (size_t slot = 0; slot < first->options.count; slot++) {
        if (roll(&run->random, 32))
            continue;
        struct game_setup *setup = batch_next_setup(first->batch, slot);
        redraw_setup(setup, &run->trial, first->world, &run->random);
        for (int i = 1; i < run->rig_count; i++)
            *batch_next_setup(run->rigs[i].batch, slot) = *setup;
    }
}

static const char *play_stretch(struct run *run, bool with_pictures) {
    struct rig *first = run->rigs;
    const size_t count = first->options.count;
    if (run->trial.configures)
        configure_some_slots(run);
    clone_rig(first);
    const char *fault = NULL;
    for (size_t row = 0; row < ROLLOUT_STEPS && !fault; row++)
        fault = take_watched_step(run, row);
    for (int i = 1; i < run->rig_count && !fault; i++) {
        const char *difference = follow(run, &run->rigs[i], with_pictures);
        fault = difference ? report(run, difference, "instruction set", (size_t)i) : NULL;
    }
    uint8_t *masks = view_rig(first, PACENV_VIEW_MASKS, count);
    if (!fault)
        fault = masks_fault(masks, count * (size_t)first->world->players);
    free(masks);
    if (first->options.autoreset == PACENV_AUTORESET_DISABLED)
        reset_ended_slots(run);
    return fault;
}

const char *soak_trial(uint64_t seed, int steps, struct soak_counts *counts) {
    static struct run run;
    memset(&run, 0, sizeof run);
    run.counts = counts;
    // Neighbouring seeds are scattered, or their first rolls would be alike.
    run.random = (seed ^ seed << 29) * 0xBF58476D1CE4E5B9;
    draw_trial(&run.trial, &run.random);
    const int most_sets = seed % 4 ? 2 : MAX_INSTRUCTION_SETS;
    for (; all_sets()[run.rig_count] && run.rig_count < most_sets; run.rig_count++)
        run.rigs[run.rig_count] = make_trial_rig(&run.trial, all_sets()[run.rig_count]);
    run.before = allocate(run.trial.options.count * run.rigs->snapshot_bytes);
    run.stateless = allocate(run.trial.options.count * run.rigs->snapshot_bytes);

    const char *fault = NULL;
    for (int stretch = 0; run.step < steps && !fault; stretch++)
        fault = play_stretch(&run, stretch % 10 == 1);
    counts->trials++;
    for (int i = 0; i < run.rig_count; i++)
        destroy_rig(&run.rigs[i]);
    free(run.before);
    free(run.stateless);
    return fault;
}
