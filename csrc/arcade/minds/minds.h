// The minds other than the arcade's; docs/ghosts.md describes them. A mind only chooses among the
// candidates of a plan. None of them knows the no-up zones.
#pragma once

#include "arcade/minds/deciding.h"
#include "arcade/rules/targets.h"

// --- The remake, whose positions are fractions of a tile, with the centres at one half. ---

// Eighths of a tile on the remake's scale, where the stored ones are off by this much.
enum { REMAKE_X_BIAS = TILE_PX / 2 - CENTRE_X, REMAKE_Y_BIAS = TILE_PX / 2 - CENTRE_Y };

// One coordinate of player + lead, or with `doubled` of 2 (player + lead) - red. It is cut towards
// the maze's `origin`, not rounded down, as the remake's conversion to int does.
static inline bytes remake_coordinate(bytes player, bytes lead, bool doubled, bytes red,
                                      uint8_t origin) {
    bytes whole = tile_of(player) + lead, eighths = player % TILE_PX;
    if (doubled) {
        // A tile is borrowed so that the eighths stay positive.
        eighths = eighths + eighths + TILE_PX - red % TILE_PX;
        whole = whole + whole - tile_of(red) - 1 + tile_of(eighths);
    }
    return pick(is_negative(whole - origin) & has(eighths, TILE_PX - 1), whole + 1, whole);
}

static inline struct target remake_lead(const struct block *game, uint8_t lead, bool doubled) {
    const struct pacman *pacman = &game->pacman;
    const struct ghost *red = &game->ghosts[BLINKY];
    return (struct target){remake_coordinate(pacman->x + REMAKE_X_BIAS,
                                             look_up(direction_dx, pacman->direction) * lead,
                                             doubled, red->x + REMAKE_X_BIAS, COL(0)),
                           remake_coordinate(pacman->y + REMAKE_Y_BIAS,
                                             look_up(direction_dy, pacman->direction) * lead,
                                             doubled, red->y + REMAKE_Y_BIAS, ROW(MAZE_TOP_ROW)),
                           splat(AIM_CHASE)};
}

static inline struct target remake_target(const struct block *game, int ghost_index) {
    enum { TOP = ROW(MAZE_TOP_ROW), FAR = 31 };
    static const int8_t corners[GHOST_COUNT][2] = {[BLINKY] = {COL(FAR), TOP},
                                                   [PINKY] = {COL(0), TOP},
                                                   [INKY] = {COL(FAR), TOP + FAR},
                                                   [CLYDE] = {COL(0), TOP + FAR}};
    const uint8_t lead = ghost_index == PINKY ? PINKY_LEAD : ghost_index == INKY ? INKY_LEAD : 0;
    struct target target = remake_lead(game, lead, false);
    if (ghost_index == INKY) {
        const struct target doubled = remake_lead(game, lead, true);
        set(target.col, ~is_absent(&game->ghosts[BLINKY]), doubled.col);
        set(target.row, ~is_absent(&game->ghosts[BLINKY]), doubled.row);
    }
    const mask shy = ghost_index == CLYDE ? clyde_is_shy(game, target) : NO_LANES;
    aim_at_corner(&target, is_scatter_wave(game) | shy, corners[ghost_index]);
    return target;
}

// --- The minds of deciding.h. ---

static inline struct junction junction_of(const struct block *game, int ghost_index, lane_set lane,
                                          unsigned candidates) {
    const struct ghost *ghost = &game->ghosts[ghost_index];
    struct junction junction = {
        .maze = game->maze[lane],
        .uneaten = game->uneaten[lane],
        .ghost_index = ghost_index,
        .mind = at(game->minds[ghost_index], lane),
        .cunning = (int8_t)at(game->cunning, lane),
        .level = at(game->level, lane),
        .ahead = tile_at(at(ghost->ahead_col, lane), at(ghost->ahead_row, lane)),
        .pacman = pacman_tile(game, lane),
        .heading = at(ghost->direction, lane),
        .pacman_direction = at(game->pacman.direction, lane),
        .candidates = candidates,
        .blue = at(ghost->blue, lane),
        .random = (uint32_t)number_at_lane(DIGITS(game->random), lane),
    };
    for (int i = 0; i < GHOST_COUNT - 1; i++) {
        const struct ghost *other = &game->ghosts[(ghost_index + 1 + i) % GHOST_COUNT];
        if (at(other->phase, lane) != ABSENT_GHOST)
            junction.others[i] =
                tile_at(at(other->x, lane) / TILE_PX, at(other->y, lane) / TILE_PX);
    }
    for (int i = 0; i < MIND_MEMORY_BYTES; i++)
        junction.memory[i] = at(ghost->memory[i], lane);
    return junction;
}

static inline void decide_at_junctions(struct block *game, int ghost_index, mask planning,
                                       bytes candidates) {
    struct ghost *ghost = &game->ghosts[ghost_index];
    FOR_EACH_LANE (lane, lanes_of(planning & has(candidates, candidates - 1))) {
        struct junction junction = junction_of(game, ghost_index, lane, at(candidates, lane));
        at(ghost->next, lane) = (uint8_t)decide(&junction);
        for (int i = 0; i < MIND_MEMORY_BYTES; i++)
            at(ghost->memory[i], lane) = junction.memory[i];
    }
}

// --- Choosing among them. ---

// Takes the turn for the ghosts that asked for a plan. None of those `hunting` has the arcade's
// mind. Gives those `fleeing` that are left to the arcade's blue plan.
__attribute__((noinline)) static mask plan_by_mind(struct block *game, int ghost_index,
                                                   mask hunting, mask fleeing, bytes candidates) {
    struct ghost *ghost = &game->ghosts[ghost_index];
    const bytes mind = game->minds[ghost_index];
    const mask remake = hunting & eq(mind, PACENV_MIND_REMAKE);
    if (any(remake))
        set(ghost->next, remake, steer_for(ghost, candidates, remake_target(game, ghost_index)));

    const mask player = eq(mind, PACENV_MIND_PLAYER);
    const mask planning =
        (hunting & ~remake) | (fleeing & (player | eq(mind, PACENV_MIND_MUNCHER)));
    // Straight on if possible: all there is to do in a corridor, and a player's ghost's default.
    set(ghost->next, planning, first_clockwise(candidates, ghost->next));
    decide_at_junctions(game, ghost_index, planning & ~player, candidates);
    return fleeing & ~planning;
}

// A player can change a ghost's turn at `ahead` until it gets there.
static inline void obey_players(struct block *game, const struct frame *frame) {
    for (int player = 1; player < frame->world->base.players; player++) {
        const int ghost_index = frame->world->player_ghosts[player];
        struct ghost *ghost = &game->ghosts[ghost_index];
        const bytes stick = load_bytes(frame->controls->stick[player]);
        const bytes wish = look_up(action_direction, stick);
        const mask possible =
            is_open(onward_exits(game->kinds.ahead[ghost_index], ghost->direction), wish);
        set(ghost->next, frame->playing & is_roaming(ghost) & nonzero(stick) & possible, wish);
    }
}
