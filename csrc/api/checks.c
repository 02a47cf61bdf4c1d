#include "api/checks.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

pacenv_status check_range(int64_t value, const char *name, int64_t low, int64_t high,
                          pacenv_error *error) {
    if (value >= low && value <= high)
        return PACENV_OK;
    if (value == INT64_MAX ||
        value == -INT64_MAX) // It may stand for a number that is larger still.
        return fail_argument(error, "%s must be from %" PRId64 " to %" PRId64, name, low, high);
    return fail_argument(error, "%s must be from %" PRId64 " to %" PRId64 ", not %" PRId64, name,
                         low, high, value);
}

pacenv_status check_real(double value, const char *name, double low, double high,
                         pacenv_error *error) {
    if (value >= low && value <= high)
        return PACENV_OK;
    return fail_argument(error, "%s must be from %g to %g, not %g", name, low, high, value);
}

pacenv_status check_numbers(pacenv_numbers numbers, size_t count, const char *name, int64_t low,
                            int64_t high, pacenv_error *error) {
    for (size_t i = 0; numbers.data && i < (numbers.step ? count : 1); i++)
        TRY(check_range(*number_for(numbers, i), name, low, high, error));
    return PACENV_OK;
}

pacenv_status check_start(const pacenv_game *game, const pacenv_start *start, size_t count,
                          pacenv_error *error) {
    for (size_t i = 0; start->maze.data && i < (start->maze.step ? count : 1); i++) {
        const int64_t maze = *number_for(start->maze, i);
        if (maze != PACENV_DRAWN_MAZE)
            TRY(check_range(maze, "maze", 0, game->world->maze_count - 1, error));
        else if (!game->options.random_maze_order)
            return fail_argument(error, "a maze can be drawn only with maze_order=\"random\"");
    }
    TRY(check_numbers(start->start_level, count, "start_level", 1, MAX_LEVEL, error));
    return check_numbers(start->lives, count, "lives", 1, MAX_LIVES, error);
}

static pacenv_status check_alignment(const void *array, const char *name, pacenv_error *error) {
    return (uintptr_t)array % alignof(float)
               ? fail_argument(error, "%s must be aligned for floats", name)
               : PACENV_OK;
}

pacenv_status check_view(const pacenv_game *game, pacenv_view view, const void *out,
                         pacenv_error *error) {
    TRY(check_range(view, "view", 0, PACENV_VIEW_COUNT - 1, error));
    if (!game->description.views[view].bytes)
        return fail_argument(error, "this game has no such view");
    REQUIRE(out);
    return check_alignment(out, "out", error);
}

pacenv_status check_output(const pacenv_output *output, pacenv_error *error) {
    return output ? check_alignment(output->observations, "observations", error) : PACENV_OK;
}

pacenv_status check_outcome(const pacenv_outcome *outcome, pacenv_error *error) {
    REQUIRE(outcome);
    REQUIRE(outcome->rewards);
    REQUIRE(outcome->terminated);
    REQUIRE(outcome->truncated);
    return PACENV_OK;
}

pacenv_status read_ghosts(const pacenv_game *game, const pacenv_mind *ghosts, struct minds *minds,
                          pacenv_error *error) {
    for (int ghost = 0; ghost < PACENV_GHOSTS; ghost++) {
        TRY(check_range(ghosts[ghost], "a ghost's mind", 0, PACENV_MIND_COUNT - 1, error));
        if (game->id == PACENV_MUNCHKIN && ghosts[ghost] != PACENV_MIND_ARCADE)
            return fail_argument(error, "ghosts are for the arcade game: Munchkin has none");
        minds->of_ghost[ghost] = (uint8_t)ghosts[ghost];
    }
    return PACENV_OK;
}

bool has_munchers(const pacenv_game *game, const struct minds *minds) {
    return game->munchkin_arcade_mode ||
           memchr(minds->of_ghost, PACENV_MIND_MUNCHER, PACENV_GHOSTS);
}

pacenv_status read_cunning(const pacenv_game *game, double cunning, struct minds *minds,
                           pacenv_error *error) {
    TRY(check_real(cunning, "cunning", 0, 1, error));
    if (!has_munchers(game, minds))
        return fail_argument(
            error, game->id == PACENV_MUNCHKIN
                       ? "cunning is for mode=\"arcade\": classic Munchers turn at random"
                       : "cunning is for ghosts with the mind \"muncher\", and there are none");
    minds->cunning = (int8_t)lround(cunning * 100);
    return PACENV_OK;
}
