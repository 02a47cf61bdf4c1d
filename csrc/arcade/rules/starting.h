// "Starting" a game, a level and a round, and step 9 of a frame, which leads from one to the next.
#pragma once

#include "arcade/rules/house.h"

static const int fruit_dots[2] = {70, 170};
static const int shared_limits[GHOST_COUNT] = {[PINKY] = 7, [INKY] = 17, [CLYDE] = 32};

static inline void spread_constants(struct block *game, const struct maze *maze, lane_set lane) {
    const struct level level = level_rules(at(game->level, lane));
    struct constants *fixed = &game->fixed;
    at(fixed->speed_class_bit, lane) = 1 << level.speed_class;
    at(fixed->first_wave, lane) = level.wave_schedule * WAVES;
    at(fixed->idle_limit, lane) = level.idle_limit_frames;
    number_set_lane(DIGITS(fixed->fright_ticks), lane, level.fright_ticks);
    number_set_lane(DIGITS(fixed->fruit_points), lane, level.fruit_points);
    number_set_lane(DIGITS(fixed->all_dots), lane, maze->dot_count);
    for (int i = 0; i < 2; i++) {
        const int elroy_dots_left = maze_scale_dots(maze, level.elroy_1_dots_left >> i);
        number_set_lane(DIGITS(fixed->elroy_dots[i]), lane, maze->dot_count - elroy_dots_left);
        number_set_lane(DIGITS(fixed->fruit_dots[i]), lane, maze_scale_dots(maze, fruit_dots[i]));
    }
    FOR_EACH_GHOST (name, PINKY) {
        at(fixed->dot_limits[name], lane) = maze_scale_dots(maze, level.dot_limits[name]);
        at(fixed->shared_limits[name], lane) = maze_scale_dots(maze, shared_limits[name]);
    }
    at(fixed->door_x, lane) = maze->door.x;
    at(fixed->door_y, lane) = maze->door.y;
    at(fixed->start_x, lane) = maze->start.x;
    at(fixed->start_y, lane) = maze->start.y;
    at(fixed->fruit_x, lane) = maze->fruit.x;
    at(fixed->fruit_y, lane) = maze->fruit.y;
}

// Brings the caches up to date after the actors were put somewhere new.
static inline void refresh_caches(struct block *game, const struct arcade_world *world,
                                  mask where) {
    look_up_tiles(game->kinds.pacman, where, world, game, kind, tile_of(game->pacman.x),
                  tile_of(game->pacman.y));
    for (int name = BLINKY; name < GHOST_COUNT; name++) {
        const struct ghost *ghost = &game->ghosts[name];
        look_up_tiles(game->kinds.tile[name], where, world, game, kind, ghost->tile_col,
                      ghost->tile_row);
        look_up_tiles(game->kinds.ahead[name], where, world, game, kind, ghost->ahead_col,
                      ghost->ahead_row);
    }
    set(game->dirty, where, DIRTY_NEW_TILE | DIRTY_DOTS_CHANGED);
}

static inline void place_pacman(struct block *game, mask where) {
    struct pacman *pacman = &game->pacman;
    set(pacman->x, where, game->fixed.start_x);
    set(pacman->y, where, game->fixed.start_y);
    set(pacman->direction, where, LEFT);
    set(pacman->facing, where, LEFT);
    set(pacman->last_stick, where, LEFT);
    set(pacman->stall, where, 1);
    set(pacman->pace, where, 0);
    set(pacman->fright_pace, where, 0);
}

static inline void place_ghost(struct block *game, int name, mask where) {
    static const uint8_t directions[GHOST_COUNT] = {LEFT, DOWN, UP, UP};
    struct ghost *ghost = &game->ghosts[name];
    set(ghost->x, where, home_x(game, name));
    set(ghost->y, where, game->fixed.door_y + (uint8_t)(name == BLINKY ? 0 : HOUSE_MIDDLE_PX));
    set(ghost->phase, where, name == BLINKY ? ROAMING : HOME);
    set(ghost->direction, where, directions[name]);
    set(ghost->next, where, directions[name]);
    set(ghost->tile_col, where, tile_of(ghost->x));
    set(ghost->tile_row, where, tile_of(ghost->y));
    set(ghost->ahead_col, where, ghost->tile_col);
    set(ghost->ahead_row, where, ghost->tile_row);
    set(ghost->blue, where, 0);
    set(ghost->reversal_due, where, 0);
    set(ghost->pace, where, 0);
    set(ghost->blue_pace, where, 0);
    set(ghost->tunnel_pace, where, 0);
    number_set(DIGITS(ghost->memory), where, 0);
}

static void start_round(struct block *game, const struct arcade_world *world, mask where) {
    place_pacman(game, where);
    FOR_EACH_GHOST (name, BLINKY)
        place_ghost(game, name, where);

    set(game->clock, where, 0);
    set(game->wave, where, 0);
    number_set(DIGITS(game->wave_timer), where, 0);
    number_set(DIGITS(game->fright_ticks), where, 0);
    set(game->chain, where, 0);
    set(game->victim, where, 0);
    set(game->pause_running, where, 0);
    set(game->pause_countdown, where, 0);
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

    refresh_caches(game, world, where);
}

// Without its first round.
static void start_level(struct block *game, mask where) {
    FOR_EACH_LANE (lane, lanes_of(where)) {
        const struct maze *maze = game->maze[lane];
        memcpy(game->uneaten[lane], maze->all_dots, sizeof maze->all_dots);
        spread_constants(game, maze, lane);
    }
    number_set(DIGITS(game->dots), where, 0);
    FOR_EACH_GHOST (name, BLINKY)
        set(game->ghosts[name].dot_counter, where, 0);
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
        choose_maze(game, arcade_world(world), lane, setups[lane].maze);
        number_set_lane(DIGITS(game->random), lane, random_states[lane]);
    }
    number_set(DIGITS(game->score), where, 0);
    set(game->extra_life_given, where, 0);
    set(game->stick, where, PACENV_ACTION_NONE);
    start_level(game, where);
    start_round(game, arcade_world(world), where);
}

// A frame, step 9. A game that is over stays as its last frame left it.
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
        start_level(game, cleared & ~over);
    }
    if (any((died | cleared) & ~over))
        start_round(game, arcade_world(world), (died | cleared) & ~over);
    return (struct round_ends){.life_lost = lanes_of(died), .game_over = lanes_of(over)};
}
