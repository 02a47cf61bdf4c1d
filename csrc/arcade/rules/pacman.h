// Pac-Man's move. The steps are those under that heading in docs/rules.md.
#pragma once

#include "arcade/rules/house.h"
#include "arcade/rules/score.h"

enum { DOT_STALL_TICKS = 2, ENERGIZER_STALL_TICKS = 7 };

// Step 4. Gives the lanes in which he goes on.
static inline mask read_stick(struct block *game, mask moving) {
    struct pacman *pacman = &game->pacman;
    const mask held = nonzero(game->stick);
    const bytes wish = look_up(action_direction, game->stick);

    // At the edge only left and right are open, so all that sets it apart is this.
    set(pacman->last_stick, moving & held & ~has(game->kinds.pacman, KIND_EDGE), wish);

    const mask turns = moving & held & is_open(game->kinds.pacman, wish);
    const mask before_wall = moving & ~turns & ~is_open(game->kinds.pacman, pacman->direction);
    const mask stops = before_wall & is_centred(pacman->x, pacman->y, pacman->facing);
    set(pacman->direction, turns, wish);
    set(pacman->facing, turns, wish);
    set(pacman->facing, before_wall & ~stops & ~held, pacman->last_stick);
    return moving & ~stops;
}

// Step 5. The extra pixel across his way is what makes cornering faster.
static inline void step_and_corner(struct pacman *pacman, mask moving) {
    static const int8_t to_centre_x[16] = {1, 1, 1, 0, -1, -1, -1, -1};
    static const int8_t to_centre_y[16] = {1, 1, 1, 1, 0, -1, -1, -1};
    step(&pacman->x, &pacman->y, moving, pacman->direction);
    const mask upright = is_vertical(pacman->facing);
    add(pacman->x, moving & upright, look_up(to_centre_x, pacman->x & splat(TILE_PX - 1)));
    add(pacman->y, moving & ~upright, look_up(to_centre_y, pacman->y & splat(TILE_PX - 1)));
}

// Step 6.
static inline void eat_fruit(struct block *game, struct frame *frame, mask moved) {
    const mask eats = moved & nonzero(game->fruit_countdown) &
                      eq(game->pacman.x, game->fixed.fruit_x) &
                      eq(game->pacman.y, game->fixed.fruit_y);
    if (!any(eats))
        return;
    score(game, frame, eats, game->fixed.fruit_points[0], game->fixed.fruit_points[1]);
    set(game->fruit_countdown, eats, 0);
    count_event(frame->events, EVENT_FRUIT, eats);
}

static inline void start_fright(struct block *game, mask where) {
    number_copy(DIGITS(game->fright_ticks), where, game->fixed.fright_ticks);
    set(game->chain, where, 0);
    FOR_EACH_GHOST (ghost_index, BLINKY) {
        struct ghost *ghost = &game->ghosts[ghost_index];
        set(ghost->blue, where & ~is_absent(ghost), 1);
        set(ghost->reversal_due, where, 1);
    }
}

// Step 7. He empties a tile as he enters it, so only then can there be a dot.
static inline void eat_dot(struct block *game, struct frame *frame, mask entered) {
    lane_set found = 0, found_energizer = 0;
    FOR_EACH_LANE (lane, lanes_of(entered)) {
        const struct maze *maze = game->maze[lane];
        const unsigned tile = pacman_tile(game, lane), node = maze->node[tile];
        const unsigned dot = node < MAZE_MAX_DOTS ? node : MAZE_MAX_DOTS - 1; // Never a dot.
        at(game->kinds.pacman, lane) = maze->kind[tile];
        uint64_t *word = &game->uneaten[lane][dot / 64];
        const uint64_t there = *word >> dot % 64 & 1;
        *word ^= there << dot % 64;
        found |= there << lane;
        if (__builtin_expect(dot < game->energizer_count[lane], 0))
            found_energizer |= there << lane;
    }
    if (!found)
        return;

    const mask eats = mask_of(found), energized = mask_of(found_energizer);
    score(game, frame, eats, pick(energized, ENERGIZER_POINTS, DOT_POINTS), splat(0));
    set(game->pacman.stall, eats, pick(energized, ENERGIZER_STALL_TICKS, DOT_STALL_TICKS));
    number_increment(DIGITS(game->dots), eats);
    set(game->dot_unseen, eats, 1);
    set(game->dirty, eats, game->dirty | splat(DIRTY_ATE_HERE));
    count_dot(game, eats);
    count_event(frame->events, EVENT_DOT, eats & ~energized);
    if (found_energizer) {
        start_fright(game, energized);
        count_event(frame->events, EVENT_ENERGIZER, energized);
    }
}

static inline void move_pacman(struct block *game, struct frame *frame, mask ticking) {
    struct pacman *pacman = &game->pacman;

    // Steps 1 to 3.
    const mask stalled = ticking & nonzero(pacman->stall);
    subtract(pacman->stall, stalled, 1);
    const mask ready = ticking & ~stalled, fright = fright_is_on(game);
    struct gait gait = consult(ready & ~fright, game->fixed.speed_bits.pacman, &pacman->pace);
    consult_instead(&gait, ready & fright, game->fixed.speed_bits.pacman_in_fright,
                    &pacman->fright_pace);
    mask moving = ready & steps_now(&fast_patterns, gait);
    if (!any(moving))
        return;
    set(game->dot_unseen, moving, 0);

    const bytes old_x = pacman->x, old_y = pacman->y;
    moving = read_stick(game, moving);
    step_and_corner(pacman, moving);
    eat_fruit(game, frame, moving);

    const mask entered = has((pacman->x ^ old_x) | (pacman->y ^ old_y), (uint8_t)-TILE_PX);
    if (!any(entered))
        return;
    const bytes ate_before = pick(has(game->dirty, DIRTY_ATE_HERE), DIRTY_DOTS_CHANGED, 0);
    set(game->dirty, entered, game->dirty | splat(DIRTY_NEW_TILE) | ate_before);
    eat_dot(game, frame, entered);
}
