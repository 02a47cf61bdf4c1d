// Starting a game, a level and a round (docs/rules.md, Starting), and going from one to the next.
#pragma once

#include "arcade/rules/house.h"
#include "arcade/rules/positions.h"

static inline void adopt_setup(struct block *game, const struct arcade_world *world, lane_set lane,
                               const struct game_setup *setup) {
    const int maze_index = setup->maze < 0 ? 0 : setup->maze;
    game->maze_index[lane] = (uint16_t)maze_index;
    const struct maze *maze = game->maze[lane] = world->mazes[maze_index].maze;
    game->dot_count[lane] = (uint16_t)maze->dot_count;
    game->energizer_count[lane] = (uint16_t)maze->energizer_count;
    FOR_EACH_GHOST (ghost_index, BLINKY)
        at(game->minds[ghost_index], lane) = setup->minds.of_ghost[ghost_index];
    at(game->cunning, lane) = (uint8_t)setup->minds.cunning;
}

// The games that share a maze and a level with the one in `lane`.
static inline mask same_maze_and_level(const struct block *game, lane_set lane) {
    bytes same_maze;
    for (int other = 0; other < LANES; other++)
        at(same_maze, other) = game->maze_index[other] == game->maze_index[lane];
    return nonzero(same_maze) & eq(game->level, at(game->level, lane));
}

static void spread_constants(struct block *game, const struct arcade_world *world, lane_set lanes) {
    bytes *planes = (bytes *)&game->fixed;
    while (lanes) {
        const lane_set lane = (lane_set)__builtin_ctzll(lanes);
        const mask alike = mask_of(lanes) & same_maze_and_level(game, lane);
        struct constants_record record;
        arcade_constants_of(game->maze[lane], at(game->level, lane), world->base.replay_format_1,
                            &record);
        for (size_t i = 0; i < sizeof record; i++)
            set(planes[i], alike, ((const uint8_t *)&record)[i]);
        lanes &= ~lanes_of(alike);
    }
}

// Whether a ghost takes no part in these games.
static inline mask is_left_out(const struct block *game, int ghost_index) {
    return eq(game->minds[ghost_index], PACENV_MIND_NONE) |
           le(game->fixed.ghost_count, ghost_index);
}

static inline void start_pacman(struct block *game, mask where) {
    struct pacman *pacman = &game->pacman;
    place_pacman(pacman, where, game->fixed.start_x, game->fixed.start_y, splat(LEFT));
    set(pacman->stall, where, 1);
    set(pacman->pace, where, 0);
    set(pacman->fright_pace, where, 0);
}

static inline void start_ghost(struct block *game, int ghost_index, mask where) {
    struct ghost *ghost = &game->ghosts[ghost_index];
    place_ghost(ghost, where, game->fixed.ghosts[ghost_index].start_x,
                game->fixed.ghosts[ghost_index].start_y,
                game->fixed.ghosts[ghost_index].start_direction);
    if (ghost_index != BLINKY)
        set(ghost->phase, where & has_house(game), HOME);
    set(ghost->phase, where & is_left_out(game, ghost_index), ABSENT_GHOST);
    set(ghost->blue, where, 0);
    set(ghost->pace, where, 0);
    set(ghost->blue_pace, where, 0);
    set(ghost->tunnel_pace, where, 0);
    number_set(DIGITS(ghost->memory), where, 0);
}

static void start_round(struct block *game, mask where) {
    start_pacman(game, where);
    FOR_EACH_GHOST (ghost_index, BLINKY)
        start_ghost(game, ghost_index, where);

    set(game->clock, where, 0);
    set(game->wave, where, 0);
    number_set(DIGITS(game->wave_timer), where, 0);
    number_set(DIGITS(game->fright_ticks), where, 0);
    set(game->chain, where, 0);
    cancel_pause(game, where);
    set(game->elroy, where, 0);
    set(game->elroy_1_pace, where, 0);
    set(game->elroy_2_pace, where, 0);
    set(game->idle_timer, where, 0);
    set(game->shared_counter, where, 0);
    set(game->house_beat, where, 0);
    set(game->fruit_countdown, where, 0);
    set(game->end, where, END_NONE);
    // `dots seen` is zeroed, so it differs from the dots eaten unless there are none.
    set(game->dot_unseen, where, pick(number_nonzero(DIGITS(game->dots)), 1, 0));

    refresh_caches(game, where);
    // Only a start that was moved away from Blinky can have a dot.
    FOR_EACH_LANE (lane, lanes_of(where & has(game->kinds.pacman, KIND_DOT)))
        clear_pacman_tile(game, lane);
}

// Without its first round.
static void start_level(struct block *game, const struct arcade_world *world, mask where) {
    spread_constants(game, world, lanes_of(where));
    FOR_EACH_LANE (lane, lanes_of(where))
        memcpy(game->uneaten[lane], game->maze[lane]->all_dots, sizeof game->uneaten[lane]);
    number_set(DIGITS(game->dots), where, 0);
    FOR_EACH_GHOST (ghost_index, BLINKY)
        set(game->ghosts[ghost_index].dot_counter, where, 0);
    set(game->shared_mode, where, 0);
    set(game->fruits_appeared, where, 0);
}

static void arcade_start(const struct world *world, void *block, lane_set lanes,
                         const struct game_setup *setups, const uint32_t *random_states) {
    struct block *game = block;
    const mask where = mask_of(lanes);
    FOR_EACH_LANE (lane, lanes) {
        at(game->level, lane) = setups[lane].level;
        at(game->lives, lane) = setups[lane].lives;
        adopt_setup(game, arcade_world(world), lane, &setups[lane]);
        number_set_lane(DIGITS(game->random), lane, random_states[lane]);
    }
    number_set(DIGITS(game->score), where, 0);
    set(game->extra_life_given, where, 0);
    set(game->stick, where, PACENV_ACTION_NONE);
    start_level(game, arcade_world(world), where);
    start_round(game, where);
    if (world->random_start)
        start_at_random(game, lanes);
}

// The end of a round (docs/rules.md, A frame, step 9). A game that is over stays as its last frame
// left it.
static struct round_ends arcade_next_round(const struct world *world, void *block, lane_set lanes,
                                           struct game_events *events) {
    struct block *game = block;
    const mask cleared = mask_of(lanes) & eq(game->end, END_CLEARED);
    const mask died = mask_of(lanes) & ~cleared;
    count_event(events, EVENT_LEVEL_CLEARED, cleared);
    count_event(events, EVENT_DEATH, died);

    subtract(game->lives, died & nonzero(game->lives), 1);
    const mask over = (died & eq(game->lives, 0)) | (cleared & eq(game->level, LAST_LEVEL));
    set(game->shared_mode, died & ~over, 1);
    if (any(cleared & ~over)) {
        add(game->level, cleared & ~over, 1);
        start_level(game, arcade_world(world), cleared & ~over);
    }
    if (any((died | cleared) & ~over))
        start_round(game, (died | cleared) & ~over);
    return (struct round_ends){.life_lost = lanes_of(died), .game_over = lanes_of(over)};
}
