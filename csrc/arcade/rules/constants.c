#include "arcade/rules/constants.h"

#include "arcade/maze/layout.h"
#include "arcade/rules/levels.h"

static void store_pair(uint8_t pair[2], int number) {
    pair[0] = (uint8_t)number;
    pair[1] = (uint8_t)(number >> 8);
}

void arcade_constants_of(const struct maze *maze, int level, bool replay_format_1,
                         struct constants_record *out) {
    static const int fruit_dots[2] = {70, 170};
    static const int shared_limits[GHOST_COUNT] = {[PINKY] = 7, [INKY] = 17, [CLYDE] = 32};
    const struct level rules = level_rules(level);
    const struct spot start = replay_format_1 ? maze->format_1_start : maze->start;
    *out = (struct constants_record){
        .speed_bits = {.pacman = 1 << rules.speeds.pacman,
                       .pacman_in_fright = 1 << rules.speeds.pacman_in_fright,
                       .elroy_1 = 1 << rules.speeds.elroy_1,
                       .elroy_2 = 1 << rules.speeds.elroy_2,
                       .ghost = 1 << rules.speeds.ghost,
                       .blue = 1 << rules.speeds.blue,
                       .tunnel = 1 << rules.speeds.tunnel},
        .first_wave = rules.wave_schedule * WAVES,
        .idle_limit = rules.idle_limit_frames,
        .start_x = start.x,
        .start_y = start.y,
        .fruit_x = maze->fruit.x,
        .fruit_y = maze->fruit.y,
        .has_arcade_walls = maze->has_arcade_walls,
        .has_house = maze->has_house,
        .door_x = maze->door.x,
        .door_y = maze->door.y,
        .ghost_count = maze->ghost_count,
    };
    store_pair(out->fright_ticks, rules.fright_ticks);
    store_pair(out->fruit_points, rules.fruit_points);
    store_pair(out->all_dots, maze->dot_count);
    for (int i = 0; i < 2; i++) {
        const int elroy_dots_left = maze_scale_dots(maze, rules.elroy_1_dots_left >> i);
        store_pair(out->elroy_dots[i], maze->dot_count - elroy_dots_left);
        store_pair(out->fruit_dots[i], maze_scale_dots(maze, fruit_dots[i]));
    }
    for (int i = BLINKY; i < GHOST_COUNT; i++) {
        const struct ghost_start *ghost = &maze->ghosts[i];
        const bool can_move =
            maze->has_house || maze->kind[maze_spot_tile(ghost->spot)] & KIND_EXITS;
        out->ghosts[i].start_x = ghost->spot.x;
        out->ghosts[i].start_y = ghost->spot.y;
        out->ghosts[i].start_direction = ghost->direction;
        out->ghosts[i].dot_limit = maze_scale_dots(maze, rules.dot_limits[i]);
        out->ghosts[i].shared_limit = maze_scale_dots(maze, shared_limits[i]);
        out->ghosts[i].speed_mask = can_move ? 255 : 0;
    }
}
