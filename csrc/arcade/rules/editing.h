// Setting up a position to order, and all that follows from it (docs/rules.md, Edited positions).
#pragma once

#include <inttypes.h>
#include <stdio.h>

#include "arcade/rules/frame.h"
#include "arcade/rules/starting.h"
#include "common/error.h"

// One game of a block, while it is edited.
struct editor {
    struct block *game;
    const struct arcade_world *world;
    const struct maze *maze;
    lane_set lane;
    mask where;
    pacenv_error *error;
};

// Checks a column, a row and a direction, and gives the tile.
static pacenv_status read_tile(const struct editor *editor, const char *argument,
                               const int64_t place[3], unsigned *tile) {
    if (place[2] < RIGHT || place[2] > UP)
        return fail_argument(editor->error, "%s: the direction must be 0 to 3, not %" PRId64,
                             argument, place[2]);
    if (place[0] < SCREEN_COL(0) || place[0] >= SCREEN_COL(FIELD_SIZE) || place[1] < MAZE_TOP_ROW ||
        place[1] >= MAZE_TOP_ROW + MAZE_ROWS)
        return fail_argument(editor->error,
                             "%s: tile (%" PRId64 ", %" PRId64
                             ") is outside the maze, which has columns -2 to 29 and rows 3 to 33",
                             argument, place[0], place[1]);
    *tile = tile_at((unsigned)COL(place[0]), (unsigned)ROW(place[1]));
    return PACENV_OK;
}

static pacenv_status refuse_tile(const struct editor *editor, const char *argument, unsigned tile) {
    static const char *const causes[] = {[TERRAIN_WALL] = "is in a wall",
                                         [TERRAIN_DOOR] = "is the ghosts' door",
                                         [TERRAIN_HOUSE] = "is in a house or a pen",
                                         [TERRAIN_OPEN] = "is cut off from the ghost's start"};
    return fail_argument(editor->error, "%s: tile (%d, %d) %s", argument,
                         SCREEN_COL((int)(tile % FIELD_SIZE)), SCREEN_ROW((int)(tile / FIELD_SIZE)),
                         causes[editor->maze->terrain[tile]]);
}

static inline struct position centre_of_tile(unsigned tile) {
    return (struct position){splat(tile % FIELD_SIZE * TILE_PX + CENTRE_X),
                             splat(tile / FIELD_SIZE * TILE_PX + CENTRE_Y)};
}

static pacenv_status edit_pacman(const struct editor *editor, const int64_t place[3]) {
    unsigned tile = 0;
    if (read_tile(editor, "pacman", place, &tile))
        return PACENV_INVALID_ARGUMENT;
    if (editor->maze->terrain[tile] != TERRAIN_OPEN)
        return refuse_tile(editor, "pacman", tile);
    const struct position centre = centre_of_tile(tile);
    place_pacman(&editor->game->pacman, editor->where, centre.x, centre.y, splat(place[2]));
    set(editor->game->pacman.stall, editor->where, 0);
    return PACENV_OK;
}

static pacenv_status edit_ghost(const struct editor *editor, int ghost_index,
                                const int64_t place[3]) {
    struct block *game = editor->game;
    struct ghost *ghost = &game->ghosts[ghost_index];
    const struct maze *maze = editor->maze;
    char argument[32];
    (void)snprintf(argument, sizeof argument, "ghosts[\"%s\"]",
                   editor->world->base.enemy_names[ghost_index]);
    unsigned tile = 0;
    if (any(editor->where & is_absent(ghost)))
        return fail_argument(editor->error, "%s: this ghost is absent from the game", argument);
    if (read_tile(editor, argument, place, &tile))
        return PACENV_INVALID_ARGUMENT;
    if (maze->has_house ? maze->terrain[tile] != TERRAIN_OPEN : !maze->homeward[ghost_index][tile])
        return refuse_tile(editor, argument, tile);

    const struct position centre = centre_of_tile(tile);
    set(ghost->blue, editor->where & in_phases(ghost, MARKED_EATEN, SIDLING), 0);
    place_ghost(ghost, editor->where, centre.x, centre.y, splat(place[2]));
    cancel_pause(game, editor->where & eq(game->victim, 1 + ghost_index));
    return PACENV_OK;
}

// A ghost that was put on a tile plans as if it had walked there from the tile behind it.
static void plan_after_edit(const struct editor *editor, int ghost_index) {
    struct block *game = editor->game;
    const struct ghost *ghost = &game->ghosts[ghost_index];
    request_plan(game, ghost_index, editor->where);
    game->requests[ghost_index].blue = editor->where & nonzero(ghost->blue);

    bytes col = ghost->ahead_col, row = ghost->ahead_row, behind = {0};
    step(&col, &row, editor->where, opposite(ghost->direction));
    look_up_tiles(behind, editor->where, editor->world, game, kind, col, row);
    plan(game, editor->world, ghost_index, behind);
}

static pacenv_status edit_dots(const struct editor *editor, const bool *dots) {
    uint64_t *uneaten = editor->game->uneaten[editor->lane];
    memset(uneaten, 0, sizeof editor->game->uneaten[0]);
    for (int row = 0; row < MAZE_ROWS; row++) {
        for (int col = 0; col < MAZE_COLS; col++) {
            if (!*dots++)
                continue;
            const unsigned tile = tile_at(COL(col), ROW(MAZE_TOP_ROW + row));
            if (!(editor->maze->kind[tile] & KIND_DOT))
                return fail_argument(
                    editor->error, "dots[%d, %d] is set, but the maze has no dot there", row, col);
            const unsigned dot = editor->maze->node[tile];
            uneaten[dot / 64] |= UINT64_C(1) << dot % 64;
        }
    }
    number_set_lane(
        DIGITS(editor->game->dots), editor->lane,
        (uint64_t)(editor->maze->dot_count - count_uneaten(editor->game, editor->lane)));
    return PACENV_OK;
}

// The wave timer runs on, and the new level's schedule says which wave that is.
static void edit_level(const struct editor *editor, int64_t level) {
    struct block *game = editor->game;
    set(game->level, editor->where, level);
    spread_constants(game, editor->world, only_lane(editor->lane));
    set(game->idle_timer, editor->where & ge(game->idle_timer, game->fixed.idle_limit), 0);
    set(game->wave, editor->where, 0);
    for (int wave = 0; wave < LAST_WAVE; wave++) {
        bytes end[2];
        look_up_wave_end(game, end);
        add(game->wave, editor->where & number_at_least(DIGITS(game->wave_timer), end), 1);
    }
}

// Sets what eating so many dots of this level would have brought about.
static void follow_dots(const struct editor *editor) {
    struct block *game = editor->game;
    const mask where = editor->where, shared = nonzero(game->shared_mode);
    set(game->fruits_appeared, where, 0);
    for (int fruit = 0; fruit < 2; fruit++)
        add(game->fruits_appeared,
            where & ~number_at_least(game->fixed.fruit_dots[fruit], 2, game->dots), 1 << fruit);
    set(game->fruit_countdown, where & eq(game->fruits_appeared, 0), 0);

    bytes uncounted = pick(nonzero(game->dots[1]), 255, game->dots[0]);
    FOR_EACH_GHOST (ghost_index, PINKY) {
        const bytes counted = least(uncounted, game->fixed.ghosts[ghost_index].dot_limit);
        set(game->ghosts[ghost_index].dot_counter, where & ~shared, counted);
        uncounted -= counted;
    }

    // Only after a death could Clyde still be holding Elroy back.
    set(game->elroy, where, 0);
    raise_elroy(game, where & ~is_absent(&game->ghosts[BLINKY]) &
                          ~(shared & is_home(&game->ghosts[CLYDE])));
}

static pacenv_status edit_score(const struct editor *editor, int64_t points) {
    if (points < 0 || points > MAX_SCORE || (points % DOT_POINTS && points != MAX_SCORE))
        return fail_argument(
            editor->error,
            "score must be a multiple of 10 from 0 to %d, or that limit, not %" PRId64, MAX_SCORE,
            points);
    number_set_lane(DIGITS(editor->game->score), editor->lane, (uint64_t)points);
    set(editor->game->extra_life_given, editor->where, points >= EXTRA_LIFE_POINTS);
    return PACENV_OK;
}

static pacenv_status edit_fright(const struct editor *editor, int64_t ticks) {
    if (ticks < 0 || ticks > UINT16_MAX)
        return fail_argument(editor->error, "fright_ticks must be 0 to %d, not %" PRId64,
                             UINT16_MAX, ticks);
    struct block *game = editor->game;
    number_set_lane(DIGITS(game->fright_ticks), editor->lane, (uint64_t)ticks);
    set(game->chain, editor->where, 0);
    FOR_EACH_GHOST (ghost_index, BLINKY) {
        // A ghost that has been caught stays eaten, whatever becomes of the fright.
        struct ghost *ghost = &game->ghosts[ghost_index];
        const mask caught = eq(game->victim, 1 + ghost_index) | eq(ghost->phase, MARKED_EATEN);
        set(ghost->phase, editor->where & caught, EYES);
        set(ghost->blue, editor->where & is_alive(ghost), ticks > 0);
    }
    cancel_pause(game, editor->where);
    return PACENV_OK;
}

static pacenv_status edit_actors(const struct editor *editor, const struct game_edit *edit) {
    pacenv_status status = edit->pacman ? edit_pacman(editor, edit->pacman) : PACENV_OK;
    for (int ghost_index = BLINKY; ghost_index < GHOST_COUNT && !status; ghost_index++)
        if (edit->enemies[ghost_index])
            status = edit_ghost(editor, ghost_index, edit->enemies[ghost_index]);
    return status;
}

static pacenv_status arcade_edit(const struct world *world, void *block, lane_set lane,
                                 const struct game_edit *edit, pacenv_error *error) {
    struct block *game = block;
    const struct editor editor = {game, arcade_world(world),      game->maze[lane],
                                  lane, mask_of(only_lane(lane)), error};
    const bool new_level = edit->level && *edit->level != at(game->level, lane);
    const uint64_t dots_before = number_at_lane(DIGITS(game->dots), lane);
    if (edit_actors(&editor, edit) || (edit->dots && edit_dots(&editor, edit->dots)) ||
        (edit->score && edit_score(&editor, *edit->score)) ||
        (edit->fright_ticks && edit_fright(&editor, *edit->fright_ticks)))
        return PACENV_INVALID_ARGUMENT;
    if (edit->lives)
        set(game->lives, editor.where, *edit->lives);
    if (new_level)
        edit_level(&editor, *edit->level);

    if (edit->pacman || edit->dots)
        clear_pacman_tile(game, lane);
    if (count_uneaten(game, lane) == 0)
        return fail_argument(error, "%s: a dot must remain on another tile than Pac-Man's",
                             edit->dots ? "dots" : "pacman");
    if (new_level || number_at_lane(DIGITS(game->dots), lane) != dots_before)
        follow_dots(&editor);

    refresh_caches(game, editor.where);
    for (int ghost_index = BLINKY; ghost_index < GHOST_COUNT; ghost_index++)
        if (edit->enemies[ghost_index])
            plan_after_edit(&editor, ghost_index);
    return PACENV_OK;
}
