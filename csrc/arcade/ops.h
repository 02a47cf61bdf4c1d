// The arcade game as the batch layer sees it: the rules, and the ways in and out of a block.
#pragma once

#include "arcade/features.h"
#include "arcade/frame.h"
#include "arcade/starting.h"

static void arcade_status(const void *block, lane_set lanes, struct game_status *restrict status) {
    (void)lanes;
    const struct block *game = block;
    const bytes low = game->score[0], middle = game->score[1], high = game->score[2];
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
        memcpy(record->maze_digest, &world->mazes[game->maze[lane]].digest, MAZE_DIGEST_BYTES);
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
        game->maze[lane] = (uint16_t)arcade_find_maze(world, record->maze_digest);
        memcpy(game->uneaten[lane], record->uneaten, sizeof record->uneaten);
        spread_constants(game, maze_of(world, game, lane), lane);
    }
    refresh_caches(game, world, mask_of(lanes));
}

// A released stick always leads somewhere: onward, or nowhere if that is the plan.
static void write_masks(const struct block *game, lane_set lanes, uint8_t *out, size_t stride) {
    FOR_EACH_LANE (lane, lanes) {
        uint8_t *allowed = out + lane * stride;
        allowed[ACTION_NONE] = 1;
        for (int action = ACTION_UP; action < ACTION_COUNT; action++)
            allowed[action] = game->kinds.pacman[lane] >> action_direction[action] & 1;
    }
}

static void write_inspections(const struct block *game, const struct arcade_world *world,
                              lane_set lanes, const struct record *records, uint8_t *out,
                              size_t stride) {
    const struct target pivot = before_pacman(game, INKY_LEAD);
    struct target targets[GHOST_COUNT];
    for (int name = BLINKY; name < GHOST_COUNT; name++) {
        const struct ghost *ghost = &game->ghosts[name];
        targets[name] = hunting_target(game, name);
        set(targets[name].aim, ~is_roaming(ghost) | nonzero(ghost->blue), AIM_NONE);
        aim_at_door(&targets[name], eq(ghost->phase, EYES), game);
    }
    FOR_EACH_LANE (lane, lanes) {
        struct inspection *seen = (struct inspection *)(out + lane * stride);
        arcade_inspect(maze_of(world, game, lane), &records[lane], seen);
        seen->maze = game->maze[lane];
        seen->inky_pivot[0] = SCREEN_COL((int8_t)pivot.col[lane]);
        seen->inky_pivot[1] = SCREEN_ROW((int8_t)pivot.row[lane]);
        for (int name = BLINKY; name < GHOST_COUNT; name++) {
            seen->ghost_aim[name] = targets[name].aim[lane];
            seen->ghost_target[name][0] = SCREEN_COL((int8_t)targets[name].col[lane]);
            seen->ghost_target[name][1] = SCREEN_ROW((int8_t)targets[name].row[lane]);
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
        draw(world->mazes[game->maze[lane]].scenery, &records[lane], out + lane * stride);
}

static void arcade_view(const struct world *world, void *block, lane_set lanes, enum view view,
                        uint8_t *out, size_t stride) {
    if (view == VIEW_FEATURES)
        write_features(block, arcade_world(world), lanes, out, stride);
    else if (view == VIEW_STATE)
        write_records(block, arcade_world(world), lanes, out, stride);
    else if (view == VIEW_MASKS)
        write_masks(block, lanes, out, stride);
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
