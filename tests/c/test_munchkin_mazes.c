// Munchkin's presets, its generator, its routes and its maze text.

#include <stdio.h>

#include "munchkin_player.h"
#include "munchkin_scene.h"

enum { GENERATED = 300 };

// Plays the real game, Munchers and all, with lives to spare.
static bool gets_cleared(struct munchkin_maze maze, enum munchkin_mode mode) {
    struct scene scene = started(mode, maze, 1);
    scene.game.lives = 100;
    for (int step = 0; step < 30000; step++) {
        const struct munchkin_features seen = features_of(&scene);
        play(&scene, scripted_action(&seen), 4);
        if (scene.game.ending == ENDING_CLEARED)
            return true;
        if (scene.game.ending && !next_round(&scene))
            break;
    }
    return false;
}

TEST(munchkin_every_preset_can_be_cleared) {
    for (int i = 0; i < MUNCHKIN_PRESETS; i++)
        for (enum munchkin_mode mode = MODE_CLASSIC; mode <= MODE_ARCADE; mode++)
            if (!gets_cleared(preset(munchkin_presets[i].name), mode))
                FAIL("%s was not cleared in mode %d", munchkin_presets[i].name, mode);
}

TEST(munchkin_every_generated_maze_can_be_cleared) {
    for (uint32_t seed = 0; seed < GENERATED; seed++) {
        struct munchkin_maze maze;
        munchkin_generate_maze(&maze, seed);
        if (munchkin_out_of_reach(&maze) != NO_CELL || !gets_cleared(maze, seed % 2))
            FAIL("the maze of seed %u was not cleared", seed);
    }
}

TEST(munchkin_generated_mazes_are_symmetric_with_many_walls_and_no_dead_end) {
    for (uint32_t seed = 0; seed < GENERATED; seed++) {
        struct munchkin_maze maze;
        munchkin_generate_maze(&maze, seed);
        int faces = 0;
        for (int cell = 0; cell < CELLS; cell++) {
            const unsigned ways = maze.ways[cell];
            const unsigned mirrored = maze.ways[cell_at(cell / COLS, COLS - 1 - cell % COLS)];
            CHECK(__builtin_popcount(ways) >= 2);
            CHECK_EQ(ways >> DOWN & 1, mirrored >> DOWN & 1);
            CHECK_EQ(ways >> RIGHT & 1, mirrored >> LEFT & 1);
            faces += __builtin_popcount(ways ^ munchkin_bare_maze.ways[cell]);
        }
        CHECK(faces >= 2 * 24);
    }
}

TEST(munchkin_box_can_be_the_only_link_between_parts) {
    struct munchkin_maze maze = preset("cellar");
    CHECK(munchkin_is_connected(&maze));
    munchkin_build_wall(&maze, BOX_CELL, DOWN);
    CHECK_EQ(munchkin_out_of_reach(&maze), cell_at(6, 0));
}

TEST(munchkin_routes_are_shortest_and_start_the_right_way) {
    for (int i = 0; i < MUNCHKIN_PRESETS; i++) {
        const struct munchkin_maze maze = preset(munchkin_presets[i].name);
        struct munchkin_routes from[CELLS];
        for (int cell = 0; cell < CELLS; cell++)
            munchkin_find_routes(&maze, cell, &from[cell]);
        for (int cell = 0; cell < CELLS; cell++)
            for (int goal = 0; goal < CELLS; goal++) {
                int best = goal == cell ? 0 : UNREACHABLE, best_way = 0;
                for (int way = 0; way < DIRECTION_COUNT; way++) {
                    const int steps = 1 + route_steps(&from[munchkin_neighbours[cell][way]], goal);
                    if (maze.ways[cell] >> way & 1 && steps < best) {
                        best = steps;
                        best_way = way;
                    }
                }
                CHECK_EQ(route_steps(&from[cell], goal), best);
                CHECK_EQ(route_direction(&from[cell], goal), best_way);
            }
    }
}

// --- Text ---

static pacenv_error error;

static bool reads(const char *text, struct munchkin_maze *maze) {
    error.message[0] = 0;
    return munchkin_read_maze(maze, text, strlen(text), &error);
}

TEST(munchkin_maze_text_survives_reading_and_writing) {
    char text[MUNCHKIN_TEXT_BYTES];
    struct munchkin_maze maze, again;
    for (int i = 0; i < MUNCHKIN_PRESETS; i++) {
        CHECK(reads(munchkin_presets[i].text, &maze));
        munchkin_write_maze(&maze, text);
        CHECK(strcmp(text, munchkin_presets[i].text) == 0);
    }
    for (uint32_t seed = 0; seed < GENERATED; seed++) {
        munchkin_generate_maze(&maze, seed);
        munchkin_write_maze(&maze, text);
        CHECK(reads(text, &again));
        CHECK(memcmp(&maze, &again, sizeof maze) == 0);
    }
}

TEST(munchkin_maze_text_reads_as_people_save_it) {
    const struct munchkin_maze expected = preset("keep");
    char clean[MUNCHKIN_TEXT_BYTES];
    munchkin_write_maze(&expected, clean);
    const char *const joints[] = {"\r\n", "\r", " \t\n", "\n\n", "\n    ", "\r\r\n"};
    for (size_t i = 0; i < sizeof joints / sizeof *joints; i++) {
        char text[2 * MUNCHKIN_TEXT_BYTES] = "\xEF\xBB\xBF";
        for (int row = 0; row < LATTICE_ROWS; row++)
            snprintf(text + strlen(text), sizeof text - strlen(text), "%s%.*s", joints[i],
                     LATTICE_COLS, clean + row * (LATTICE_COLS + 1));
        struct munchkin_maze maze;
        CHECK(reads(text, &maze));
        CHECK(memcmp(&maze, &expected, sizeof maze) == 0);
    }
}

struct edit {
    int line, column;
    char character;
};

// The error for the bare maze after some edits, which end with a zero line.
static const char *error_after(const struct edit *edits) {
    char text[MUNCHKIN_TEXT_BYTES];
    munchkin_write_maze(&munchkin_bare_maze, text);
    for (; edits->line; edits++)
        text[(edits->line - 1) * (LATTICE_COLS + 1) + edits->column - 1] = edits->character;
    struct munchkin_maze maze;
    CHECK(!reads(text, &maze));
    return error.message;
}

#define ERROR_AFTER(...) error_after((const struct edit[]){__VA_ARGS__, {0}})

TEST(munchkin_maze_text_errors_name_line_column_and_cause) {
    CHECK_CONTAINS(ERROR_AFTER({1, 2, ' '}), "line 1, column 2: expected '-', found ' '");
    CHECK_CONTAINS(ERROR_AFTER({2, 3, '-'}), "line 2, column 3: expected a space, '|' or a door");
    CHECK_CONTAINS(ERROR_AFTER({2, 2, '#'}), "line 2, column 2: expected a space or a key");
    CHECK_CONTAINS(ERROR_AFTER({2, 4, '\t'}), "line 2, column 4: unknown character (a tab)");
    CHECK_CONTAINS(ERROR_AFTER({4, 19, ' '}), "line 4, column 2: a Munchkin maze's lines have 19");
    CHECK_CONTAINS(ERROR_AFTER({15, 1, 0}), "line 15, column 1: a Munchkin maze has 15 lines");
    CHECK_CONTAINS(ERROR_AFTER({9, 10, '-'}), "line 9, column 10: the box's sides turn");
    CHECK_CONTAINS(ERROR_AFTER({8, 10, '1'}), "line 8, column 10: Munchkin starts here");
    CHECK_CONTAINS(ERROR_AFTER({4, 4, '1'}), "line 4, column 4: this key has no door");
    CHECK_CONTAINS(ERROR_AFTER({5, 4, '2'}), "line 5, column 4: this door has no key");
    CHECK_CONTAINS(ERROR_AFTER({4, 4, '1'}, {4, 6, '1'}), "column 6: there is already a key 1");
}

TEST(munchkin_maze_text_that_cannot_be_cleared_is_refused) {
    CHECK_CONTAINS(ERROR_AFTER({2, 3, '|'}, {3, 2, '-'}),
                   "line 2, column 2: Munchkin cannot reach the Munchies");
    CHECK_CONTAINS(ERROR_AFTER({2, 3, '1'}, {3, 2, '-'}, {2, 2, '1'}),
                   "line 2, column 2: Munchkin cannot reach this key");
}

TEST(munchkin_damaged_maze_text_is_read_or_refused_with_its_place) {
    static const char characters[] = " \n\r\t|-+12@<>\xFF";
    uint32_t random = 7;
    int accepted = 0;
    for (int trial = 0; trial < 20000; trial++) {
        char text[MUNCHKIN_TEXT_BYTES];
        memcpy(text, munchkin_presets[trial % MUNCHKIN_PRESETS].text, sizeof text);
        for (int edits = 1 + trial % 3; edits > 0; edits--)
            text[random_next(&random) % (sizeof text - 1)] =
                characters[random_next(&random) % sizeof characters];
        struct munchkin_maze maze;
        if (reads(text, &maze))
            accepted++;
        else
            CHECK_CONTAINS(error.message, ", column ");
    }
    CHECK(accepted > 100);
}
