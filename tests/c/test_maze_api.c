// The pacenv_maze_ functions, as a user of pacenv.h calls them.

#include <string.h>

#include "check.h"
#include "pacenv.h"

static char out[PACENV_MAZE_TEXT_BYTES];
static pacenv_error error;

static pacenv_text text_of(const char *string) {
    return (pacenv_text){string, strlen(string)};
}

TEST(maze_presets_and_generated_mazes_are_playable_and_already_normal) {
    static const int preset_counts[] = {[PACENV_ARCADE] = 1, [PACENV_MUNCHKIN] = 9};
    for (pacenv_game_id game = 0; game < PACENV_GAME_COUNT; game++) {
        for (int i = 0; i < 50; i++) {
            char text[PACENV_MAZE_TEXT_BYTES];
            const char *name = pacenv_maze_preset(game, i, text);
            CHECK_EQ(name != NULL, i < preset_counts[game]);
            if (!name)
                CHECK_EQ(pacenv_maze_generate(game, &(uint32_t){i}, 1, text, NULL), PACENV_OK);
            CHECK_EQ(pacenv_maze_check(game, text_of(text), NULL), PACENV_OK);
            CHECK_EQ(pacenv_maze_normalize(game, text_of(text), out, NULL), PACENV_OK);
            CHECK_EQ(strcmp(out, text), 0);
        }
    }
}

TEST(maze_that_cannot_be_played_is_still_normalized) {
    const pacenv_text text = text_of("\r\n\t%%%%%\r\n\r\n\t%pxO\r\n\r\n\t%%%%%");
    CHECK_EQ(pacenv_maze_normalize(PACENV_ARCADE, text, out, &error), PACENV_OK);
    CHECK_EQ(strcmp(out, "#####\n#Pxo \n#####\n"), 0);
    CHECK_EQ(pacenv_maze_check(PACENV_ARCADE, text, &error), PACENV_INVALID_MAZE);
    CHECK(error.line == 4 && error.column == 4);
    CHECK_EQ(pacenv_maze_normalize(PACENV_MUNCHKIN, text, out, &error), PACENV_INVALID_MAZE);
}

TEST(maze_seed_means_the_same_with_leading_zeros) {
    for (pacenv_game_id game = 0; game < PACENV_GAME_COUNT; game++) {
        char padded[PACENV_MAZE_TEXT_BYTES];
        CHECK_EQ(pacenv_maze_generate(game, (uint32_t[]){7}, 1, out, NULL), PACENV_OK);
        CHECK_EQ(pacenv_maze_generate(game, (uint32_t[]){7, 0, 0}, 3, padded, NULL), PACENV_OK);
        CHECK_EQ(strcmp(out, padded), 0);
    }
}

#define CHECK_REFUSED(call, cause)                                                                 \
    (CHECK_EQ(call, PACENV_INVALID_ARGUMENT), CHECK_CONTAINS(error.message, cause))

TEST(maze_functions_refuse_bad_arguments) {
    const pacenv_text text = text_of("#"), none = {NULL, 1};
    const uint32_t seed[] = {1, 1};
    CHECK_REFUSED(pacenv_maze_check(PACENV_GAME_COUNT, text, &error), "game");
    CHECK_REFUSED(pacenv_maze_check(PACENV_ARCADE, none, &error), "text");
    CHECK_REFUSED(pacenv_maze_normalize(PACENV_GAME_COUNT, text, out, &error), "game");
    CHECK_REFUSED(pacenv_maze_normalize(PACENV_ARCADE, none, out, &error), "text");
    CHECK_REFUSED(pacenv_maze_normalize(PACENV_ARCADE, text, NULL, &error), "out");
    CHECK_REFUSED(pacenv_maze_generate(PACENV_GAME_COUNT, seed, 1, out, &error), "game");
    CHECK_REFUSED(pacenv_maze_generate(PACENV_ARCADE, NULL, 1, out, &error), "seed");
    CHECK_REFUSED(pacenv_maze_generate(PACENV_ARCADE, seed, 0, out, &error), "seed_words");
    CHECK_REFUSED(pacenv_maze_generate(PACENV_ARCADE, seed, 1, NULL, &error), "out");
    CHECK_REFUSED(pacenv_maze_generate(PACENV_MUNCHKIN, seed, 2, out, &error), "4294967295");
    CHECK(!pacenv_maze_preset(PACENV_GAME_COUNT, 0, out));
    CHECK(!pacenv_maze_preset(PACENV_MUNCHKIN, -1, out));
    CHECK(!pacenv_maze_preset(PACENV_ARCADE, 0, NULL));
}
