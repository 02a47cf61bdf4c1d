// "Planning", second half: which plan a ghost makes, and among which turns.
#pragma once

#include "arcade/minds/minds.h"

static inline bytes draw_blue_turn(bytes candidates, bytes random) {
    // The machine's own proportions.
    const bytes drawn =
        pick(lt(random, 64), RIGHT, pick(lt(random, 137), DOWN, pick(lt(random, 214), LEFT, UP)));
    return first_clockwise(candidates, drawn);
}

static inline bytes prefer_homeward(const struct block *game, const struct arcade_world *world,
                                    const struct ghost *ghost, mask eyes, bytes candidates) {
    bytes homeward = {0};
    look_up_tiles(homeward, eyes, world, game, homeward, ghost->ahead_col, ghost->ahead_row);
    return pick(has(candidates, homeward), candidates & homeward, candidates);
}

static inline void plan(struct block *game, const struct frame *frame, int name,
                        bytes standing_in) {
    struct ghost *ghost = &game->ghosts[name];
    const mask turned = frame->turned[name];
    if (!any(turned))
        return;

    // A ghost's stride, step 2. The no-up zones are stretches in which a hunter just goes on.
    const bool arcade_mind = frame->world->base.minds.of_ghost[name] == PACENV_MIND_ARCADE;
    const mask asked = turned & ~has(standing_in, KIND_EDGE);
    const mask blue_plan = asked & frame->turned_blue[name];
    mask normal_plan = asked & ~blue_plan;
    if (arcade_mind)
        normal_plan &= ~has(standing_in, KIND_NO_UP);

    bytes candidates = onward_exits(game->kinds.ahead[name], ghost->next);
    const mask eyes = blue_plan & ~is_alive(ghost);
    mask fleeing = blue_plan & ~eyes;
    if (!arcade_mind) {
        fleeing = plan_by_mind(game, frame->world, name, normal_plan, fleeing, candidates);
        normal_plan = NO_LANES;
    }

    if (any(fleeing))
        set(ghost->next, fleeing, draw_blue_turn(candidates, game->random[name]));
    struct target target = hunting_target(game, name);
    if (any(eyes)) {
        aim_at_door(&target, eyes, game);
        candidates = prefer_homeward(game, frame->world, ghost, eyes, candidates);
    }
    set(ghost->next, normal_plan | eyes, steer_for(ghost, candidates, target));
}

// A frame, step 8. The look-ups come first, so that they wait for memory together.
static inline void make_plans(struct block *game, const struct frame *frame) {
    bytes standing_in[GHOST_COUNT];
    FOR_EACH_GHOST (name, BLINKY) {
        const struct ghost *ghost = &game->ghosts[name];
        standing_in[name] = game->kinds.ahead[name];
        if (any(frame->turned[name]))
            look_up_tiles(game->kinds.ahead[name], frame->turned[name], frame->world, game, kind,
                          ghost->ahead_col, ghost->ahead_row);
    }
    FOR_EACH_GHOST (name, BLINKY)
        plan(game, frame, name, standing_in[name]);
}
