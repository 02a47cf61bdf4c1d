// The rules of Munchkin's arcade mode.

#include <stdlib.h>

#include "munchkin_scene.h"

enum { PLAIN_MUNCHIE = CORNERS, TRIALS = 1000 };

TEST(munchkin_gains_a_life_at_every_hundred_points) {
    struct scene scene = quiet(MODE_ARCADE, 1);
    scene.game.score[0] = 98;
    const int lives[] = {3, 4, 4};
    for (int i = 0; i < 3; i++) {
        feed_munchie(&scene, PLAIN_MUNCHIE + i);
        CHECK_EQ(scene.game.lives, lives[i]);
    }
    scene.game.score[0] = 198;
    meet_muncher(&scene, 0, MUNCHER_EDIBLE);
    CHECK_EQ(scene.game.lives, 5);
}

TEST(munchkin_gains_no_life_without_extra_life) {
    struct scene scene = quiet(MODE_ARCADE, 1);
    scene.world.base.no_extra_life = true;
    scene.game.score[0] = 99;
    feed_munchie(&scene, PLAIN_MUNCHIE);
    CHECK_EQ(munchkin_score(&scene.game), 100);
    CHECK_EQ(scene.game.lives, 3);
}

TEST(munchkin_death_names_the_killer_and_the_nearest_cell) {
    struct scene scene = quiet(MODE_ARCADE, 1);
    scene.game.player = walker_leaving(cell_at(5, 2), RIGHT);
    meet_muncher(&scene, 2, MUNCHER_DANGEROUS);
    CHECK_EQ(scene.events.killer[0], 2);
    CHECK_EQ(scene.events.death_col[0], 2);
    CHECK_EQ(scene.events.death_row[0], 5);
}

TEST(munchkin_score_stops_at_its_largest_value) {
    struct scene scene = quiet(MODE_ARCADE, 1);
    write_little_endian(scene.game.score, sizeof scene.game.score, MUNCHKIN_MAX_SCORE - 1);
    meet_muncher(&scene, 0, MUNCHER_EDIBLE);
    CHECK_EQ(munchkin_score(&scene.game), MUNCHKIN_MAX_SCORE);
}

TEST(munchkin_arcade_game_ends_with_the_third_death) {
    struct scene scene = quiet(MODE_ARCADE, 1);
    for (int lives = 2; lives >= 0; lives--) {
        scene.game.invincible_beats = 0;
        meet_muncher(&scene, 0, MUNCHER_DANGEROUS);
        CHECK_EQ(next_round(&scene), lives > 0);
        CHECK_EQ(scene.game.lives, lives);
    }
}

TEST(munchkin_respawns_at_the_start_invincible_for_four_seconds) {
    struct scene scene = quiet(MODE_ARCADE, 1);
    feed_munchie(&scene, PLAIN_MUNCHIE);
    walk_one_cell(&scene, PACENV_ACTION_UP);
    meet_muncher(&scene, 0, MUNCHER_DANGEROUS);
    next_round(&scene);
    CHECK_EQ(scene.game.player.cell, START_CELL);
    CHECK_EQ(scene.game.munchies_eaten, 1);
    int frames = 0;
    for (; !scene.game.ending; frames += 2)
        meet_muncher(&scene, 0, MUNCHER_DANGEROUS);
    CHECK(abs(frames - 240) <= FRAMES_PER_BEAT);
}

static struct munchkin_maze next_maze(struct scene *scene) {
    scene->game.ending = ENDING_CLEARED;
    next_round(scene);
    return scene->game.maze;
}

TEST(munchkin_sequence_goes_through_the_presets_and_starts_again) {
    struct scene scene =
        started_with(MODE_CLASSIC, (struct listed_maze){.source = SOURCE_SEQUENCE}, 1, 1);
    for (int level = 1; level <= 2 * MUNCHKIN_PRESETS; level++) {
        const struct munchkin_maze expected = preset(munchkin_presets[(level - 1) % 8].name);
        CHECK(memcmp(&scene.game.maze, &expected, sizeof expected) == 0);
        CHECK(memcmp(next_maze(&scene).ways, expected.ways, CELLS) != 0);
    }
}

TEST(munchkin_random_maze_is_new_on_each_level) {
    struct scene scene =
        started_with(MODE_CLASSIC, (struct listed_maze){.source = SOURCE_RANDOM}, 1, 1);
    const struct munchkin_maze first = scene.game.maze;
    CHECK(memcmp(next_maze(&scene).ways, first.ways, CELLS) != 0);
}

// How often a Muncher that comes to a crossing, heading right, goes a certain way.
static int percent_going(const struct scene *start, int i, enum muncher_kind kind, int way) {
    int count = 0;
    for (uint32_t seed = 0; seed < TRIALS; seed++) {
        struct scene scene = *start;
        write_little_endian(scene.game.random, sizeof scene.game.random, seed);
        put_muncher(&scene, i, kind, walker_at_centre(cell_at(1, 4), RIGHT));
        play(&scene, PACENV_ACTION_NONE, 4);
        count += scene.game.munchers.heading[i] == way;
    }
    return 100 * count / TRIALS;
}

// A third of the random turns go the steered way too.
static bool steers(int percent, int cunning) {
    return abs(percent - (cunning + (100 - cunning) / 3)) <= 4;
}

TEST(munchkin_hunters_grow_more_cunning_with_the_levels) {
    const int levels[] = {1, 6, 11, 50}, cunning[] = {25, 50, 75, 75};
    for (int i = 0; i < 4; i++) {
        const struct scene scene = quiet(MODE_ARCADE, levels[i]);
        CHECK(steers(percent_going(&scene, 0, MUNCHER_DANGEROUS, DOWN), cunning[i]));
    }
}

TEST(munchkin_fixed_cunning_holds_on_every_level) {
    struct scene scene = quiet(MODE_ARCADE, 1);
    scene.game.cunning_fixed = true;
    scene.game.cunning = 100;
    CHECK_EQ(percent_going(&scene, 0, MUNCHER_DANGEROUS, DOWN), 100);
    next_maze(&scene);
    CHECK_EQ(scene.game.cunning, 100);
}

TEST(munchkin_interceptors_aim_ahead_of_the_player) {
    struct scene scene = quiet(MODE_ARCADE, 11);
    scene.game.player = walker_at_centre(cell_at(2, 4), RIGHT);
    CHECK(steers(percent_going(&scene, 0, MUNCHER_DANGEROUS, DOWN), 75));
    CHECK(steers(percent_going(&scene, 1, MUNCHER_DANGEROUS, RIGHT), 75));
}

TEST(munchkin_edible_munchers_flee) {
    const struct scene scene = quiet(MODE_ARCADE, 11);
    CHECK(steers(percent_going(&scene, 0, MUNCHER_EDIBLE, UP), 75));
}

TEST(munchkin_eaten_munchers_head_home) {
    struct scene scene = quiet(MODE_ARCADE, 1);
    scene.game.player = walker_at_centre(cell_at(0, 8), RIGHT);
    CHECK(steers(percent_going(&scene, 0, MUNCHER_EATEN, DOWN), 90));
}

TEST(munchkin_munchers_move_at_random_while_the_player_is_invincible) {
    struct scene scene = quiet(MODE_ARCADE, 11);
    scene.game.invincible_beats = INVINCIBLE_BEATS;
    for (enum muncher_kind kind = MUNCHER_DANGEROUS; kind <= MUNCHER_EATEN; kind++)
        CHECK(steers(percent_going(&scene, 0, kind, DOWN), 0));
}

TEST(munchkin_boss_levels_have_up_to_seven_munchers_and_no_power) {
    const int levels[] = {3, 4, 5, 8, 12, 16, 20}, munchers[] = {3, 4, 3, 5, 6, 7, 7};
    for (int i = 0; i < 7; i++) {
        const struct munchkin game = started(MODE_ARCADE, munchkin_bare_maze, levels[i]).game;
        CHECK_EQ(count_of(&game.munchers, MUNCHER_RECHARGING), munchers[i]);
        CHECK_EQ(count_of(&game.munchies, MUNCHIE_PLAIN), munchers[i] > 3 ? 12 : 8);
    }
}

static struct scene with_bomb(uint32_t seed) {
    struct scene scene = quiet(MODE_ARCADE, 2);
    write_little_endian(scene.game.random, sizeof scene.game.random, seed);
    scene.game.bomb_beats = 1;
    wait_beats(&scene, 1);
    return scene;
}

TEST(munchkin_bombs_come_from_level_two_after_10_to_25_seconds) {
    CHECK_EQ(started(MODE_ARCADE, munchkin_bare_maze, 1).game.bomb_beats, 0);
    for (uint32_t seed = 1; seed < 200; seed++) {
        const struct listed_maze bare = {SOURCE_FIXED, munchkin_bare_maze};
        const struct munchkin game = started_with(MODE_ARCADE, bare, 2, seed).game;
        CHECK_EQ(game.bomb_cell, NO_CELL);
        CHECK(game.bomb_beats >= 100 && game.bomb_beats < 250);
    }
}

TEST(munchkin_bombs_land_at_random_where_the_player_can_reach_them) {
    uint64_t cells = 0;
    for (uint32_t seed = 0; seed < 300; seed++) {
        const struct munchkin game = with_bomb(seed).game;
        struct munchkin_routes routes;
        munchkin_find_routes(&game.maze, game.player.cell, &routes);
        CHECK(game.bomb_cell < NO_CELL && game.bomb_cell != BOX_CELL);
        const int steps = route_steps(&routes, game.bomb_cell);
        CHECK(steps >= 2 && steps <= 8);
        cells |= (uint64_t)1 << game.bomb_cell;
    }
    CHECK(__builtin_popcountll(cells) > 50);
}

TEST(munchkin_bomb_left_for_fifteen_seconds_costs_a_life) {
    struct scene scene = with_bomb(1);
    wait_beats(&scene, 149);
    CHECK_EQ(scene.game.ending, ENDING_NONE);
    wait_beats(&scene, 1);
    CHECK_EQ(happened(&scene, DIED), 1);
    CHECK_EQ(scene.events.killer[0], -1);
    CHECK(next_round(&scene));
    CHECK_EQ(scene.game.lives, 2);
    CHECK_EQ(scene.game.bomb_cell, NO_CELL);
}

TEST(munchkin_bomb_eaten_scores_ten_and_another_is_due) {
    struct scene scene = with_bomb(1);
    scene.game.bomb_cell = (uint8_t)cell_at(3, 5);
    walk_one_cell(&scene, PACENV_ACTION_RIGHT);
    CHECK_EQ(munchkin_score(&scene.game), 10);
    CHECK_EQ(happened(&scene, ATE_BOMB), 1);
    CHECK_EQ(scene.game.bomb_cell, NO_CELL);
    CHECK(scene.game.bomb_beats > 90);
}

// Key 0 lies left of the start. Its door is to the right of the start, and key 1's is above.
static struct scene with_doors(void) {
    struct scene scene = quiet(MODE_ARCADE, 1);
    munchkin_build_door(&scene.game.maze, START_CELL, RIGHT, 0);
    munchkin_build_door(&scene.game.maze, START_CELL, UP, 1);
    scene.game.maze.keys[0] = START_CELL - 1;
    scene.game.maze.keys[1] = (uint8_t)cell_at(6, 6);
    return scene;
}

TEST(munchkin_key_scores_five_and_opens_only_its_own_doors) {
    struct scene scene = with_doors();
    walk_one_cell(&scene, PACENV_ACTION_RIGHT);
    CHECK_EQ(scene.game.player.cell, START_CELL);
    walk_one_cell(&scene, PACENV_ACTION_LEFT);
    CHECK_EQ(munchkin_score(&scene.game), 5);
    CHECK_EQ(happened(&scene, TOOK_KEY), 1);
    walk_one_cell(&scene, PACENV_ACTION_RIGHT);
    walk_one_cell(&scene, PACENV_ACTION_UP);
    walk_one_cell(&scene, PACENV_ACTION_RIGHT);
    CHECK_EQ(scene.game.player.cell, START_CELL + 1);
}

TEST(munchkin_doors_stay_open_after_a_death_and_shut_on_the_next_level) {
    struct scene scene = with_doors();
    const struct munchkin_maze locked = scene.game.maze;
    walk_one_cell(&scene, PACENV_ACTION_LEFT);
    meet_muncher(&scene, 0, MUNCHER_DANGEROUS);
    next_round(&scene);
    CHECK(scene.game.maze.ways[START_CELL] >> RIGHT & 1);
    next_maze(&scene);
    CHECK(memcmp(&scene.game.maze, &locked, sizeof locked) == 0);
}
