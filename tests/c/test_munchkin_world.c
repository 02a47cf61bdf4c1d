// Munchkin through the batch layer's interface: its views and its records.

#include <stdlib.h>

#include "munchkin/observe/pictures.h"
#include "munchkin/rules/record.h"
#include "munchkin_player.h"
#include "munchkin_scene.h"

struct picture {
    alignas(float) uint8_t bytes[MUNCHKIN_HEIGHT_PX * MUNCHKIN_WIDTH_PX * 3];
};

static bool look_alike(struct scene *a, struct scene *b, pacenv_view view) {
    static struct picture first, second;
    const size_t size = view_bytes(&a->world.base, view);
    memset(first.bytes, 1, size); // So that a byte left unwritten shows.
    memset(second.bytes, 2, size);
    look(a, view, &first);
    look(b, view, &second);
    return memcmp(first.bytes, second.bytes, size) == 0;
}

TEST(munchkin_hidden_walls_leave_no_trace_in_any_observation) {
    const pacenv_view views[] = {PACENV_VIEW_FEATURES, PACENV_VIEW_GRID, PACENV_VIEW_RGB,
                                 PACENV_VIEW_GRAYSCALE, PACENV_VIEW_MASKS};
    struct scene scene = started(MODE_ARCADE, preset("keep"), 1);
    play(&scene, PACENV_ACTION_LEFT, 10);
    struct scene other = scene;
    memcpy(other.game.maze.ways, preset("halves").ways, CELLS);
    memset(other.game.maze.doors, 0, CELLS);
    munchkin_build_wall(&other.game.maze, other.game.player.cell, RIGHT);
    for (int invisible = 0; invisible < 2; invisible++) {
        scene.game.invisible = other.game.invisible = invisible;
        for (size_t i = 0; i < sizeof views / sizeof *views; i++)
            CHECK_EQ(look_alike(&scene, &other, views[i]), invisible);
    }
}

TEST(munchkin_screen_draws_a_dangerous_muncher_over_an_edible_one) {
    for (int dangerous = 0; dangerous < 2; dangerous++) {
        const struct walker place = walker_at_centre(cell_at(1, 4), LEFT);
        struct scene alone = quiet(MODE_CLASSIC, 1);
        put_muncher(&alone, dangerous, MUNCHER_DANGEROUS, place);
        struct scene both = alone;
        put_muncher(&both, !dangerous, MUNCHER_EDIBLE, place);
        CHECK(look_alike(&alone, &both, PACENV_VIEW_RGB));
    }
}

TEST(munchkin_every_feature_has_a_name_in_order) {
    const struct scene scene = quiet(MODE_CLASSIC, 1);
    const pacenv_field *fields = scene.world.base.views[PACENV_VIEW_FEATURES].fields;
    size_t count = 0;
    for (; fields[count].name; count++)
        CHECK_EQ(fields[count].offset, count * sizeof(float));
    CHECK_EQ(count * sizeof(float), sizeof(struct munchkin_features));
    CHECK_CONTAINS(fields[9].name, "danger_coming_down");
}

TEST(munchkin_features_measure_along_corridors_and_tell_coming_from_going) {
    struct scene scene = quiet(MODE_CLASSIC, 1);
    put_muncher(&scene, 0, MUNCHER_DANGEROUS, walker_at_centre(cell_at(3, 6), LEFT));
    put_muncher(&scene, 1, MUNCHER_DANGEROUS, walker_leaving(cell_at(3, 3), LEFT));
    struct munchkin_features seen = features_of(&scene);
    CHECK(seen.nearness[OBJECT_DANGER_COMING][RIGHT] == 0.5F);
    CHECK(seen.nearness[OBJECT_DANGER_COMING][LEFT] == 0);
    CHECK(seen.nearness[OBJECT_DANGER_GOING][LEFT] == 48.0F / (48 + 25));
    CHECK(seen.nearness[OBJECT_POWER][LEFT] == 0 && seen.nearness[OBJECT_POWER][UP] == 0);

    munchkin_build_wall(&scene.game.maze, START_CELL, RIGHT);
    seen = features_of(&scene);
    CHECK(seen.nearness[OBJECT_DANGER_COMING][RIGHT] == 0);
    CHECK(seen.nearness[OBJECT_DANGER_COMING][DOWN] == 48.0F / (48 + 96));
    CHECK(seen.open[RIGHT] == 0 && seen.open[DOWN] == 0 && seen.open[UP] == 1);
}

TEST(munchkin_grid_marks_walls_and_walkers_on_the_lattice) {
    static struct picture picture;
    struct scene scene = started(MODE_ARCADE, preset("vault"), 1);
    play(&scene, PACENV_ACTION_LEFT, 2);
    look(&scene, PACENV_VIEW_GRID, &picture);
    const uint8_t(*grid)[LATTICE_ROWS][LATTICE_COLS] = (const void *)picture.bytes;
    char text[MUNCHKIN_TEXT_BYTES];
    munchkin_write_maze(&scene.game.maze, text);
    for (int row = 0; row < LATTICE_ROWS; row++)
        for (int col = 0; col < LATTICE_COLS; col++) {
            const char character = text[row * (LATTICE_COLS + 1) + col];
            if (character == '-' || character == '|')
                CHECK_EQ(grid[PLANE_WALLS][row][col], 255);
            CHECK_EQ(grid[PLANE_DOORS][row][col] + grid[PLANE_KEYS][row][col] == 255,
                     character == '1' || character == '@');
        }
    CHECK_EQ(grid[PLANE_PLAYER][7][7], 255);
    CHECK(grid[PLANE_PLAYER][7][8] > 200);
    CHECK_EQ(grid[PLANE_HARMLESS][9][9], 255);
    CHECK_EQ(grid[PLANE_WALLS][8][9], 255);
    CHECK_EQ(grid[PLANE_WALLS][10][9], 0);
}

TEST(munchkin_mask_allows_the_open_ways_and_standing_still) {
    static struct picture mask;
    struct scene scene = started(MODE_CLASSIC, preset("citadel"), 1);
    look(&scene, PACENV_VIEW_MASKS, &mask);
    const uint8_t expected[PACENV_ACTION_COUNT] = {
        [PACENV_ACTION_NONE] = 1, [PACENV_ACTION_LEFT] = 1, [PACENV_ACTION_RIGHT] = 1};
    CHECK(memcmp(mask.bytes, expected, PACENV_ACTION_COUNT) == 0);
}

TEST(munchkin_played_games_pass_the_check_and_their_caches_stay_true) {
    struct scene copy = started(MODE_ARCADE, munchkin_bare_maze, 1);
    struct world *world =
        make_munchkin(all_sets()[0], MODE_ARCADE, true, (const char *[]){"sequence"}, 1);
    const struct game_ops *ops = world->ops;
    void *block = make_block(all_sets()[0], world);
    struct game_events events = {0};
    struct game_controls controls = {0};
    int highest_level = 0;
    for (uint32_t step = 0, over = true; step < 30000; step++) {
        if (over)
            ops->start(world, block, 1, &(struct game_setup){1 + step % 8, 5, world->minds, 0},
                       &(uint32_t){step + 1});
        struct munchkin game;
        struct munchkin_features seen;
        ops->view(world, block, 1, PACENV_VIEW_STATE, (uint8_t *)&game, 0);
        ops->view(world, block, 1, PACENV_VIEW_FEATURES, (uint8_t *)&seen, 0);
        CHECK(record_fault(world, &game) == NULL);
        copy.game = game;
        const struct munchkin_features fresh = features_of(&copy);
        CHECK(memcmp((const uint8_t *)&seen, (const uint8_t *)&fresh, sizeof seen) == 0);
        highest_level = game.level > highest_level ? game.level : highest_level;

        copy.game.invisible = false; // The script has no memory, so it is let to see.
        seen = features_of(&copy);
        controls.stick[0][0] = step % 7 ? scripted_action(&seen) : PACENV_ACTION_NONE;
        lane_set ended = 0;
        for (int frame = 0; frame < 4 && !ended; frame++)
            ended = ops->frame(world, block, 1, &controls, &events);
        over = ended && ops->next_round(world, block, 1, &events).game_over;
    }
    CHECK(highest_level > 7 && events.count[TOOK_KEY][0] > 0);
    free(block);
    world->destroy(world);
}

// Each trial keeps the damage of those before, so the records end up thoroughly absurd. Only a
// replay of format 1 can bring such a record in.
TEST(munchkin_any_record_that_passes_the_check_is_safe_to_play_and_view) {
    static struct picture picture;
    struct scene scene =
        started_with(MODE_ARCADE, (struct listed_maze){.source = SOURCE_SEQUENCE}, 7, 1);
    scene.world.base.replay_format_1 = true;
    struct munchkin damaged = scene.game;
    uint32_t random = 3;
    for (int trial = 0; trial < 1500; trial++) {
        for (int edit = 0; edit < 20; edit++) {
            struct munchkin tried = damaged;
            const uint32_t bits = random_next(&random);
            ((uint8_t *)&tried)[bits % sizeof tried] = (uint8_t)(bits >> 24 >> (bits >> 16) % 8);
            if (!munchkin_record_fault(&scene.world, &tried))
                damaged = tried;
        }
        scene.game = damaged;
        look(&scene, trial % PACENV_VIEW_COUNT, &picture);
        for (int step = 0; step < 8; step++) {
            const struct munchkin_features seen = features_of(&scene);
            for (size_t i = 0; i < sizeof seen / sizeof(float); i++)
                CHECK(((const float *)&seen)[i] >= -1 && ((const float *)&seen)[i] <= 1);
            play(&scene, random_next(&random) % PACENV_ACTION_COUNT, 20);
            if (scene.game.ending)
                next_round(&scene);
            CHECK(munchkin_record_fault(&scene.world, &scene.game) == NULL);
        }
    }
}
