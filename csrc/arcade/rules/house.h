// The ghost house: the counters that release a ghost, and the ways in and out.
#pragma once

#include "arcade/rules/block.h"

// From the door, which in the arcade is at (111, 116).
enum { HOUSE_TOP_PX = 20, HOUSE_MIDDLE_PX = 24, HOUSE_FLOOR_PX = 28, HOUSE_SIDE_PX = 16 };

static inline bytes home_x(const struct block *game, int name) {
    const int side = name == INKY ? -1 : name == CLYDE ? 1 : 0;
    return game->fixed.door_x + (uint8_t)(side * HOUSE_SIDE_PX);
}

// Off the maze's paths `direction` decides nothing, but it shows which way a ghost looks.
static inline void shuffle(struct ghost *ghost, mask where, bytes direction) {
    set(ghost->direction, where, direction);
    step(&ghost->x, &ghost->y, where, direction);
}

static inline void release(struct block *game, int name, mask where) {
    set(game->ghosts[name].phase, where, name == PINKY ? EXITING : ALIGNING);
}

// The counters stop at 255, above every limit, because other mazes can hold more dots than that.
static inline void count_up(bytes *counter, mask where) {
    add(*counter, where & ne(*counter, 255), 1);
}

// Pac-Man's move, step 7.
static inline void count_dot(struct block *game, mask eaten) {
    const mask shared = nonzero(game->shared_mode);
    count_up(&game->shared_counter, eaten & shared);

    const mask personal = eaten & ~shared & is_home(&game->ghosts[CLYDE]);
    const mask inky_home = is_home(&game->ghosts[INKY]), pinky_home = is_home(&game->ghosts[PINKY]);
    count_up(&game->ghosts[CLYDE].dot_counter, personal & ~inky_home);
    count_up(&game->ghosts[INKY].dot_counter, personal & inky_home & ~pinky_home);
    count_up(&game->ghosts[PINKY].dot_counter, personal & inky_home & pinky_home);
}

// A tick, step 8.
static inline void release_by_counters(struct block *game, mask ticking) {
    const mask shared = nonzero(game->shared_mode);
    FOR_EACH_GHOST (name, PINKY) {
        const mask home = ticking & is_home(&game->ghosts[name]);
        if (!any(home))
            continue;
        const mask at_shared_limit =
            home & shared & eq(game->shared_counter, game->fixed.shared_limits[name]);
        const mask at_own_limit =
            home & ~shared & ge(game->ghosts[name].dot_counter, game->fixed.dot_limits[name]);
        if (name == CLYDE) {
            set(game->shared_mode, at_shared_limit, 0);
            set(game->shared_counter, at_shared_limit, 0);
            release(game, name, at_own_limit);
        } else {
            release(game, name, at_shared_limit | at_own_limit);
        }
    }
}

// A frame, step 4.
static inline void run_idle_timer(struct block *game, mask playing) {
    const mask idle = playing & eq(game->dot_unseen, 0);
    set(game->idle_timer, playing, pick(idle, game->idle_timer + 1, 0));

    mask impatient = idle & eq(game->idle_timer, game->fixed.idle_limit);
    if (!any(impatient))
        return;
    set(game->idle_timer, impatient, 0);
    FOR_EACH_GHOST (name, PINKY) {
        const mask home = is_home(&game->ghosts[name]);
        release(game, name, impatient & home);
        impatient &= ~home;
    }
}

static inline void leave_house(struct block *game, const struct arcade_world *world, int name,
                               mask where) {
    struct ghost *ghost = &game->ghosts[name];
    set(ghost->phase, where, ROAMING);
    set(ghost->direction, where, LEFT);
    set(ghost->next, where, LEFT);
    set(ghost->ahead_col, where, tile_of(game->fixed.door_x));
    set(ghost->ahead_row, where, tile_of(game->fixed.door_y));
    look_up_tiles(game->kinds.ahead[name], where, world, game, kind, ghost->ahead_col,
                  ghost->ahead_row);
}

// A frame, step 5.
static inline void run_house_beat(struct block *game, const struct frame *frame) {
    const mask counting = frame->playing & ~frame->dead & eq(game->victim, 0);
    set(game->house_beat, counting, game->house_beat ^ 1);
    const mask beat = counting & eq(game->house_beat, 0);

    FOR_EACH_GHOST (name, BLINKY) {
        struct ghost *ghost = &game->ghosts[name];
        const mask inside = beat & le(ghost->phase - HOME, EXITING - HOME);
        if (!any(inside))
            continue;
        const mask home = name == BLINKY ? NO_LANES : inside & is_home(ghost);
        const mask aligning = inside & eq(ghost->phase, ALIGNING);
        const mask exiting = inside & ~home & ~aligning;

        const bytes depth = ghost->y - game->fixed.door_y;
        const mask bounces = eq(depth, HOUSE_TOP_PX) | eq(depth, HOUSE_FLOOR_PX);
        bytes direction = pick(bounces, opposite(ghost->direction), ghost->direction);
        set(direction, aligning, name == INKY ? RIGHT : LEFT);
        set(direction, exiting, UP);
        shuffle(ghost, inside, direction);

        set(ghost->phase, aligning & eq(ghost->x, game->fixed.door_x), EXITING);
        const mask out = exiting & eq(ghost->y, game->fixed.door_y);
        if (any(out))
            leave_house(game, frame->world, name, out);
    }
}

static inline void revive(struct block *game, const struct arcade_world *world, int name,
                          mask where) {
    if (!any(where))
        return;
    struct ghost *ghost = &game->ghosts[name];
    set(ghost->phase, where, HOME);
    set(ghost->blue, where, 0);
    set(ghost->direction, where, DOWN);
    set(ghost->tile_col, where, tile_of(ghost->x));
    set(ghost->tile_row, where, tile_of(game->fixed.door_y + HOUSE_MIDDLE_PX));
    set(game->kinds.tile[name], where, 0);
    if (world->base.replay_format_1)
        return;

    // Inky aims by Blinky's `ahead`, even while Blinky is in the house.
    set(ghost->ahead_col, where, ghost->tile_col);
    set(ghost->ahead_row, where, ghost->tile_row);
    set(game->kinds.ahead[name], where, 0);
}

// A tick, step 2, for the ghosts that have reached the door.
static inline void move_into_house(struct block *game, const struct arcade_world *world, int name,
                                   mask ticking) {
    struct ghost *ghost = &game->ghosts[name];
    const mask entering = ticking & eq(ghost->phase, ENTERING);
    const mask sidling = ticking & eq(ghost->phase, SIDLING);
    shuffle(ghost, entering | sidling, pick(entering, DOWN, name == INKY ? LEFT : RIGHT));

    const mask on_floor = entering & eq(ghost->y, game->fixed.door_y + HOUSE_FLOOR_PX);
    set(ghost->phase, on_floor, SIDLING);
    revive(game, world, name, (on_floor | sidling) & eq(ghost->x, home_x(game, name)));
}
