// How ghosts move, touch Pac-Man and stop being blue (docs/rules.md, A tick and A ghost's stride).
#pragma once

#include "arcade/rules/house.h"
#include "arcade/rules/score.h"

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
        striding & ~has(ghost->x + ghost->y - splat(CENTRE_X + CENTRE_Y), TILE_PX - 1);

    // Nothing reads `ahead` before the frame's plans, so planning.h moves it.
    frame->turned[ghost_index] |= centred;
    frame->turned_blue[ghost_index] |= centred & nonzero(ghost->blue);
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
    FOR_EACH_GHOST (ghost_index, BLINKY) {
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

// Contact (docs/rules.md, A tick, step 4). Gives the lanes with a contact.
static inline mask touch_ghosts(struct block *game, struct frame *frame, mask ticking) {
    const struct pacman *pacman = &game->pacman;
    const bytes col = tile_of(pacman->x), row = tile_of(pacman->y);

    // 1 + the ghost. Later tests overwrite earlier ones, so Clyde's tile has the last word.
    bytes touched = {0};
    const mask fright = ticking & fright_is_on(game);
    if (any(fright)) {
        FOR_EACH_GHOST (ghost_index, BLINKY) {
            const struct ghost *ghost = &game->ghosts[ghost_index];
            // One-sided, as on the machine: the ghost is below him and to his left.
            const mask near = le((ghost->y - pacman->y) | (pacman->x - ghost->x), NEAR_CONTACT_PX);
            set(touched, fright & is_roaming(ghost) & near, 1 + ghost_index);
        }
    }
    FOR_EACH_GHOST (ghost_index, BLINKY) {
        const struct ghost *ghost = &game->ghosts[ghost_index];
        const mask same_tile = eq((ghost->tile_col ^ col) | (ghost->tile_row ^ row), 0);
        set(touched, is_roaming(ghost) & same_tile, 1 + ghost_index);
    }

    const mask contact = ticking & nonzero(touched);
    if (!any(contact))
        return NO_LANES;
    mask eats = NO_LANES;
    FOR_EACH_GHOST (ghost_index, BLINKY)
        eats |= contact & eq(touched, 1 + ghost_index) & nonzero(game->ghosts[ghost_index].blue);
    set(game->victim, eats, touched);
    score_ghost(game, frame, eats);
    count_event(frame->events, EVENT_GHOST, eats);
    frame->dead |= contact & ~eats;
    report_death(frame->events, contact & ~eats, touched - 1, col, row);
    return contact;
}

static inline void raise_elroy(struct block *game, mask due) {
    for (int stage = 1; stage <= 2 && any(due); stage++) {
        due &= number_at_least(DIGITS(game->dots), game->fixed.elroy_dots[stage - 1]);
        set(game->elroy, due, most(game->elroy, stage));
    }
}

// Consults the first pattern that applies, and gives the lanes that stride.
static inline mask consult_ghost_pattern(struct block *game, int ghost_index, mask roaming) {
    struct ghost *ghost = &game->ghosts[ghost_index];
    const bytes speed = game->fixed.ghosts[ghost_index].speed_class_bit;
    const mask in_tunnel = roaming & has(game->kinds.tile[ghost_index], KIND_TUNNEL);
    const mask blue = roaming & ~in_tunnel & nonzero(ghost->blue);
    mask hunting = roaming & ~in_tunnel & ~blue;
    mask strides = consult(PATTERN_TUNNEL, speed, &ghost->tunnel_pace, in_tunnel) |
                   consult(PATTERN_BLUE, speed, &ghost->blue_pace, blue);
    if (ghost_index == BLINKY && any(hunting & nonzero(game->elroy))) {
        strides |=
            consult(PATTERN_ELROY_2, speed, &game->elroy_2_pace, hunting & eq(game->elroy, 2));
        strides |=
            consult(PATTERN_ELROY_1, speed, &game->elroy_1_pace, hunting & eq(game->elroy, 1));
        hunting &= eq(game->elroy, 0);
    }
    return strides | consult(PATTERN_GHOST, speed, &ghost->pace, hunting);
}

// Living ghosts move (docs/rules.md, A tick, step 6).
static inline void move_roaming_ghosts(struct block *game, struct frame *frame, mask ticking) {
    raise_elroy(game, ticking & is_roaming(&game->ghosts[BLINKY]) & ~is_home(&game->ghosts[CLYDE]));
    FOR_EACH_GHOST (ghost_index, BLINKY) {
        const mask roaming = ticking & is_roaming(&game->ghosts[ghost_index]);
        const mask striding =
            any(roaming) ? consult_ghost_pattern(game, ghost_index, roaming) : NO_LANES;
        if (any(striding))
            stride(game, frame, ghost_index, striding);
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
