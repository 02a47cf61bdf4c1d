// One step of a block: frame skip, sticky actions, rewards, and the ends of episodes.
#pragma once

#include "batch/episodes.h"

// Counts up a four-byte number, and gives the lanes in which it has reached a limit other than 0.
static inline mask count_to(bytes number[4], mask where, uint32_t limit) {
    number_increment(number, 4, where);
    return limit ? where & number_exceeds(number, 4, limit - 1) : NO_LANES;
}

// Each frame, the action of the frame before may stick.
static inline bytes hold_stick(const struct desk *desk, mask playing, bytes action) {
    struct slots *slots = desk->slots;
    if (desk->batch->sticky_threshold) {
        number_xorshift(slots->sticky_random, playing);
        playing &= number_exceeds(DIGITS(slots->sticky_random), desk->batch->sticky_threshold);
    }
    return set(slots->held, playing, action);
}

static inline void read_actions(const struct desk *desk, const uint8_t *actions,
                                struct game_controls *controls) {
    const int players = desk->world->players;
    actions += desk->first * (size_t)players;
    if (players == 1 && desk->count == LANES) {
        memcpy(controls->stick[0], actions, LANES);
        return;
    }
    for (int player = 0; player < players; player++) {
        store_bytes(controls->stick[player], splat(PACENV_ACTION_NONE));
        for (int lane = 0; lane < desk->count; lane++)
            controls->stick[player][lane] = actions[lane * players + player];
    }
}

struct endings {
    mask terminated, truncated;
};

// A game stops early when its round ends or its time is up.
static inline struct endings play_frames(const struct desk *desk, lane_set lanes,
                                         const uint8_t *actions, struct game_events *events) {
    const struct world *world = desk->world;
    const struct batch_options *options = desk->options;
    struct slots *slots = desk->slots;
    void *block = games(desk);
    struct game_controls controls;
    read_actions(desk, actions, &controls);
    const bytes action = load_bytes(controls.stick[0]);

    lane_set playing = lanes, round_over = 0;
    mask out_of_time = NO_LANES;
    for (int frame = 0; frame < options->frameskip && playing; frame++) {
        const mask where = mask_of(playing);
        store_bytes(controls.stick[0], hold_stick(desk, where, action));
        out_of_time |= count_to(slots->game_frames, where, options->max_frames);
        const lane_set stopped = lanes_of(out_of_time);
        round_over |= world->ops->frame(world, block, playing, &controls, events);
        playing &= ~(round_over | stopped);
    }
    out_of_time |= count_to(slots->episode_steps, mask_of(lanes), options->max_steps);

    struct round_ends ends = {0};
    if (round_over)
        ends = world->ops->next_round(world, block, round_over, events);
    const mask life_ended = mask_of(options->episodic_life ? ends.life_lost : 0);
    set(slots->episode, life_ended, EPISODE_LIFE_ENDED);
    set(slots->episode, mask_of(ends.game_over) | out_of_time, EPISODE_GAME_ENDED);
    return (struct endings){life_ended | mask_of(ends.game_over), out_of_time};
}

static inline void write_rewards(const struct desk *desk, lane_set played, const int32_t *before,
                                 const struct game_events *events, double *restrict out) {
    const struct rewards *rewards = &desk->options->rewards;
    const int count = desk->count;
    const int32_t *after = desk->slots->status.score;
    for (int lane = 0; lane < count; lane++)
        out[lane] = rewards->per_step + rewards->per_point * (after[lane] - before[lane]);
    for (int event = 0; event < PACENV_MAX_EVENTS; event++)
        if (rewards->per_event[event] != 0)
            for (int lane = 0; lane < count; lane++)
                out[lane] += rewards->per_event[event] * events->count[event][lane];
    if (rewards->clipped)
        for (int lane = 0; lane < count; lane++)
            out[lane] = (out[lane] > 0) - (out[lane] < 0);
    FOR_EACH_LANE (lane, desk->lanes & ~played)
        out[lane] = 0;
}

static inline void write_flags(const struct desk *desk, mask where, bool *out) {
    const bytes flags = pick(where, 1, 0);
    if (desk->count == LANES)
        store_bytes(out, flags);
    else
        memcpy(out, &flags, (size_t)desk->count);
}

// Plays row `row` of the actions into that row of the outcome. `final` may be NULL.
static void take_step(const struct desk *desk, const struct job *job, size_t row,
                      const struct sight *final) {
    const size_t row_start = row * job->count, first = row_start + desk->first;
    const lane_set waiting = ended_episodes(desk->slots), playing = desk->lanes & ~waiting;
    push_history(desk);

    alignas(LANES) int32_t scores_before[LANES];
    memcpy(scores_before, desk->slots->status.score, sizeof scores_before);
    struct game_events events;
    for (int event = 0; event < PACENV_MAX_EVENTS; event++)
        store_bytes(events.count[event], splat(0));
    const uint8_t *actions = job->actions + row_start * (size_t)desk->world->players;
    const struct endings endings = play_frames(desk, playing, actions, &events);
    note_status(desk);
    write_rewards(desk, playing, scores_before, &events, job->outcome->rewards + first);
    write_flags(desk, endings.terminated, job->outcome->terminated + first);
    write_flags(desk, endings.truncated, job->outcome->truncated + first);

    // With PACENV_AUTORESET_SAME_STEP, only a snapshot from another mode leaves a slot waiting.
    const lane_set ended = lanes_of(endings.terminated | endings.truncated);
    if (desk->options->autoreset != PACENV_AUTORESET_DISABLED && waiting)
        start_episodes(desk, waiting, 0, NULL);
    if (desk->options->autoreset == PACENV_AUTORESET_SAME_STEP && ended) {
        if (final)
            show(desk, ended, final);
        start_episodes(desk, ended, 0, NULL);
    }
}
