// Which plan a ghost makes, and among which turns (docs/rules.md, Planning).
//
// A plan chooses the turn at the next centre, which even eyes need four frames to reach. So a frame
// only notes what the plans depend on, and those of up to four frames are made together.
#pragma once

#include "arcade/minds/minds.h"
#include "arcade/rules/tiles.h"

enum { FRAMES_PER_PLANNING = 4 };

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
    const mask guided = eyes & eq(game->fixed.has_arcade_walls, 0);
    if (!any(guided))
        return candidates;
    bytes homeward = {0};
    look_up_tiles(homeward, guided, world, game, homeward[ghost_index], col, row);
    set(homeward, has_house(game), homeward & candidates);
    return pick(nonzero(homeward), homeward, candidates);
}

// Notes all that a plan depends on and that may change before it is made.
static inline void request_plan(struct block *game, int ghost_index, mask where) {
    struct request *request = &game->requests[ghost_index];
    const struct target target = hunting_target(game, ghost_index);
    request->waiting |= where;
    set(request->target_col, where, target.col);
    set(request->target_row, where, target.row);
    set(request->random, where, game->random[ghost_index]);
}

static inline void plan(struct block *game, const struct arcade_world *world, int ghost_index,
                        bytes standing_in) {
    struct ghost *ghost = &game->ghosts[ghost_index];
    struct request *request = &game->requests[ghost_index];
    if (!any(request->waiting))
        return;

    // Who asks for which plan (docs/rules.md, A ghost's stride, step 2).
    const mask arcade_mind = eq(game->minds[ghost_index], PACENV_MIND_ARCADE);
    const mask asked = request->waiting & ~has(standing_in, KIND_EDGE);
    const mask blue_plan = asked & request->blue;
    const mask hunting = asked & ~blue_plan;
    const mask normal_plan = hunting & arcade_mind & ~has(standing_in, KIND_NO_UP);
    request->waiting = request->blue = NO_LANES;

    bytes candidates = onward_exits(game->kinds.ahead[ghost_index], ghost->next);
    const mask eyes = blue_plan & ~is_alive(ghost);
    mask fleeing = blue_plan & ~eyes;
    if (any(asked & ~arcade_mind))
        fleeing = plan_by_mind(game, ghost_index, hunting & ~arcade_mind, fleeing, candidates);

    if (any(fleeing))
        set(ghost->next, fleeing, draw_blue_turn(candidates, request->random));
    struct target target = {.col = request->target_col, .row = request->target_row};
    if (any(eyes)) {
        aim_for_home(&target, eyes, game, ghost_index);
        candidates = homeward_exits(game, world, ghost_index, ghost->ahead_col, ghost->ahead_row,
                                    eyes, candidates);
    }
    set(ghost->next, normal_plan | eyes, steer_for(ghost, candidates, target));
}

// `ahead` moves on (docs/rules.md, A ghost's stride, steps 1 and 4). A ghost may enter it before
// the plans have looked up its kind, and has to know by then whether it is in a tunnel.
static inline void move_ahead(struct block *game, int ghost_index, mask where) {
    struct ghost *ghost = &game->ghosts[ghost_index];
    set(ghost->ahead_col, where, ghost->ahead_col & splat(FIELD_SIZE - 1));
    step(&ghost->ahead_col, &ghost->ahead_row, where, ghost->direction);
    const mask at_end = where & is_open(game->kinds.tunnel_ends[ghost_index], ghost->direction);
    game->kinds.ahead[ghost_index] ^= pick(at_end, KIND_TUNNEL, 0);
}

// Plans (docs/rules.md, A frame, step 8). Inky aims by the `ahead` of Blinky, who comes before him.
static inline void request_plans(struct block *game, const struct frame *frame) {
    if (!any(frame->turned[BLINKY] | frame->turned[PINKY] | frame->turned[INKY] |
             frame->turned[CLYDE]))
        return;
    FOR_EACH_GHOST (ghost_index, BLINKY) {
        move_ahead(game, ghost_index, frame->turned[ghost_index]);
        request_plan(game, ghost_index, frame->turned[ghost_index]);
    }
}

// Other minds look at more than a request holds. A ghost can pass two centres within four frames if
// it revives without a house, or if replay format 1 has let in a state that is not legal.
static inline bool plans_can_wait(const struct block *game, const struct frame *frame) {
    _Static_assert(PACENV_MIND_ARCADE == 0, "all four are the arcade's if no bit is set");
    bytes minds = {0};
    FOR_EACH_GHOST (ghost_index, BLINKY)
        minds |= game->minds[ghost_index];
    return !any(frame->playing & (nonzero(minds) | ~has_house(game))) &&
           !frame->world->base.replay_format_1;
}

// The look-ups come first, so that they wait for memory together.
static inline void make_plans(struct block *game, const struct arcade_world *world) {
    bytes standing_in[GHOST_COUNT], col[GHOST_COUNT], row[GHOST_COUNT];
    mask waiting[GHOST_COUNT];
    FOR_EACH_GHOST (ghost_index, BLINKY) {
        waiting[ghost_index] = game->requests[ghost_index].waiting;
        standing_in[ghost_index] = game->kinds.ahead[ghost_index];
        col[ghost_index] = game->ghosts[ghost_index].ahead_col;
        row[ghost_index] = game->ghosts[ghost_index].ahead_row;
    }
    if (!any(waiting[BLINKY] | waiting[PINKY] | waiting[INKY] | waiting[CLYDE]))
        return;
    const struct tile_table tables[] = {TILE_TABLE(kind, game->kinds.ahead),
                                        TILE_TABLE(tunnel_ends, game->kinds.tunnel_ends)};
    look_up_tiles_at(tables, 2, world, game, waiting, col, row, GHOST_COUNT);
    FOR_EACH_GHOST_IN_TURN (ghost_index, BLINKY)
        plan(game, world, ghost_index, standing_in[ghost_index]);
}
