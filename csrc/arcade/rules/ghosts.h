// How ghosts move, touch Pac-Man and stop being blue: "A ghost's stride", and their part of a tick.
#pragma once

#include "arcade/rules/house.h"
#include "arcade/rules/score.h"

enum { NEAR_CONTACT_PX = 3 };

static inline void stride(struct block *game, struct frame *frame, int name, mask striding) {
    struct ghost *ghost = &game->ghosts[name];
    const mask centred = striding & is_centred(ghost->x, ghost->y, ghost->direction);

    // Steps 1 to 4. Whether it may plan from this tile is settled in planning.h.
    set(ghost->ahead_col, centred, ghost->ahead_col % FIELD_SIZE);
    frame->turned[name] |= centred;
    frame->turned_blue[name] |= centred & nonzero(ghost->blue);
    set(ghost->next, centred & nonzero(ghost->reversal_due), opposite(ghost->direction));
    set(ghost->reversal_due, centred, 0);
    set(ghost->direction, centred, ghost->next);
    step(&ghost->ahead_col, &ghost->ahead_row, centred, ghost->direction);

    step(&ghost->x, &ghost->y, striding, ghost->direction);
    const bytes col = tile_of(ghost->x), row = tile_of(ghost->y);
    const mask entered = striding & nonzero((col ^ ghost->tile_col) | (row ^ ghost->tile_row));
    set(ghost->tile_col, entered, col);
    set(ghost->tile_row, entered, row);
    set(game->kinds.tile[name], entered, game->kinds.ahead[name]);
}

// A tick, steps 1 and 2.
static inline void move_eaten_ghosts(struct block *game, struct frame *frame, mask ticking) {
    FOR_EACH_GHOST (name, BLINKY) {
        struct ghost *ghost = &game->ghosts[name];
        const mask eaten = ticking & ge(ghost->phase, MARKED_EATEN);
        if (!any(eaten))
            continue;
        const mask eyes = eaten & le(ghost->phase, EYES);
        move_into_house(game, frame->world, name, eaten);
        stride(game, frame, name, eyes);
        const mask at_door = eq(ghost->x, game->fixed.door_x) & eq(ghost->y, game->fixed.door_y);
        set(ghost->phase, eyes, pick(at_door, ENTERING, EYES));
    }
}

// A tick, step 4. Gives the lanes with a contact.
static inline mask touch_ghosts(struct block *game, struct frame *frame, mask ticking) {
    const struct pacman *pacman = &game->pacman;
    const bytes col = tile_of(pacman->x), row = tile_of(pacman->y);

    // 1 + the ghost. Later tests overwrite earlier ones, so Clyde's tile has the last word.
    bytes touched = {0};
    const mask fright = ticking & fright_is_on(game);
    if (any(fright)) {
        FOR_EACH_GHOST (name, BLINKY) {
            const struct ghost *ghost = &game->ghosts[name];
            // One-sided, as on the machine: the ghost is below him and to his left.
            const mask near = le((ghost->y - pacman->y) | (pacman->x - ghost->x), NEAR_CONTACT_PX);
            set(touched, fright & is_roaming(ghost) & near, 1 + name);
        }
    }
    FOR_EACH_GHOST (name, BLINKY) {
        const struct ghost *ghost = &game->ghosts[name];
        const mask same_tile = eq((ghost->tile_col ^ col) | (ghost->tile_row ^ row), 0);
        set(touched, is_roaming(ghost) & same_tile, 1 + name);
    }

    const mask contact = ticking & nonzero(touched);
    if (!any(contact))
        return NO_LANES;
    mask eats = NO_LANES;
    FOR_EACH_GHOST (name, BLINKY)
        eats |= contact & eq(touched, 1 + name) & nonzero(game->ghosts[name].blue);
    set(game->victim, eats, touched);
    score_ghost(game, frame, eats);
    count_event(frame->events, EVENT_GHOST, eats);
    frame->dead |= contact & ~eats;
    return contact;
}

static inline void raise_elroy(struct block *game, mask blinky_roaming) {
    mask due = blinky_roaming & ~is_home(&game->ghosts[CLYDE]);
    for (int stage = 1; stage <= 2 && any(due); stage++) {
        due &= number_at_least(DIGITS(game->dots), game->fixed.elroy_dots[stage - 1]);
        set(game->elroy, due, most(game->elroy, stage));
    }
}

// Consults the first pattern that applies, and gives the lanes that stride.
static inline mask consult_ghost_pattern(struct block *game, int name, mask roaming) {
    struct ghost *ghost = &game->ghosts[name];
    const mask in_tunnel = roaming & has(game->kinds.tile[name], KIND_TUNNEL);
    const mask blue = roaming & ~in_tunnel & nonzero(ghost->blue);
    mask hunting = roaming & ~in_tunnel & ~blue;
    mask strides = consult(game, PATTERN_TUNNEL, &ghost->tunnel_pace, in_tunnel) |
                   consult(game, PATTERN_BLUE, &ghost->blue_pace, blue);
    if (name == BLINKY && any(hunting & nonzero(game->elroy))) {
        strides |=
            consult(game, PATTERN_ELROY_2, &game->elroy_2_pace, hunting & eq(game->elroy, 2));
        strides |=
            consult(game, PATTERN_ELROY_1, &game->elroy_1_pace, hunting & eq(game->elroy, 1));
        hunting &= eq(game->elroy, 0);
    }
    return strides | consult(game, PATTERN_GHOST, &ghost->pace, hunting);
}

// A tick, step 6.
static inline void move_roaming_ghosts(struct block *game, struct frame *frame, mask ticking) {
    raise_elroy(game, ticking & is_roaming(&game->ghosts[BLINKY]));
    FOR_EACH_GHOST (name, BLINKY) {
        const mask roaming = ticking & is_roaming(&game->ghosts[name]);
        const mask striding = any(roaming) ? consult_ghost_pattern(game, name, roaming) : NO_LANES;
        if (any(striding))
            stride(game, frame, name, striding);
    }
}

// A tick, step 7.
static inline void run_fright_timer(struct block *game, mask ticking) {
    const mask fright = ticking & fright_is_on(game);
    if (!any(fright))
        return;
    bytes any_blue = {0};
    FOR_EACH_GHOST (name, BLINKY)
        any_blue |= game->ghosts[name].blue;
    number_decrement(DIGITS(game->fright_ticks), fright);
    number_set(DIGITS(game->fright_ticks), fright & eq(any_blue, 0), 0);

    const mask ends = fright & ~fright_is_on(game);
    FOR_EACH_GHOST (name, BLINKY)
        set(game->ghosts[name].blue, ends & is_alive(&game->ghosts[name]), 0);
}
