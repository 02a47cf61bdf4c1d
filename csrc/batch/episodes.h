// How episodes and games begin.
#pragma once

#include "batch/slots.h"

static inline void seed_slot(struct slots *slots, lane_set lane, uint64_t seed) {
    number_set_lane(DIGITS(slots->seed), lane, seed);
}

// SplitMix64, whose streams from neighbouring seeds are unrelated. It gives 1 to 2^32 - 1.
static uint32_t draw_from_seed(uint64_t *seed) {
    uint64_t z = *seed += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return (uint32_t)((z ^ z >> 31) % UINT32_MAX) + 1;
}

// Lets new games run with the stick released. One whose round ends meanwhile starts again and idles
// half as long, so that every episode begins in its game's first round.
static void idle(const struct desk *desk, lane_set lanes, const uint32_t *random_states,
                 uint32_t *frames) {
    const struct game_ops *ops = desk->world->ops;
    static const struct game_controls released;
    struct game_events ignored = {0};
    while (lanes) {
        lane_set ended = 0;
        for (uint32_t frame = 0; lanes; frame++) {
            FOR_EACH_LANE (lane, lanes)
                lanes ^= frames[lane] == frame ? only_lane(lane) : 0;
            ended |= ops->frame(desk->world, games(desk), lanes, &released, &ignored);
            lanes &= ~ended;
        }
        FOR_EACH_LANE (lane, ended)
            frames[lane] /= 2;
        ops->start(desk->world, games(desk), ended, desk->slots->setups, random_states);
        lanes = ended;
    }
}

// `given_states`, if not NULL, replace the rules' random states, by lane.
static void start_games(const struct desk *desk, lane_set lanes, const uint32_t *given_states) {
    struct slots *slots = desk->slots;
    uint32_t random_states[LANES], idle_frames[LANES];
    FOR_EACH_LANE (lane, lanes) {
        // Always three draws, so that no option changes what the others get.
        uint64_t seed = number_at_lane(DIGITS(slots->seed), lane);
        random_states[lane] = draw_from_seed(&seed);
        number_set_lane(DIGITS(slots->sticky_random), lane, draw_from_seed(&seed));
        idle_frames[lane] = draw_from_seed(&seed) % (uint32_t)(desk->options->noop_max + 1);
        seed_slot(slots, lane, seed);
        if (given_states)
            random_states[lane] = given_states[lane];
    }
    set(slots->held, mask_of(lanes), PACENV_ACTION_NONE);
    number_set(DIGITS(slots->game_frames), mask_of(lanes), 0);
    desk->world->ops->start(desk->world, games(desk), lanes, slots->setups, random_states);
    if (desk->options->noop_max)
        idle(desk, lanes, random_states, idle_frames);
}

// A game goes on if only a life has ended, unless it is among `anew`.
static void start_episodes(const struct desk *desk, lane_set lanes, lane_set anew,
                           const uint32_t *given_states) {
    struct slots *slots = desk->slots;
    anew = lanes & (anew | lanes_of(ne(slots->episode, EPISODE_LIFE_ENDED)));
    if (anew)
        start_games(desk, anew, given_states);
    set(slots->episode, mask_of(lanes), EPISODE_RUNNING);
    number_set(DIGITS(slots->episode_steps), mask_of(lanes), 0);
    note_status(desk);
    erase_history(desk, lanes);
}

static inline lane_set ended_episodes(const struct slots *slots) {
    return lanes_of(ne(slots->episode, EPISODE_RUNNING));
}
