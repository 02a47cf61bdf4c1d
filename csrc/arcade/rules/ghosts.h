// How ghosts move, touch Pac-Man and stop being blue (docs/rules.md, A tick and A ghost's stride).
#pragma once

#include "arcade/rules/house.h"
#include "arcade/rules/score.h"
#include "batch/prefetch.h"

enum { NEAR_CONTACT_PX = 3 };

// A reversal (docs/rules.md, A ghost's stride, step 3). The way back is closed only to a ghost that
// did not walk here, or that came through a pen's door. Its reversal waits for the next tile.
static inline void reverse_if_due(struct ghost *ghost, mask centred, bytes kind) {
    const mask due = centred & nonzero(ghost->reversal_due);
    if (!any(due))
        return;
    const mask reverses = due & is_open(kind, opposite(ghost->direction));
    set(ghost->next, reverses, opposite(ghost->direction));
    set(ghost->reversal_due, reverses, 0);
}

static inline void stride(struct block *game, struct frame *frame, int ghost_index, mask striding) {
    struct ghost *ghost = &game->ghosts[ghost_index];
    // It keeps to the middle of its corridor, so one of the two terms is right already.
    const mask centred =
        striding & eq((ghost->x + ghost->y) & splat(TILE_PX - 1), CENTRE_X + CENTRE_Y);

    // Nothing reads `ahead` before the frame's plans, so planning.h moves it.
    frame->turned[ghost_index] |= centred;
    game->requests[ghost_index].blue |= centred & nonzero(ghost->blue);
    reverse_if_due(ghost, centred, game->kinds.ahead[ghost_index]);
    set(ghost->direction, centred, ghost->next);

    step(&ghost->x, &ghost->y, striding, ghost->direction);
    const bytes col = tile_of(ghost->x), row = tile_of(ghost->y);
    const mask entered = striding & nonzero((col ^ ghost->tile_col) | (row ^ ghost->tile_row));
    set(ghost->tile_col, entered, col);
    set(ghost->tile_row, entered, row);
    set(game->kinds.tile[ghost_index], entered, game->kinds.ahead[ghost_index]);
}

static inline void move_eyes(struct block *game, struct frame *frame, int ghost_index, mask eyes) {
    if (!any(eyes))
        return;
    struct ghost *ghost = &game->ghosts[ghost_index];
    stride(game, frame, ghost_index, eyes);
    const struct position home = home_of(game, ghost_index);
    const mask arrived = eyes & is_at(ghost, home.x, home.y);
    set(ghost->phase, eyes, pick(arrived, ENTERING, EYES));
    revive(game, frame->world, ghost_index, arrived & ~has_house(game));
}

// Ghosts that are not alive (docs/rules.md, A tick, steps 1 and 2).
static inline void move_eaten_ghosts(struct block *game, struct frame *frame, mask ticking) {
    bytes last_phase = game->ghosts[BLINKY].phase;
    FOR_EACH_GHOST (ghost_index, PINKY)
        last_phase = most(last_phase, game->ghosts[ghost_index].phase);
    if (!any(ge(last_phase, MARKED_EATEN)))
        return;
    FOR_EACH_GHOST_IN_TURN (ghost_index, BLINKY) {
        const struct ghost *ghost = &game->ghosts[ghost_index];
        const mask eaten = ticking & in_phases(ghost, MARKED_EATEN, SIDLING);
        if (!any(eaten))
            continue;
        const mask eyes = eaten & le(ghost->phase, EYES);
        if (any(eaten & ~eyes))
            move_into_house(game, frame->world, ghost_index, eaten);
        move_eyes(game, frame, ghost_index, eyes);
    }
}

static inline void report_death(struct game_events *events, mask where, bytes killer, bytes col,
                                bytes row) {
    FOR_EACH_LANE (lane, lanes_of(where)) {
        events->killer[lane] = (int8_t)at(killer, lane);
        events->death_col[lane] = (int8_t)SCREEN_COL(at(col, lane));
        events->death_row[lane] = (int8_t)SCREEN_ROW(at(row, lane));
    }
}

// The two gaps are 0 where a ghost touches Pac-Man. Its phase is part of them: only ROAMING is 0.
static inline bytes tile_gap(const struct pacman *pacman, const struct ghost *ghost) {
    return (ghost->tile_col ^ tile_of(pacman->x)) | (ghost->tile_row ^ tile_of(pacman->y)) |
           ghost->phase;
}

// One-sided, as on the machine: the ghost is below him and to his left.
static inline bytes pixel_gap(const struct pacman *pacman, const struct ghost *ghost) {
    const bytes pixels = (ghost->y - pacman->y) | (pacman->x - ghost->x);
    return (pixels & splat((uint8_t)~NEAR_CONTACT_PX)) | ghost->phase;
}

static inline mask is_touched(const struct block *game,
                              bytes gap(const struct pacman *, const struct ghost *)) {
    bytes smallest = gap(&game->pacman, &game->ghosts[BLINKY]);
    FOR_EACH_GHOST (ghost_index, PINKY)
        smallest = least(smallest, gap(&game->pacman, &game->ghosts[ghost_index]));
    return eq(smallest, 0);
}

// Contact (docs/rules.md, A tick, step 4). Gives the lanes with a contact.
static inline mask touch_ghosts(struct block *game, struct frame *frame, mask ticking) {
    const struct pacman *pacman = &game->pacman;
    const mask fright = ticking & fright_is_on(game);
    mask contact = ticking & is_touched(game, tile_gap);
    if (any(fright))
        contact |= fright & is_touched(game, pixel_gap);
    if (!any(contact))
        return NO_LANES;

    // 1 + the ghost. Later tests overwrite earlier ones, so Clyde's tile has the last word.
    bytes touched = {0};
    FOR_EACH_GHOST_IN_TURN (ghost_index, BLINKY)
        set(touched, eq(pixel_gap(pacman, &game->ghosts[ghost_index]), 0), 1 + ghost_index);
    FOR_EACH_GHOST_IN_TURN (ghost_index, BLINKY)
        set(touched, eq(tile_gap(pacman, &game->ghosts[ghost_index]), 0), 1 + ghost_index);
    mask eats = NO_LANES;
    FOR_EACH_GHOST (ghost_index, BLINKY)
        eats |= contact & eq(touched, 1 + ghost_index) & nonzero(game->ghosts[ghost_index].blue);
    set(game->victim, eats, touched);
    score_ghost(game, frame, eats);
    count_event(frame->events, EVENT_GHOST, eats);
    frame->dead |= contact & ~eats;
    report_death(frame->events, contact & ~eats, touched - 1, tile_of(pacman->x),
                 tile_of(pacman->y));
    return contact;
}

static inline void raise_elroy(struct block *game, mask where) {
    const mask stage_1 = where & number_at_least(DIGITS(game->dots), game->fixed.elroy_dots[0]);
    if (!any(stage_1))
        return;
    const mask stage_2 = stage_1 & number_at_least(DIGITS(game->dots), game->fixed.elroy_dots[1]);
    game->elroy = most(game->elroy, pick(stage_2, 2, pick(stage_1, 1, 0)));
}

// Consults the first pattern that applies, and gives the lanes that stride.
static inline mask consult_ghost_pattern(struct block *game, int ghost_index, mask roaming) {
    struct ghost *ghost = &game->ghosts[ghost_index];
    const struct constants *fixed = &game->fixed;
    const mask in_tunnel = roaming & has(game->kinds.tile[ghost_index], KIND_TUNNEL);
    const mask blue = roaming & ~in_tunnel & nonzero(ghost->blue);
    const mask hunting = roaming & ~in_tunnel & ~blue;
    const mask elroy = ghost_index == BLINKY ? hunting & nonzero(game->elroy) : NO_LANES;

    struct gait gait = consult(hunting & ~elroy, fixed->speed_bits.ghost, &ghost->pace);
    consult_instead(&gait, blue, fixed->speed_bits.blue, &ghost->blue_pace);
    consult_instead(&gait, in_tunnel, fixed->speed_bits.tunnel, &ghost->tunnel_pace);
    gait.speed_bit &= fixed->ghosts[ghost_index].speed_mask;
    mask strides = roaming & steps_now(&ghost_patterns, gait);
    if (ghost_index == BLINKY && any(elroy)) {
        gait = consult(elroy & eq(game->elroy, 1), fixed->speed_bits.elroy_1, &game->elroy_1_pace);
        consult_instead(&gait, elroy & eq(game->elroy, 2), fixed->speed_bits.elroy_2,
                        &game->elroy_2_pace);
        gait.speed_bit &= fixed->ghosts[ghost_index].speed_mask;
        strides = (strides & ~elroy) | (elroy & steps_now(&fast_patterns, gait));
    }
    return strides;
}

// Living ghosts move (docs/rules.md, A tick, step 6).
static inline void move_roaming_ghosts(struct block *game, struct frame *frame, mask ticking) {
    raise_elroy(game, ticking & is_roaming(&game->ghosts[BLINKY]) & ~is_home(&game->ghosts[CLYDE]));
    FOR_EACH_GHOST_IN_TURN (ghost_index, BLINKY) {
        prefetch_portion(frame->controls->prefetch);
        const mask roaming = ticking & is_roaming(&game->ghosts[ghost_index]);
        if (any(roaming))
            stride(game, frame, ghost_index, consult_ghost_pattern(game, ghost_index, roaming));
    }
}

// Fright runs out (docs/rules.md, A tick, step 7).
static inline void run_fright_timer(struct block *game, mask ticking) {
    const mask fright = ticking & fright_is_on(game);
    if (!any(fright))
        return;
    bytes any_blue = {0};
    FOR_EACH_GHOST (ghost_index, BLINKY)
        any_blue |= game->ghosts[ghost_index].blue;
    number_decrement(DIGITS(game->fright_ticks), fright);
    number_set(DIGITS(game->fright_ticks), fright & eq(any_blue, 0), 0);

    const mask ends = fright & ~fright_is_on(game);
    if (!any(ends))
        return;
    FOR_EACH_GHOST (ghost_index, BLINKY)
        set(game->ghosts[ghost_index].blue, ends & is_alive(&game->ghosts[ghost_index]), 0);
}
