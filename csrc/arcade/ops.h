// The arcade game as the batch layer sees it: the rules, and the ways in and out of a block.
#pragma once

#include "arcade/features.h"
#include "arcade/frame.h"
#include "arcade/intentions.h"
#include "arcade/starting.h"

static void arcade_status(const void *block, lane_set lanes, struct game_status *restrict status) {
    (void)lanes;
    const struct block *game = block;
    const uint8_t *low = &at(game->score[0], 0), *middle = low + LANES, *high = middle + LANES;
    for (int lane = 0; lane < LANES; lane++)
        status->score[lane] = low[lane] | middle[lane] << 8 | high[lane] << 16;
    store_bytes(status->lives, game->lives);
    store_bytes(status->level, game->level);
}

static void write_records(const struct block *game, const struct arcade_world *world,
                          lane_set lanes, uint8_t *out, size_t stride) {
    planes_to_rows(game, RECORD_PLANES, lanes, out, stride);
    FOR_EACH_LANE (lane, lanes) {
        struct record *record = (struct record *)(out + lane * stride);
        memcpy(record->maze_digest, &world->mazes[game->maze_index[lane]].digest,
               MAZE_DIGEST_BYTES);
        memcpy(record->uneaten, game->uneaten[lane], sizeof record->uneaten);
    }
}

static void arcade_load(const struct world *base, void *block, lane_set lanes,
                        const uint8_t *records, size_t stride) {
    const struct arcade_world *world = arcade_world(base);
    struct block *game = block;
    rows_to_planes(game, RECORD_PLANES, lanes, records, stride);
    FOR_EACH_LANE (lane, lanes) {
        const struct record *record = (const struct record *)(records + lane * stride);
        choose_maze(game, world, lane, arcade_find_maze(world, record->maze_digest));
        memcpy(game->uneaten[lane], record->uneaten, sizeof record->uneaten);
        spread_constants(game, game->maze[lane], lane);
    }
    refresh_caches(game, world, mask_of(lanes));
}

// A released stick always leads somewhere: onward, or nowhere if that is the plan.
static void write_masks(const struct block *game, const struct arcade_world *world, lane_set lanes,
                        uint8_t *out, size_t stride) {
    for (int player = 0; player < world->base.players; player++) {
        const int name = world->player_ghosts[player];
        const struct ghost *ghost = &game->ghosts[name];
        const bytes turns = onward_exits(game->kinds.ahead[name], ghost->direction);
        const bytes exits = player ? pick(is_roaming(ghost), turns, 0) : game->kinds.pacman;
        FOR_EACH_LANE (lane, lanes) {
            uint8_t *allowed = out + lane * stride + player * ACTION_COUNT;
            allowed[ACTION_NONE] = 1;
            for (int action = ACTION_UP; action < ACTION_COUNT; action++)
                allowed[action] = at(exits, lane) >> action_direction[action] & 1;
        }
    }
}

static void write_from_records(const struct block *game, const struct arcade_world *world,
                               lane_set lanes, enum view view, uint8_t *out, size_t stride) {
    struct record records[LANES];
    write_records(game, world, lanes, (uint8_t *)records, sizeof *records);
    if (view == VIEW_INSPECTION) {
        write_inspections(game, world, lanes, records, out, stride);
        return;
    }
    void (*draw)(const struct scenery *, const struct record *, uint8_t *) =
        view == VIEW_GRID  ? arcade_draw_grid
        : view == VIEW_RGB ? arcade_draw_rgb
                           : arcade_draw_grayscale;
    FOR_EACH_LANE (lane, lanes)
        draw(world->mazes[game->maze_index[lane]].scenery, &records[lane], out + lane * stride);
}

static void arcade_view(const struct world *world, void *block, lane_set lanes, enum view view,
                        uint8_t *out, size_t stride) {
    if (view == VIEW_FEATURES)
        write_features(block, lanes, out, stride);
    else if (view == VIEW_STATE)
        write_records(block, arcade_world(world), lanes, out, stride);
    else if (view == VIEW_MASKS)
        write_masks(block, arcade_world(world), lanes, out, stride);
    else if (view == VIEW_OVERLAY)
        write_intentions(block, arcade_world(world), lanes, out, stride);
    else
        write_from_records(block, arcade_world(world), lanes, view, out, stride);
}

static const struct game_ops arcade_ops = {
    .game_bytes = sizeof(struct block) / LANES,
    .start = arcade_start,
    .frame = arcade_frame,
    .next_round = arcade_next_round,
    .status = arcade_status,
    .view = arcade_view,
    .check = arcade_check_record,
    .load = arcade_load,
};
