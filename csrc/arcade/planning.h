// "Planning", second half: which plan a ghost makes, and among which turns.
#pragma once

#include "arcade/targets.h"

// The open neighbours of `ahead`, except the way back. The arcade's maze always leaves one; at a
// dead end of another maze, the way back is all there is.
static inline bytes candidates_ahead(const struct block *game, int name, bytes heading) {
    const bytes back = look_up(direction_bit, opposite(heading));
    const bytes onward = game->kinds.ahead[name] & KIND_EXITS & ~back;
    return pick(nonzero(onward), onward, back);
}

static inline bytes draw_blue_turn(bytes candidates, bytes random) {
    // The machine's own proportions.
    bytes direction = pick(lt(random, 64), RIGHT,
                           pick(lt(random, 137), DOWN, pick(lt(random, 214), LEFT, UP)));
    for (int turn = 1; turn < DIRECTION_COUNT; turn++)
        set(direction, ~is_open(candidates, direction), (direction + 1) % DIRECTION_COUNT);
    return direction;
}

static inline bytes prefer_homeward(const struct block *game, const struct arcade_world *world,
                                    const struct ghost *ghost, mask eyes, bytes candidates) {
    bytes homeward = {0};
    look_up_tiles(homeward, eyes, world, game, homeward, ghost->ahead_col, ghost->ahead_row);
    return pick(has(candidates, homeward), candidates & homeward, candidates);
}

static inline void plan(struct block *game, const struct frame *frame, int name) {
    struct ghost *ghost = &game->ghosts[name];
    const mask turned = frame->turned[name];
    if (!any(turned))
        return;

    // A ghost's stride, step 2. The no-up zones are stretches in which a hunter just goes on.
    const bytes standing_in = game->kinds.ahead[name];
    const mask asked = turned & ~has(standing_in, KIND_EDGE);
    const mask blue_plan = asked & frame->turned_blue[name];
    const mask normal_plan = asked & ~blue_plan & ~has(standing_in, KIND_NO_UP);

    look_up_tiles(game->kinds.ahead[name], turned, frame->world, game, kind, ghost->ahead_col,
                  ghost->ahead_row);
    bytes candidates = candidates_ahead(game, name, ghost->next);
    struct target target = hunting_target(game, name);

    const mask eyes = blue_plan & ~is_alive(ghost), fleeing = blue_plan & ~eyes;
    if (any(fleeing))
        set(ghost->next, fleeing, draw_blue_turn(candidates, game->random[name]));
    if (any(eyes)) {
        aim_at_door(&target, eyes, game);
        candidates = prefer_homeward(game, frame->world, ghost, eyes, candidates);
    }
    set(ghost->next, normal_plan | eyes,
        steer(candidates, target.col - ghost->ahead_col, target.row - ghost->ahead_row));
}
