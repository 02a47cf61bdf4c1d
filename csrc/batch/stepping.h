// One step of a block: frame skip, sticky actions, rewards, and the ends of episodes.
#pragma once

#include "batch/episodes.h"
#include "batch/outputs.h"
#include "batch/prefetch.h"

// Each frame, the action of the frame before may stick.
static inline bytes hold_stick(const struct block_context *context, mask playing, bytes action,
                               const bytes threshold[4]) {
    struct slots *slots = context->slots;
    if (context->batch->sticky_threshold) {
        number_xorshift(slots->sticky_random, playing);
        playing &= ~number_at_least(threshold, 4, slots->sticky_random);
    }
    return set(slots->held, playing, action);
}

static inline void read_actions(const struct block_context *context, const uint8_t *actions,
                                struct game_controls *controls) {
    const int players = context->world->players;
    actions += context->first * (size_t)players;
    if (players == 1 && context->count == LANES) {
        memcpy(controls->stick[0], actions, LANES);
        return;
    }
    for (int player = 0; player < players; player++) {
        store_bytes(controls->stick[player], splat(PACENV_ACTION_NONE));
        for (int lane = 0; lane < context->count; lane++)
            controls->stick[player][lane] = actions[lane * players + player];
    }
}

// A game stops early when its round ends or its time is up.
static inline void play_frames(const struct block_context *context, lane_set lanes,
                               struct game_controls *controls, struct step_report *report) {
    const struct world *world = context->world;
    const struct batch_options *options = context->options;
    struct slots *slots = context->slots;
    void *block = games(context);
    const bytes action = load_bytes(controls->stick[0]);

    bytes threshold[4] = {0}, frames_played = {0};
    number_set(DIGITS(threshold), ~NO_LANES, context->batch->sticky_threshold);
    const bool near_limit = any(out_of_frames_after(context, options->frameskip));

    lane_set playing = lanes, round_over = 0;
    mask where = mask_of(playing), no_frames_left = NO_LANES;
    for (int frame = 1; frame <= options->frameskip && playing; frame++) {
        store_bytes(controls->stick[0], hold_stick(context, where, action, threshold));
        add(frames_played, where, 1);
        lane_set stopped = 0;
        if (near_limit) {
            no_frames_left |= where & out_of_frames_after(context, frame);
            stopped = playing & lanes_of(no_frames_left);
        }
        controls->frames_to_follow = stopped ? 0 : (unsigned)(options->frameskip - frame);
        round_over |= world->ops->frame(world, block, playing, controls, &report->events);
        playing &= ~(round_over | stopped);
        where = mask_of(playing);
    }
    number_add(DIGITS(slots->game_frames), frames_played);
    number_increment(DIGITS(slots->episode_steps), mask_of(lanes));
    const mask truncated =
        no_frames_left | (mask_of(lanes) & has_reached(slots->episode_steps, options->max_steps));

    struct round_ends ends = {0};
    if (round_over)
        ends = world->ops->next_round(world, block, round_over, &report->events);
    const lane_set life_ended = options->episodic_life ? ends.life_lost : 0;
    report->life_lost = ends.life_lost;
    report->terminated = life_ended | ends.game_over;
    report->truncated = lanes_of(truncated);
    if (!(report->terminated | report->truncated))
        return;

    // A lost life comes before a limit: Gymnasium's TimeLimit does not end the game underneath it.
    set(slots->episode, truncated, EPISODE_GAME_ENDED);
    set(slots->episode, mask_of(life_ended), EPISODE_LIFE_ENDED);
    set(slots->episode, mask_of(ends.game_over), EPISODE_GAME_ENDED);
    if (world->replay_format_1)
        set(slots->episode, no_frames_left, EPISODE_GAME_ENDED);
}

static inline void write_rewards(const struct block_context *context, lane_set played,
                                 const int32_t *before, const struct game_events *events,
                                 double *restrict out) {
    const struct rewards *rewards = &context->options->rewards;
    const int count = context->count;
    const int32_t *after = context->slots->status.score;
    for (int lane = 0; lane < count; lane++)
        out[lane] = rewards->per_step + rewards->per_point * (after[lane] - before[lane]);
    for (int event = 0; event < PACENV_MAX_EVENTS; event++)
        if (rewards->per_event[event] != 0)
            for (int lane = 0; lane < count; lane++)
                out[lane] += rewards->per_event[event] * events->count[event][lane];
    if (rewards->clipped)
        for (int lane = 0; lane < count; lane++)
            out[lane] = (out[lane] > 0) - (out[lane] < 0);
    FOR_EACH_LANE (lane, context->lanes & ~played)
        out[lane] = 0;
}

// Steps the games in `lanes`, and writes the block's rewards. The others get 0.
static void play_step(const struct block_context *context, lane_set lanes,
                      struct game_controls *controls, double *rewards, struct step_report *report) {
    alignas(LANES) int32_t scores_before[LANES];
    memcpy(scores_before, context->slots->status.score, sizeof scores_before);
    clear_report(report);
    play_frames(context, lanes, controls, report);
    update_status(context, context->lanes);
    write_rewards(context, lanes, scores_before, &report->events, rewards);
}

// Plays row `row` of the job's actions into that row of its outcome, and resets what must be reset.
static void step_slots(const struct block_context *context, const struct job *job, size_t row,
                       struct prefetch *prefetch, struct step_report *report) {
    const pacenv_autoreset autoreset = context->options->autoreset;
    const size_t row_start = row * job->count, first = row_start + context->first;
    const lane_set waiting = ended_episodes(context->slots);
    push_history(context, autoreset == PACENV_AUTORESET_DISABLED ? waiting : 0);

    struct game_controls controls;
    controls.prefetch = prefetch->next ? prefetch : NULL;
    read_actions(context, job->actions + row_start * (size_t)context->world->players, &controls);
    play_step(context, context->lanes & ~waiting, &controls, job->outcome->rewards + first, report);
    while (has_portions(prefetch))
        prefetch_portion(prefetch);
    write_flags(context, report->terminated, job->outcome->terminated + first);
    write_flags(context, report->truncated, job->outcome->truncated + first);

    // With PACENV_AUTORESET_SAME_STEP, only a snapshot from another mode leaves a slot waiting.
    const lane_set ended = report->terminated | report->truncated;
    if (autoreset != PACENV_AUTORESET_DISABLED && waiting)
        start_episodes(context, waiting, 0, NULL);
    if (autoreset == PACENV_AUTORESET_SAME_STEP && ended) {
        write_output(context, ended, report, job->final);
        start_episodes(context, ended, 0, NULL);
        forget_events(report, ended);
    }
}
