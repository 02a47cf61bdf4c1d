// Writes each view of a block.
#pragma once

#include "arcade/observe/features.h"
#include "arcade/observe/overlay.h"
#include "arcade/observe/pictures.h"
#include "arcade/rules/transfer.h"

// A released stick always leads somewhere: onward, or nowhere if that is the plan.
static void write_masks(const struct block *game, const struct arcade_world *world, lane_set lanes,
                        uint8_t *out, size_t stride) {
    for (int player = 0; player < world->base.players; player++) {
        const int ghost_index = world->player_ghosts[player];
        const struct ghost *ghost = &game->ghosts[ghost_index];
        const bytes turns = onward_exits(game->kinds.ahead[ghost_index], ghost->direction);
        const bytes exits = player ? pick(is_roaming(ghost), turns, 0) : game->kinds.pacman;
        FOR_EACH_LANE (lane, lanes) {
            uint8_t *allowed = out + lane * stride + player * PACENV_ACTION_COUNT;
            allowed[PACENV_ACTION_NONE] = 1;
            for (int action = PACENV_ACTION_UP; action < PACENV_ACTION_COUNT; action++)
                allowed[action] = at(exits, lane) >> action_direction[action] & 1;
        }
    }
}

static void write_from_records(const struct block *game, const struct arcade_world *world,
                               lane_set lanes, pacenv_view view, uint8_t *out, size_t stride) {
    struct record records[LANES];
    write_records(game, world, lanes, (uint8_t *)records, sizeof *records);
    if (view == PACENV_VIEW_INSPECTION) {
        write_inspections(game, lanes, records, out, stride);
        return;
    }
    FOR_EACH_LANE (lane, lanes)
        arcade_draw(view, &observed_world(world)->sceneries[game->maze_index[lane]],
                    game->maze[lane], &records[lane], out + lane * stride);
}

static void arcade_view(const struct world *world, void *block, lane_set lanes, pacenv_view view,
                        uint8_t *out, size_t stride) {
    if (view == PACENV_VIEW_FEATURES)
        write_features(block, arcade_world(world), lanes, out, stride, false);
    else if (view == PACENV_VIEW_STATE)
        write_records(block, arcade_world(world), lanes, out, stride);
    else if (view == PACENV_VIEW_MASKS)
        write_masks(block, arcade_world(world), lanes, out, stride);
    else if (view == PACENV_VIEW_OVERLAY)
        write_overlays(block, arcade_world(world), lanes, out, stride);
    else
        write_from_records(block, arcade_world(world), lanes, view, out, stride);
}

static void arcade_stream_features(const struct world *world, void *block, lane_set lanes,
                                   uint8_t *out, size_t stride) {
    write_features(block, arcade_world(world), lanes, out, stride, true);
}

enum { ARCADE_GAME_BYTES = sizeof(struct observed_block) / LANES };
