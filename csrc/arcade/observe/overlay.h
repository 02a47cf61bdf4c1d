// The ghosts' targets and paths, for the inspection and the overlay. They come from the same
// code that the rules plan with.
#pragma once

#include "arcade/observe/inspection.h"
#include "arcade/rules/planning.h"

static inline struct target pick_target(mask where, struct target a, struct target b) {
    return (struct target){pick(where, a.col, b.col), pick(where, a.row, b.row),
                           pick(where, a.aim, b.aim)};
}

static struct target present_target(const struct block *game, lane_set lanes, int ghost_index) {
    const struct ghost *ghost = &game->ghosts[ghost_index];
    const bytes mind = game->minds[ghost_index];
    struct target target = before_pacman(game, 0);
    target = pick_target(eq(mind, PACENV_MIND_ARCADE), hunting_target(game, ghost_index), target);
    target = pick_target(eq(mind, PACENV_MIND_REMAKE), remake_target(game, ghost_index), target);
    FOR_EACH_LANE (lane, lanes & lanes_of(eq(mind, PACENV_MIND_MUNCHER))) {
        const struct junction junction = junction_of(game, ghost_index, lane, 0);
        int aim[2];
        muncher_aim(&junction, aim);
        at(target.col, lane) = (uint8_t)aim[0];
        at(target.row, lane) = (uint8_t)aim[1];
    }
    const mask aimless = eq(mind, PACENV_MIND_RANDOM) | eq(mind, PACENV_MIND_PLAYER);
    set(target.aim, aimless | ~is_roaming(ghost) | nonzero(ghost->blue), AIM_NONE);
    aim_for_home(&target, eq(ghost->phase, EYES), game, ghost_index);
    return target;
}

static void write_inspections(const struct block *game, lane_set lanes,
                              const struct record *records, uint8_t *out, size_t stride) {
    const struct target pivot =
        pick_target(eq(game->minds[INKY], PACENV_MIND_REMAKE), remake_lead(game, INKY_LEAD, false),
                    before_pacman(game, INKY_LEAD));
    struct target targets[GHOST_COUNT];
    for (int ghost_index = BLINKY; ghost_index < GHOST_COUNT; ghost_index++)
        targets[ghost_index] = present_target(game, lanes, ghost_index);
    FOR_EACH_LANE (lane, lanes) {
        struct inspection *shown = (struct inspection *)(out + lane * stride);
        arcade_inspect(game->maze[lane], &records[lane], shown);
        shown->maze = game->maze_index[lane];
        shown->clyde_radius = CLYDE_SHY_TILES;
        shown->inky_pivot[0] = SCREEN_COL((int8_t)at(pivot.col, lane));
        shown->inky_pivot[1] = SCREEN_ROW((int8_t)at(pivot.row, lane));
        for (int ghost_index = BLINKY; ghost_index < GHOST_COUNT; ghost_index++) {
            if (shown->ghost_phase[ghost_index] == ABSENT_GHOST)
                continue;
            shown->ghost_aim[ghost_index] = at(targets[ghost_index].aim, lane);
            shown->ghost_target[ghost_index][0] =
                SCREEN_COL((int8_t)at(targets[ghost_index].col, lane));
            shown->ghost_target[ghost_index][1] =
                SCREEN_ROW((int8_t)at(targets[ghost_index].row, lane));
        }
    }
}

static inline void mark_path(struct overlay *shown, int ghost_index, unsigned tile) {
    int8_t *spot = shown->path[ghost_index][shown->path_length[ghost_index]++];
    spot[0] = (int8_t)SCREEN_COL((int)(tile % FIELD_SIZE));
    spot[1] = (int8_t)SCREEN_ROW((int)(tile / FIELD_SIZE));
}

// Walks a copy of the ghosts from tile to tile, steering for a target that stays where it is.
static void trace_steering(const struct block *game, const struct arcade_world *world, mask walking,
                           int ghost_index, struct target target, uint8_t *out, size_t stride) {
    const bytes no_up = pick(eq(game->minds[ghost_index], PACENV_MIND_ARCADE), KIND_NO_UP, 0);
    const mask eyes = eq(target.aim, AIM_DOOR);
    struct ghost ghost = game->ghosts[ghost_index];
    bytes kind = game->kinds.ahead[ghost_index];
    for (int tiles = 0; tiles < STEERED_PATH_TILES && any(walking); tiles++) {
        ghost.ahead_col %= FIELD_SIZE;
        FOR_EACH_LANE (lane, lanes_of(walking))
            mark_path((struct overlay *)(out + lane * stride), ghost_index,
                      tile_at(at(ghost.ahead_col, lane), at(ghost.ahead_row, lane)));
        walking &= ne(ghost.ahead_col, target.col) | ne(ghost.ahead_row, target.row);

        const mask goes_on = has(kind, KIND_EDGE) | (~eyes & has(kind, no_up));
        step(&ghost.ahead_col, &ghost.ahead_row, walking, ghost.next);
        look_up_tiles(kind, walking, world, game, kind, ghost.ahead_col, ghost.ahead_row);
        const bytes candidates =
            homeward_exits(game, world, ghost_index, ghost.ahead_col, ghost.ahead_row,
                           eyes & walking, onward_exits(kind, ghost.next));
        set(ghost.next, ~goes_on, steer_for(&ghost, candidates, target));
    }
}

static void write_overlays(const struct block *game, const struct arcade_world *world,
                           lane_set lanes, uint8_t *out, size_t stride) {
    FOR_EACH_LANE (lane, lanes) {
        struct overlay *shown = memset(out + lane * stride, 0, sizeof *shown);
        for (int row = 0; row < MAZE_ROWS; row++)
            memcpy(shown->kinds[row],
                   &game->maze[lane]->kind[tile_at(COL(0), ROW(MAZE_TOP_ROW + row))], MAZE_COLS);
    }
    for (int ghost_index = BLINKY; ghost_index < GHOST_COUNT; ghost_index++) {
        const struct target target = present_target(game, lanes, ghost_index);
        const mask aiming = mask_of(lanes) & ne(target.aim, AIM_NONE);
        const mask searching =
            aiming & eq(target.aim, AIM_CHASE) & ge(game->minds[ghost_index], PACENV_MIND_BFS);
        trace_steering(game, world, aiming & ~searching, ghost_index, target, out, stride);
        FOR_EACH_LANE (lane, lanes_of(searching)) {
            const struct junction junction = junction_of(game, ghost_index, lane, 0);
            int32_t path[FIELD_TILES];
            const int length = searched_path(&junction, path);
            for (int i = 0; i < length && i < MAX_PATH_TILES; i++)
                mark_path((struct overlay *)(out + lane * stride), ghost_index, (unsigned)path[i]);
        }
    }
}
