// A game in the rules' own words and screen coordinates, for people and viewers.
#pragma once

#include "arcade/rules/record.h"
#include "batch/game.h"

enum ghost_mode { GHOST_MODE_HUNTING, GHOST_MODE_BLUE, GHOST_MODE_EYES, GHOST_MODE_ABSENT };

// The columns of the recordings come first. Tiles are (column, row).
// clang-format off
#define INSPECTION_FIELDS(ONE, ARRAY)                                                              \
    ONE(level) ONE(lives) ONE(score) ONE(dots) ONE(pac_x) ONE(pac_y)                               \
    ONE(blinky_x) ONE(blinky_y) ONE(blinky_mode) ONE(pinky_x) ONE(pinky_y) ONE(pinky_mode)         \
    ONE(inky_x) ONE(inky_y) ONE(inky_mode) ONE(clyde_x) ONE(clyde_y) ONE(clyde_mode)               \
    ONE(fruit) ONE(wave) ONE(elroy) ONE(paused) ONE(end)                                           \
    ONE(stick) ONE(pac_direction) ONE(dots_left) ONE(wave_timer) ONE(wave_end) ONE(fright_ticks)   \
    ONE(chain) ONE(idle_timer) ONE(idle_limit) ONE(shared_mode) ONE(shared_counter) ONE(maze)      \
    ARRAY(ghost_phase, [4], "(4,)") ARRAY(ghost_direction, [4], "(4,)")                            \
    ARRAY(ghost_next, [4], "(4,)") ARRAY(ghost_dot_counter, [4], "(4,)")                           \
    ARRAY(ghost_dot_limit, [4], "(4,)") ARRAY(ghost_aim, [4], "(4,)")                              \
    ARRAY(ghost_ahead, [4][2], "(4,2)") ARRAY(ghost_target, [4][2], "(4,2)")                       \
    ARRAY(inky_pivot, [2], "(2,)") ONE(clyde_radius)
// clang-format on

#define INSPECTION_ONE(name) int32_t name;
#define INSPECTION_ARRAY(name, extent, shape) int32_t name extent;

struct inspection {
    INSPECTION_FIELDS(INSPECTION_ONE, INSPECTION_ARRAY)
};

enum { MAX_PATH_TILES = 255, STEERED_PATH_TILES = 32 };

// A path runs from `ahead`, as if Pac-Man stood still.
struct overlay {
    int8_t path[GHOST_COUNT][MAX_PATH_TILES][2];
    uint8_t path_length[GHOST_COUNT];
    uint8_t kinds[MAZE_ROWS][MAZE_COLS]; // enum tile_kind.
};

extern const pacenv_field arcade_inspection_fields[], arcade_overlay_fields[];

// Fills in all but `maze` and the aims, targets and pivot, which overlay.h works out in lanes.
void arcade_inspect(const struct maze *maze, const struct record *game, struct inspection *out);
