// Writes a block's part of the caller's pacenv_output.
#pragma once

#include "batch/prefetch.h"
#include "batch/slots.h"

// What happened in a step.
struct step_report {
    struct game_events events;
    lane_set life_lost;
    lane_set terminated, truncated;
};

static inline void clear_report(struct step_report *report) {
    for (int event = 0; event < PACENV_MAX_EVENTS; event++)
        store_bytes(report->events.count[event], splat(0));
    report->life_lost = report->terminated = report->truncated = 0;
}

// A game that has just been reset has no events.
static inline void forget_events(struct step_report *report, lane_set lanes) {
    for (int event = 0; event < PACENV_MAX_EVENTS; event++)
        store_bytes(report->events.count[event],
                    pick(mask_of(lanes), 0, load_bytes(report->events.count[event])));
    report->life_lost &= ~lanes;
}

static inline void write_flags(const struct block_context *context, lane_set lanes, bool *out) {
    const bytes flags = pick(mask_of(lanes), 1, 0);
    if (context->count == LANES)
        store_bytes(out, flags);
    else
        memcpy(out, &flags, (size_t)context->count);
}

// Fills the block's part of an array, unless that is NULL, with an expression in `lane`. With a
// constant count, the compiler needs no code for a remainder.
#define WRITE_NUMBERS(context, array, value)                                                       \
    do {                                                                                           \
        int64_t *restrict out = array;                                                             \
        if (out && (context)->count == LANES)                                                      \
            for (size_t lane = 0, first = (context)->first; lane < LANES; lane++)                  \
                out[first + lane] = value;                                                         \
        else if (out)                                                                              \
            FOR_EACH_LANE (lane, (context)->lanes)                                                 \
                out[(context)->first + lane] = value;                                              \
    } while (0)

// Oldest first.
static inline void write_observations(const struct block_context *context, lane_set lanes,
                                      uint8_t *out) {
    const int stack = context->options->stack;
    const size_t size = context->batch->view_bytes, stride = size * (size_t)stack;
    if (!out)
        return;
    out += context->first * stride;

    enum { CACHED_BYTES = 6 << 20 };
    const struct world *world = context->world;
    const pacenv_view view = context->options->observation;
    const bool streams = view == PACENV_VIEW_FEATURES && world->ops->stream_features &&
                         context->options->count * stride > CACHED_BYTES;
    for (int i = 0; i < stack; i++, out += size) {
        void *block = games_at(context, stack - 1 - i);
        if (streams)
            world->ops->stream_features(world, block, lanes, out, stride);
        else
            world->ops->view(world, block, lanes, view, out, stride);
    }
}

// Asks for the memory that a step's numbers will be written to, so that it need not wait then.
static inline void prefetch_numbers(const struct block_context *context,
                                    const pacenv_outcome *outcome, const pacenv_output *output) {
    const void *arrays[] = {outcome->rewards, output->score, output->lives, output->level,
                            output->maze};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        for (int lane = 0; arrays[i] && lane < context->count; lane += LINE_BYTES / sizeof(int64_t))
            __builtin_prefetch((const int64_t *)arrays[i] + context->first + lane, 1);
}

static inline void write_events(const struct block_context *context,
                                const struct step_report *report, const pacenv_output *output) {
    const struct game_events *events = &report->events;
    for (int event = 0; event < PACENV_MAX_EVENTS; event++)
        WRITE_NUMBERS(context, output->events[event], events->count[event][lane]);
    WRITE_NUMBERS(context, output->killer, -1);
    if (output->death_tile)
        memset(output->death_tile + 2 * context->first, -1,
               2 * sizeof(int64_t) * (size_t)context->count);
    FOR_EACH_LANE (lane, report->life_lost) {
        const size_t game = context->first + lane;
        if (output->killer)
            output->killer[game] = (int64_t)events->killer[lane];
        if (output->death_tile) {
            output->death_tile[2 * game] = (int64_t)events->death_col[lane];
            output->death_tile[2 * game + 1] = (int64_t)events->death_row[lane];
        }
    }
}

// Writes the observations of `lanes`, and the numbers of all. Without a report, nothing happened.
static void write_output(const struct block_context *context, lane_set lanes,
                         const struct step_report *report, const pacenv_output *output) {
    static const struct step_report nothing;
    if (!output)
        return;
    write_observations(context, lanes, output->observations);

    const struct game_status *status = &context->slots->status;
    WRITE_NUMBERS(context, output->score, status->score[lane]);
    WRITE_NUMBERS(context, output->lives, status->lives[lane]);
    WRITE_NUMBERS(context, output->level, status->level[lane]);
    const struct game_setup *setups = setups_now(context);
    WRITE_NUMBERS(context, output->maze, setups[lane].maze);
    if (output->game_over)
        write_flags(context, status->over | lanes_of(out_of_frames(context)),
                    output->game_over + context->first);
    write_events(context, report ? report : &nothing, output);
}

static inline void write_view(const struct block_context *context, pacenv_view view, uint8_t *out) {
    const size_t size = view_bytes(context->world, view);
    context->world->ops->view(context->world, games(context), context->lanes, view,
                              out + context->first * size, size);
}
