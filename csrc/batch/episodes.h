// How episodes and games begin, and where their luck comes from.
#pragma once

#include "batch/slots.h"
#include "lanes/transpose.h"

// SplitMix64, whose streams from neighbouring seeds are unrelated.
static inline uint64_t split_mix(uint64_t *stream) {
    uint64_t z = *stream += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return z ^ z >> 31;
}

// 1 to 2^32 - 1.
static inline uint32_t draw_nonzero(uint64_t *stream) {
    return (uint32_t)(split_mix(stream) % UINT32_MAX) + 1;
}

// The luck of games, by lane.
struct luck {
    uint32_t rules[LANES], idle[LANES];
};

// Starts the slots' streams at `seeds`. A game always takes three draws, so that no option changes
// what the others get.
static inline void draw_luck(struct slots *slots, lane_set lanes, const uint64_t *seeds,
                             struct luck *luck) {
    uint32_t sticky[LANES], seed_halves[2][LANES];
    FOR_EACH_LANE (lane, lanes) {
        uint64_t stream = seeds[lane];
        luck->rules[lane] = draw_nonzero(&stream);
        sticky[lane] = draw_nonzero(&stream);
        luck->idle[lane] = draw_nonzero(&stream);
        seed_halves[0][lane] = (uint32_t)stream;
        seed_halves[1][lane] = (uint32_t)(stream >> 32);
    }
    words_to_planes(slots->sticky_random, lanes, sticky);
    words_to_planes(slots->seed, lanes, seed_halves[0]);
    words_to_planes(slots->seed + 4, lanes, seed_halves[1]);
}

// From a stream beside the slot's own, so that it uses up none of that one's draws.
static int32_t draw_maze(const struct batch *batch, uint64_t stream) {
    stream = ~stream;
    const double share = (double)(split_mix(&stream) >> 11) * 0x1p-53;
    const double *thresholds = batch->maze_thresholds;
    int32_t low = 0, high = batch->world->maze_count - 1;
    if (!thresholds)
        return (int32_t)(share * batch->world->maze_count);
    for (const double point = share * thresholds[high]; low < high;) {
        const int32_t middle = (low + high) / 2;
        if (thresholds[middle] > point)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

// Gives running games the luck that new games would draw from these seeds, by lane.
static void reseed_games(const struct block_context *context, lane_set lanes,
                         const uint64_t *seeds) {
    struct luck luck;
    draw_luck(context->slots, lanes, seeds, &luck);
    context->world->ops->reseed(games(context), lanes, luck.rules);
}

// Lets new games run with the stick released. One whose round ends meanwhile starts again and idles
// half as long, so that every episode begins in its game's first round.
static void idle(const struct block_context *context, lane_set lanes, const uint32_t *random_states,
                 uint32_t *frames) {
    const struct game_ops *ops = context->world->ops;
    static const struct game_controls released;
    struct game_events ignored = {0};
    while (lanes) {
        lane_set ended = 0;
        for (uint32_t frame = 0; lanes; frame++) {
            FOR_EACH_LANE (lane, lanes)
                lanes ^= frames[lane] == frame ? only_lane(lane) : 0;
            ended |= ops->frame(context->world, games(context), lanes, &released, &ignored);
            lanes &= ~ended;
        }
        FOR_EACH_LANE (lane, ended)
            frames[lane] /= 2;
        ops->start(context->world, games(context), ended, setups_now(context), random_states);
        lanes = ended;
    }
}

// `request`, unless it is NULL, has what a reset changes for these games only.
static void start_games(const struct block_context *context, lane_set lanes,
                        const pacenv_reset *request) {
    struct slots *slots = context->slots;
    struct game_setup *setups = setups_now(context);
    const struct game_setup *next = setups_next(context);
    uint64_t streams[LANES] = {0};
    FOR_EACH_LANE (lane, lanes)
        streams[lane] = number_at_lane(DIGITS(slots->seed), lane);
    struct luck luck;
    draw_luck(slots, lanes, streams, &luck);
    FOR_EACH_LANE (lane, lanes) {
        setups[lane] = next[lane];
        slots->own_minds |= (lane_set)!same_minds(&next[lane].minds, &context->world->minds)
                            << lane;
        if (request)
            change_setup(&setups[lane], &request->start, context->first + lane);
        if (request && request->rng.data)
            luck.rules[lane] = (uint32_t)*number_for(request->rng, context->first + lane);
        if (setups[lane].maze == DRAWN_MAZE)
            setups[lane].maze = draw_maze(context->batch, streams[lane]);
    }
    set(slots->held, mask_of(lanes), PACENV_ACTION_NONE);
    number_set(DIGITS(slots->game_frames), mask_of(lanes), 0);
    context->world->ops->start(context->world, games(context), lanes, setups, luck.rules);
    FOR_EACH_LANE (lane, context->options->noop_max ? lanes : 0)
        luck.idle[lane] %= (uint32_t)context->options->noop_max + 1;
    if (context->options->noop_max)
        idle(context, lanes, luck.rules, luck.idle);
}

// The present states become the first of their episodes.
static void begin_episodes(const struct block_context *context, lane_set lanes) {
    set(context->slots->episode, mask_of(lanes), EPISODE_RUNNING);
    update_status(context, context->lanes);
    erase_history(context, lanes);
}

// A game goes on if only a life has ended and it has frames left, unless it is among `anew`.
static void start_episodes(const struct block_context *context, lane_set lanes, lane_set anew,
                           const pacenv_reset *request) {
    struct slots *slots = context->slots;
    anew |= lanes_of(ne(slots->episode, EPISODE_LIFE_ENDED) | out_of_frames(context));
    if (lanes & anew)
        start_games(context, lanes & anew, request);
    number_set(DIGITS(slots->episode_steps), mask_of(lanes), 0);
    begin_episodes(context, lanes);
}

static void reset_slots(const struct block_context *context, const pacenv_reset *request) {
    lane_set chosen = 0, anew = 0;
    FOR_EACH_LANE (lane, context->lanes) {
        const size_t slot = context->first + lane;
        if (request->chosen && !request->chosen[slot])
            continue;
        chosen |= only_lane(lane);
        if (request->seeds && (!request->seeded || request->seeded[slot])) {
            number_set_lane(DIGITS(context->slots->seed), lane, request->seeds[slot]);
            anew |= only_lane(lane);
        }
    }
    context->slots->seeds_chosen |= anew;
    const pacenv_start *start = &request->start;
    if (request->rng.data || start->maze.data || start->start_level.data || start->lives.data)
        anew = chosen;
    if (chosen)
        start_episodes(context, chosen, anew, request);
}
