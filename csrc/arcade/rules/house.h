// The ghost house: the counters that release a ghost, and the ways in and out.
#pragma once

#include "arcade/rules/tiles.h"

// Below the door, which in the arcade is at (111, 116).
enum { HOUSE_TOP_PX = 20, HOUSE_FLOOR_PX = 28 };

// The row in which ghosts wait: 17 in the arcade.
static inline bytes house_row(const struct block *game) {
    return tile_of(game->fixed.ghosts[PINKY].start_y);
}

// Off the maze's paths `direction` decides nothing, but it shows which way a ghost looks.
static inline void shuffle(struct ghost *ghost, mask where, bytes direction) {
    set(ghost->direction, where, direction);
    step(&ghost->x, &ghost->y, where, direction);
}

static inline void release(struct block *game, int ghost_index, mask where) {
    set(game->ghosts[ghost_index].phase, where, ghost_index == PINKY ? EXITING : ALIGNING);
}

// The counters stop at 255, above every limit, because other mazes can hold more dots than that.
static inline void count_up(bytes *counter, mask where) {
    add(*counter, where & ne(*counter, 255), 1);
}

// The counters depend on Clyde's being home. They would never release the others if he were absent.
static inline mask clyde_keeps_count(const struct block *game) {
    return is_home(&game->ghosts[CLYDE]) | is_absent(&game->ghosts[CLYDE]);
}

// Counts an eaten dot (docs/rules.md, Pac-Man's move, step 7).
static inline void count_dot(struct block *game, mask eaten) {
    const mask shared = nonzero(game->shared_mode);
    count_up(&game->shared_counter, eaten & shared);

    const mask personal = eaten & ~shared & clyde_keeps_count(game);
    const mask inky_home = is_home(&game->ghosts[INKY]), pinky_home = is_home(&game->ghosts[PINKY]);
    count_up(&game->ghosts[CLYDE].dot_counter, personal & ~inky_home);
    count_up(&game->ghosts[INKY].dot_counter, personal & inky_home & ~pinky_home);
    count_up(&game->ghosts[PINKY].dot_counter, personal & inky_home & pinky_home);
}

// Release (docs/rules.md, A tick, step 8).
static inline void release_by_counters(struct block *game, mask ticking) {
    const mask shared = ticking & nonzero(game->shared_mode);
    FOR_EACH_GHOST (ghost_index, PINKY) {
        const struct ghost *ghost = &game->ghosts[ghost_index];
        const mask at_shared_limit =
            shared & eq(game->shared_counter, game->fixed.ghosts[ghost_index].shared_limit);
        const mask at_own_limit =
            ticking & ~shared & ge(ghost->dot_counter, game->fixed.ghosts[ghost_index].dot_limit);
        if (ghost_index == CLYDE) {
            const mask mode_ends = at_shared_limit & clyde_keeps_count(game);
            set(game->shared_mode, mode_ends, 0);
            set(game->shared_counter, mode_ends, 0);
            release(game, ghost_index, is_home(ghost) & at_own_limit);
        } else {
            release(game, ghost_index, is_home(ghost) & (at_shared_limit | at_own_limit));
        }
    }
}

// The idle timer (docs/rules.md, A frame, step 4).
static inline void run_idle_timer(struct block *game, mask playing) {
    const mask idle = playing & eq(game->dot_unseen, 0);
    set(game->idle_timer, playing, pick(idle, game->idle_timer + splat(1), 0));

    mask impatient = idle & eq(game->idle_timer, game->fixed.idle_limit);
    if (!any(impatient))
        return;
    set(game->idle_timer, impatient, 0);
    FOR_EACH_GHOST (ghost_index, PINKY) {
        const mask home = is_home(&game->ghosts[ghost_index]);
        release(game, ghost_index, impatient & home);
        impatient &= ~home;
    }
}

static inline void leave_house(struct block *game, const struct arcade_world *world,
                               int ghost_index, mask where) {
    struct ghost *ghost = &game->ghosts[ghost_index];
    set(ghost->phase, where, ROAMING);
    set(ghost->direction, where, LEFT);
    set(ghost->next, where, LEFT);
    set(ghost->ahead_col, where, tile_of(game->fixed.door_x));
    set(ghost->ahead_row, where, tile_of(game->fixed.door_y));
    look_up_tiles(game->kinds.ahead[ghost_index], where, world, game, kind, ghost->ahead_col,
                  ghost->ahead_row);
    look_up_tiles(game->kinds.tunnel_ends[ghost_index], where, world, game, tunnel_ends,
                  ghost->ahead_col, ghost->ahead_row);
}

// Living ghosts move in the house (docs/rules.md, A frame, step 5).
static inline void run_house_beat(struct block *game, const struct frame *frame) {
    const mask counting = frame->playing & ~frame->dead & eq(game->victim, 0);
    set(game->house_beat, counting, game->house_beat ^ splat(1));
    const mask beat = counting & eq(game->house_beat, 0);

    FOR_EACH_GHOST_IN_TURN (ghost_index, BLINKY) {
        struct ghost *ghost = &game->ghosts[ghost_index];
        const mask inside = beat & in_phases(ghost, HOME, EXITING);
        if (!any(inside))
            continue;
        const mask home = ghost_index == BLINKY ? NO_LANES : inside & is_home(ghost);
        const mask aligning = inside & eq(ghost->phase, ALIGNING);
        const mask exiting = inside & ~home & ~aligning;

        const bytes depth = ghost->y - game->fixed.door_y;
        const mask bounces = eq(depth, HOUSE_TOP_PX) | eq(depth, HOUSE_FLOOR_PX);
        bytes direction = pick(bounces, opposite(ghost->direction), ghost->direction);
        set(direction, aligning, ghost_index == INKY ? RIGHT : LEFT);
        set(direction, exiting, UP);
        shuffle(ghost, inside, direction);

        set(ghost->phase, aligning & eq(ghost->x, game->fixed.door_x), EXITING);
        const mask out = exiting & eq(ghost->y, game->fixed.door_y);
        if (any(out))
            leave_house(game, frame->world, ghost_index, out);
    }
}

// Without a house, a ghost revives at its start and hunts again at once.
static inline void revive(struct block *game, const struct arcade_world *world, int ghost_index,
                          mask where) {
    if (!any(where))
        return;
    struct ghost *ghost = &game->ghosts[ghost_index];
    const mask in_house = where & has_house(game);
    const bytes start_direction = game->fixed.ghosts[ghost_index].start_direction;
    set(ghost->phase, where, pick(in_house, HOME, ROAMING));
    set(ghost->blue, where, 0);
    set(ghost->direction, where, pick(in_house, DOWN, start_direction));
    set(ghost->next, where & ~in_house, start_direction);
    set(ghost->tile_col, where, tile_of(game->fixed.ghosts[ghost_index].start_x));
    set(ghost->tile_row, in_house, house_row(game));
    set(game->kinds.tile[ghost_index], in_house, 0);
    if (world->base.replay_format_1)
        return;

    // Inky aims by Blinky's `ahead`, even while Blinky is in the house.
    set(ghost->ahead_col, where, ghost->tile_col);
    set(ghost->ahead_row, where, ghost->tile_row);
    set(game->kinds.ahead[ghost_index], in_house, 0);
}

// Eaten ghosts that have reached the door (docs/rules.md, A tick, step 2).
static inline void move_into_house(struct block *game, const struct arcade_world *world,
                                   int ghost_index, mask ticking) {
    struct ghost *ghost = &game->ghosts[ghost_index];
    const mask entering = ticking & eq(ghost->phase, ENTERING);
    const mask sidling = ticking & eq(ghost->phase, SIDLING);
    shuffle(ghost, entering | sidling, pick(entering, DOWN, ghost_index == INKY ? LEFT : RIGHT));

    const mask on_floor = entering & eq(ghost->y, game->fixed.door_y + HOUSE_FLOOR_PX);
    set(ghost->phase, on_floor, SIDLING);
    const mask in_place = eq(ghost->x, game->fixed.ghosts[ghost_index].start_x);
    revive(game, world, ghost_index, (on_floor | sidling) & in_place);
}
