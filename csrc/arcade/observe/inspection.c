#include "arcade/observe/inspection.h"

#include "arcade/rules/levels.h"

#define DESCRIBE_ONE(name) {#name, "i4", offsetof(struct inspection, name)},
#define DESCRIBE_ARRAY(name, extent, shape) {#name, shape "i4", offsetof(struct inspection, name)},

const pacenv_field arcade_inspection_fields[] = {
    INSPECTION_FIELDS(DESCRIBE_ONE, DESCRIBE_ARRAY){0},
};

const pacenv_field arcade_overlay_fields[] = {
    {"path", "(4,255,2)i1", offsetof(struct overlay, path)},
    {"path_length", "(4,)u1", offsetof(struct overlay, path_length)},
    {"kinds", "(31,28)u1", offsetof(struct overlay, kinds)},
    {0},
};
_Static_assert(sizeof(struct overlay) == 4 * 255 * 2 + 4 + 31 * 28, "as described above");

static enum ghost_mode ghost_mode(const struct ghost_record *ghost) {
    if (ghost->phase == ABSENT_GHOST)
        return GHOST_MODE_ABSENT;
    return ghost->phase >= EYES ? GHOST_MODE_EYES
           : ghost->blue        ? GHOST_MODE_BLUE
                                : GHOST_MODE_HUNTING;
}

// An absent ghost's fields are 0, except for its mode and its phase.
#define IF_PRESENT(index, value) (game->ghosts[index].phase == ABSENT_GHOST ? 0 : (value))

#define GHOST_COLUMNS(name, index)                                                                 \
    .name##_x = IF_PRESENT(index, SCREEN_X(game->ghosts[index].x)),                                \
    .name##_y = IF_PRESENT(index, SCREEN_Y(game->ghosts[index].y)),                                \
    .name##_mode = ghost_mode(&game->ghosts[index])

void arcade_inspect(const struct maze *maze, const struct record *game, struct inspection *out) {
    const struct level level = level_rules(game->level);
    const int wave = level.wave_schedule * WAVES + game->wave;
    *out = (struct inspection){
        .level = game->level,
        .lives = game->lives,
        .score = (int32_t)NUMBER(game->score),
        .dots = (int32_t)NUMBER(game->dots),
        .pac_x = SCREEN_X(game->pacman.x),
        .pac_y = SCREEN_Y(game->pacman.y),
        GHOST_COLUMNS(blinky, BLINKY),
        GHOST_COLUMNS(pinky, PINKY),
        GHOST_COLUMNS(inky, INKY),
        GHOST_COLUMNS(clyde, CLYDE),
        .fruit = game->fruit_countdown > 0,
        .wave = game->wave,
        .elroy = game->elroy,
        .paused = game->victim > 0,
        .end = game->end,
        .stick = game->stick,
        .pac_direction = game->pacman.direction,
        .dots_left = maze->dot_count - (int32_t)NUMBER(game->dots),
        .wave_timer = (int32_t)NUMBER(game->wave_timer),
        .wave_end = wave_ends[0][wave] | wave_ends[1][wave] << 8,
        .fright_ticks = (int32_t)NUMBER(game->fright_ticks),
        .chain = game->chain,
        .idle_timer = game->idle_timer,
        .idle_limit = level.idle_limit_frames,
        .shared_mode = game->shared_mode,
        .shared_counter = game->shared_counter,
    };
    for (int i = BLINKY; i < GHOST_COUNT; i++) {
        const struct ghost_record *ghost = &game->ghosts[i];
        out->ghost_phase[i] = ghost->phase;
        if (ghost->phase == ABSENT_GHOST)
            continue;
        out->ghost_direction[i] = ghost->direction;
        out->ghost_next[i] = ghost->next;
        out->ghost_dot_counter[i] = ghost->dot_counter;
        out->ghost_dot_limit[i] = maze_scale_dots(maze, level.dot_limits[i]);
        out->ghost_ahead[i][0] = SCREEN_COL((int8_t)ghost->ahead_col);
        out->ghost_ahead[i][1] = SCREEN_ROW(ghost->ahead_row);
    }
}
