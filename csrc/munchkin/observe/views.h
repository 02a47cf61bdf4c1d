// Every view of a block.
#pragma once

#include "munchkin/observe/features.h"
#include "munchkin/observe/inspection.h"
#include "munchkin/observe/pictures.h"

static inline void write_mask(unsigned ways, uint8_t allowed[PACENV_ACTION_COUNT]) {
    for (int action = 0; action < PACENV_ACTION_COUNT; action++)
        allowed[action] = action == PACENV_ACTION_NONE || ways >> action_direction[action] & 1;
}

static void view_records(const struct world *world, const struct munchkin_block *game,
                         lane_set lanes, pacenv_view view, uint8_t *out, size_t stride) {
    struct munchkin records[LANES];
    write_records(game, lanes, records, sizeof *records);
    FOR_EACH_LANE (lane, lanes) {
        void *own = out + lane * stride;
        if (view == PACENV_VIEW_GRID)
            munchkin_draw_grid(&records[lane], own);
        else if (view == PACENV_VIEW_RGB)
            munchkin_draw_rgb(&records[lane], own);
        else if (view == PACENV_VIEW_GRAYSCALE)
            munchkin_draw_grayscale(&records[lane], own);
        else if (view == PACENV_VIEW_INSPECTION)
            munchkin_inspect(munchkin_world(world), &records[lane], own);
    }
}

static void munchkin_view(const struct world *world, void *block, lane_set lanes, pacenv_view view,
                          uint8_t *out, size_t stride) {
    if (view == PACENV_VIEW_FEATURES) {
        write_features(block, lanes, out, stride);
    } else if (view == PACENV_VIEW_STATE) {
        write_records(block, lanes, out, stride);
    } else if (view == PACENV_VIEW_MASKS) {
        const bytes ways = visible_ways(block, lanes);
        FOR_EACH_LANE (lane, lanes)
            write_mask(at(ways, lane), out + lane * stride);
    } else {
        view_records(world, block, lanes, view, out, stride);
    }
}
