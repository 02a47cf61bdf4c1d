// Which plan a ghost makes, and among which turns (docs/rules.md, Planning).
#pragma once

#include "arcade/minds/minds.h"

static inline bytes draw_blue_turn(bytes candidates, bytes random) {
    // The machine's own proportions.
    const bytes drawn =
        pick(lt(random, 64), RIGHT, pick(lt(random, 137), DOWN, pick(lt(random, 214), LEFT, UP)));
    return first_clockwise(candidates, drawn);
}

// The candidates of eyes at a tile. With a house, those of the usual ones that lead home, if any
// do. Without, all the ways home, even back or through a pen's door.
static inline bytes homeward_exits(const struct block *game, const struct arcade_world *world,
                                   int ghost_index, bytes col, bytes row, mask eyes,
                                   bytes candidates) {
    bytes homeward = {0};
    look_up_tiles(homeward, eyes, world, game, homeward[ghost_index], col, row);
    set(homeward, has_house(game), homeward & candidates);
    return pick(nonzero(homeward), homeward, candidates);
}

static inline void plan(struct block *game, const struct frame *frame, int ghost_index,
                        bytes standing_in) {
    struct ghost *ghost = &game->ghosts[ghost_index];
    const mask turned = frame->turned[ghost_index];
    if (!any(turned))
        return;

    // Who asks for which plan (docs/rules.md, A ghost's stride, step 2).
    const mask arcade_mind = eq(game->minds[ghost_index], PACENV_MIND_ARCADE);
    const mask asked = turned & ~has(standing_in, KIND_EDGE);
    const mask blue_plan = asked & frame->turned_blue[ghost_index];
    const mask hunting = asked & ~blue_plan;
    const mask normal_plan = hunting & arcade_mind & ~has(standing_in, KIND_NO_UP);

    bytes candidates = onward_exits(game->kinds.ahead[ghost_index], ghost->next);
    const mask eyes = blue_plan & ~is_alive(ghost);
    mask fleeing = blue_plan & ~eyes;
    if (any(asked & ~arcade_mind))
        fleeing = plan_by_mind(game, ghost_index, hunting & ~arcade_mind, fleeing, candidates);

    if (any(fleeing))
        set(ghost->next, fleeing, draw_blue_turn(candidates, game->random[ghost_index]));
    struct target target = hunting_target(game, ghost_index);
    if (any(eyes)) {
        aim_for_home(&target, eyes, game, ghost_index);
        candidates = homeward_exits(game, frame->world, ghost_index, ghost->ahead_col,
                                    ghost->ahead_row, eyes, candidates);
    }
    set(ghost->next, normal_plan | eyes, steer_for(ghost, candidates, target));
}

// Plans (docs/rules.md, A frame, step 8). The look-ups come first, so that they wait for memory
// together.
static inline void make_plans(struct block *game, const struct frame *frame) {
    if (!any(frame->turned[BLINKY] | frame->turned[PINKY] | frame->turned[INKY] |
             frame->turned[CLYDE]))
        return;
    bytes standing_in[GHOST_COUNT], col[GHOST_COUNT], row[GHOST_COUNT];
    FOR_EACH_GHOST (ghost_index, BLINKY) {
        // `ahead` moves on (docs/rules.md, A ghost's stride, steps 1 and 4).
        struct ghost *ghost = &game->ghosts[ghost_index];
        const mask turned = frame->turned[ghost_index];
        set(ghost->ahead_col, turned, ghost->ahead_col & splat(FIELD_SIZE - 1));
        step(&ghost->ahead_col, &ghost->ahead_row, turned, ghost->direction);
        standing_in[ghost_index] = game->kinds.ahead[ghost_index];
        col[ghost_index] = ghost->ahead_col;
        row[ghost_index] = ghost->ahead_row;
    }
    look_up_tiles_at(game->kinds.ahead, frame->turned, GHOST_COUNT, frame->world, game,
                     offsetof(struct maze, kind), col, row);
    FOR_EACH_GHOST (ghost_index, BLINKY)
        plan(game, frame, ghost_index, standing_in[ghost_index]);
}
