#include "munchkin/rules/edit.h"

#include <inttypes.h>

#include "common/error.h"
#include "munchkin/maze/routes.h"
#include "munchkin/rules/levels.h"
#include "munchkin/rules/rounds.h"

// `fright_ticks` counts 120 to the second, as in the arcade game.
enum { FRIGHT_TICKS_PER_BEAT = 120 / BEATS_PER_SECOND };

static void set_munchies(struct munchkin *game, const bool remain[MUNCHIES]) {
    game->munchies_eaten = 0;
    for (int i = 0; i < MUNCHIES; i++) {
        if (remain[i] && game->munchies.kind[i] == MUNCHIE_GONE)
            munchkin_place_munchie(game, i);
        game->munchies.kind[i] = remain[i] ? munchie_kind_of(game, i) : MUNCHIE_GONE;
        game->munchies_eaten += !remain[i];
    }
}

// Everyone stays in place, unless the level has another maze.
static void set_level(const struct munchkin_world *world, struct munchkin *game, int level) {
    bool remain[MUNCHIES];
    for (int i = 0; i < MUNCHIES; i++)
        remain[i] = game->munchies.kind[i] != MUNCHIE_GONE;
    const bool other_maze =
        game->maze_source == SOURCE_SEQUENCE && (level - game->level) % MUNCHKIN_PRESETS;
    game->level = (uint8_t)level;
    if (other_maze)
        munchkin_begin_level(world, game);
    update_cunning(game);
    set_munchies(game, remain);
    for (int i = 0; i < MAX_MUNCHERS; i++)
        if (i >= muncher_count(game))
            munchkin_remove_muncher(game, i);
        else if (game->munchers.kind[i] == ABSENT)
            munchkin_place_muncher(game, i);
    if (!has_bombs(game->mode, game->level) || !game->bomb_beats)
        await_bomb(game);
}

static pacenv_status check_range(const char *name, const char *part, int64_t value, int most,
                                 pacenv_error *error) {
    if (value >= 0 && value <= most)
        return PACENV_OK;
    return fail_argument(error, "%s%s must be from 0 to %d, not %" PRId64, name, part, most, value);
}

// Reads a column, a row and a direction.
static pacenv_status read_walker(const struct munchkin *game, const char *name,
                                 const int64_t place[3], struct walker *walker,
                                 pacenv_error *error) {
    if (check_range(name, ": the column", place[0], COLS - 1, error) ||
        check_range(name, ": the row", place[1], ROWS - 1, error) ||
        check_range(name, ": the direction", place[2], DIRECTION_COUNT - 1, error))
        return PACENV_INVALID_ARGUMENT;
    const int col = (int)place[0], row = (int)place[1];
    if (!(munchkin_reachable_cells(&game->maze) & only_cell(row * COLS + col)))
        return fail_argument(error, "%s: cell (%d, %d) is shut off by walls or locked doors", name,
                             col, row);
    *walker = walker_at_centre(row * COLS + col, (int)place[2]);
    return PACENV_OK;
}

// A Muncher that is placed is at large: edible if it was, and otherwise dangerous.
static pacenv_status set_muncher(struct munchkin *game, int index, const char *name,
                                 const int64_t place[3], pacenv_error *error) {
    const uint8_t kind = game->munchers.kind[index];
    if (kind == ABSENT)
        return fail_argument(error, "ghosts: level %d has %d Munchers, so there is no %s",
                             game->level, muncher_count(game), name);
    struct walker walker = {0};
    if (read_walker(game, name, place, &walker, error))
        return PACENV_INVALID_ARGUMENT;
    munchkin_remove_muncher(game, index);
    crowd_place(&game->munchers, index, walker);
    game->munchers.kind[index] = kind == MUNCHER_EDIBLE ? MUNCHER_EDIBLE : MUNCHER_DANGEROUS;
    return PACENV_OK;
}

static void set_power(struct munchkin *game, int ticks) {
    game->power_beats = (uint8_t)((ticks + FRIGHT_TICKS_PER_BEAT - 1) / FRIGHT_TICKS_PER_BEAT);
    game->chain = 0;
    for (int i = 0; i < MAX_MUNCHERS; i++)
        if (game->munchers.kind[i] == (ticks ? MUNCHER_DANGEROUS : MUNCHER_EDIBLE))
            game->munchers.kind[i] = ticks ? MUNCHER_EDIBLE : MUNCHER_DANGEROUS;
}

pacenv_status munchkin_edit(const struct munchkin_world *world, struct munchkin *game,
                            const struct game_edit *edit, pacenv_error *error) {
    if (edit->level)
        set_level(world, game, (int)*edit->level);
    if (edit->lives)
        game->lives = (uint8_t)*edit->lives;
    if (edit->score) {
        if (check_range("score", "", *edit->score, MUNCHKIN_MAX_SCORE, error))
            return PACENV_INVALID_ARGUMENT;
        write_little_endian(game->score, sizeof game->score, (uint32_t)*edit->score);
    }
    if (edit->dots) {
        set_munchies(game, edit->dots);
        if (game->munchies_eaten == MUNCHIES)
            return fail_argument(error, "dots must leave at least one Munchie");
    }
    if (edit->pacman) {
        if (read_walker(game, "pacman", edit->pacman, &game->player, error))
            return PACENV_INVALID_ARGUMENT;
        game->standing = true;
    }
    for (int i = 0; i < MAX_MUNCHERS; i++)
        if (edit->enemies[i] &&
            set_muncher(game, i, world->base.enemy_names[i], edit->enemies[i], error))
            return PACENV_INVALID_ARGUMENT;
    if (edit->fright_ticks) {
        if (check_range("fright_ticks", "", *edit->fright_ticks,
                        LONGEST_POWER_BEATS * FRIGHT_TICKS_PER_BEAT, error))
            return PACENV_INVALID_ARGUMENT;
        set_power(game, (int)*edit->fright_ticks);
    }
    return PACENV_OK;
}
