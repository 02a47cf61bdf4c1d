// Between a block and its slots' snapshots.
#pragma once

#include "batch/slots.h"
#include "lanes/transpose.h"

// Writes the block's rows of `snapshots`.
static void store_snapshots(const struct block_context *context, uint8_t *snapshots) {
    const struct world *world = context->world;
    const int stack = context->options->stack;
    const size_t stride = snapshot_bytes(world, stack);
    uint8_t *rows = snapshots + context->first * stride;

    const struct snapshot_header usual = context->batch->header;
    FOR_EACH_LANE (lane, context->lanes)
        ((struct snapshot *)(rows + lane * stride))->header = usual;
    FOR_EACH_LANE (lane, context->lanes & context->slots->own_minds)
        ((struct snapshot *)(rows + lane * stride))->header =
            snapshot_header(world, stack, setups_now(context)[lane].minds);
    planes_to_rows(context->slots, sizeof(struct slot_record), context->lanes,
                   rows + offsetof(struct snapshot, slot), stride);
    for (int steps_ago = 0; steps_ago < stack; steps_ago++)
        world->ops->view(world, games_at(context, steps_ago), context->lanes, PACENV_VIEW_STATE,
                         rows + snapshot_bytes(world, steps_ago), stride);
}

// Finds each game's minds, and gives the lanes whose header is sound.
static inline lane_set read_headers(const struct block_context *context, lane_set lanes,
                                    pacenv_states rows, int stack, const char **faults) {
    const struct world *world = context->world;
    const struct snapshot_header usual = context->batch->header;
    struct game_setup *setups = setups_now(context);
    FOR_EACH_LANE (lane, lanes) {
        const uint8_t *row = rows.rows + lane * rows.stride;
        setups[lane].minds = world->minds;
        if (stack == context->options->stack && memcmp(row, &usual, sizeof usual) == 0)
            continue;
        context->slots->own_minds |= only_lane(lane);
        faults[lane] = snapshot_read_header(world, row, rows.row_bytes, stack, &setups[lane].minds);
        lanes ^= faults[lane] ? only_lane(lane) : 0;
    }
    return lanes;
}

// Loads row `lane` into each of `lanes`, and gives those that were not refused. The others have
// their reason in `faults`. A snapshot with a shorter stack repeats its oldest state.
static lane_set load_snapshots(const struct block_context *context, lane_set lanes,
                               pacenv_states rows, const char *faults[LANES]) {
    const struct world *world = context->world;
    struct slots *slots = context->slots;
    const int stack = snapshot_stack(world, rows.row_bytes);
    lanes = read_headers(context, lanes, rows, stack, faults);
    if (!lanes)
        return 0;

    rows_to_planes(slots, sizeof(struct slot_record), lanes,
                   rows.rows + offsetof(struct snapshot, slot), rows.stride);
    const mask in_range = lt(slots->held, PACENV_ACTION_COUNT) &
                          le(slots->episode, EPISODE_GAME_ENDED) &
                          number_nonzero(DIGITS(slots->sticky_random));
    FOR_EACH_LANE (lane, lanes & ~lanes_of(in_range))
        faults[lane] = "a field is out of range";
    lanes &= lanes_of(in_range);

    // The present state comes last, so that the setups are left with its maze.
    for (int steps_ago = context->options->stack - 1; steps_ago >= 0 && lanes; steps_ago--) {
        const size_t offset = snapshot_bytes(world, steps_ago < stack ? steps_ago : stack - 1);
        lanes &= ~world->ops->load(world, games_at(context, steps_ago), lanes, rows.rows + offset,
                                   rows.stride, setups_now(context), faults);
    }
    update_status(context, context->lanes);
    // A game that is over has ended its episode, whatever an edited snapshot says.
    set(slots->episode, mask_of(lanes & slots->status.over), EPISODE_GAME_ENDED);
    return lanes;
}
