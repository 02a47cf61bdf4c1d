// The pacenv_maze_ functions of pacenv.h.

#include <stdio.h>

#include "api/checks.h"
#include "arcade/maze/generator.h"
#include "arcade/maze/maze.h"
#include "arcade/maze/text.h"
#include "munchkin/maze/generator.h"
#include "munchkin/maze/presets.h"
#include "munchkin/maze/text.h"

_Static_assert(MAZE_ROWS *(MAZE_COLS + 1) < PACENV_MAZE_TEXT_BYTES &&
                   (int)MUNCHKIN_TEXT_BYTES <= PACENV_MAZE_TEXT_BYTES,
               "any maze fits the caller's buffer");

static pacenv_status check_game(pacenv_game_id game, pacenv_error *error) {
    return check_range(game, "game", 0, PACENV_GAME_COUNT - 1, error);
}

pacenv_status pacenv_maze_check(pacenv_game_id game, pacenv_text text, pacenv_error *error) {
    TRY(check_game(game, error));
    REQUIRE(text.bytes);
    struct munchkin_maze maze;
    const bool playable = game == PACENV_ARCADE
                              ? maze_check(text.bytes, text.length, error)
                              : munchkin_read_maze(&maze, text.bytes, text.length, error);
    return playable ? PACENV_OK : PACENV_INVALID_MAZE;
}

pacenv_status pacenv_maze_normalize(pacenv_game_id game, pacenv_text text,
                                    char out[PACENV_MAZE_TEXT_BYTES], pacenv_error *error) {
    TRY(check_game(game, error));
    REQUIRE(text.bytes);
    REQUIRE(out);
    const bool written = game == PACENV_ARCADE
                             ? maze_text_normalize(text.bytes, text.length, out, error)
                             : munchkin_normalize_maze(text.bytes, text.length, out, error);
    return written ? PACENV_OK : PACENV_INVALID_MAZE;
}

pacenv_status pacenv_maze_generate(pacenv_game_id game, const uint32_t *seed, size_t seed_words,
                                   char out[PACENV_MAZE_TEXT_BYTES], pacenv_error *error) {
    TRY(check_game(game, error));
    REQUIRE(seed);
    REQUIRE(out);
    if (seed_words == 0)
        return fail_argument(error, "seed_words must be at least 1");
    while (seed_words > 1 && seed[seed_words - 1] == 0)
        seed_words--;

    if (game == PACENV_ARCADE) {
        maze_generate(seed, seed_words, out);
        return PACENV_OK;
    }
    if (seed_words > 1)
        return fail_argument(error, "seed must be from 0 to %u for a Munchkin maze", UINT32_MAX);
    struct munchkin_maze maze;
    munchkin_generate_maze(&maze, seed[0]);
    munchkin_write_maze(&maze, out);
    return PACENV_OK;
}

const char *pacenv_maze_preset(pacenv_game_id game, int index, char out[PACENV_MAZE_TEXT_BYTES]) {
    if (!out || index < 0)
        return NULL;
    if (game == PACENV_ARCADE && index == 0) {
        (void)snprintf(out, PACENV_MAZE_TEXT_BYTES, "%s", maze_arcade_text);
        return "arcade";
    }
    if (game != PACENV_MUNCHKIN || index > MUNCHKIN_PRESETS)
        return NULL;
    if (index == MUNCHKIN_PRESETS) {
        munchkin_write_maze(&munchkin_bare_maze, out);
        return "empty";
    }
    (void)snprintf(out, PACENV_MAZE_TEXT_BYTES, "%s", munchkin_presets[index].text);
    return munchkin_presets[index].name;
}
