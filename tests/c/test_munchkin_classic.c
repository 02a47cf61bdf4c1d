// The rules that both modes share, and those of classic mode.

#include <stdlib.h>

#include "munchkin/observe/screen.h"
#include "munchkin_scene.h"

enum { POWER_MUNCHIE = 0, PLAIN_MUNCHIE = CORNERS, TICK_A_FRAME_LEVEL = 5 };

TEST(munchkin_starts_above_the_box_and_three_munchers_in_it) {
    const struct munchkin game = started(MODE_CLASSIC, preset("garden"), 1).game;
    CHECK_EQ(game.player.cell, cell_at(3, 4));
    CHECK_EQ(count_of(&game.munchers, ABSENT), CROWD_SIZE - 3);
    for (int i = 0; i < 3; i++)
        CHECK_EQ(game.munchers.cell[i], cell_at(4, 4));
}

TEST(munchkin_each_corner_starts_with_three_munchies_one_of_them_power) {
    const struct munchkin game = started(MODE_CLASSIC, preset("garden"), 1).game;
    int all[CELLS] = {0}, power[CELLS] = {0};
    for (int i = 0; i < MUNCHIES; i++) {
        const int cell = nearest_centre(crowd_walker(&game.munchies, i)).cell;
        all[cell]++;
        power[cell] += game.munchies.kind[i] == MUNCHIE_POWER;
    }
    const int corners[] = {cell_at(0, 0), cell_at(0, 8), cell_at(6, 0), cell_at(6, 8)};
    for (int i = 0; i < CORNERS; i++) {
        CHECK_EQ(all[corners[i]], 3);
        CHECK_EQ(power[corners[i]], 1);
    }
}

TEST(munchkin_stops_at_the_next_centre_when_the_stick_is_released) {
    struct scene scene = quiet(MODE_CLASSIC, 1);
    play(&scene, PACENV_ACTION_LEFT, 3);
    play(&scene, PACENV_ACTION_NONE, 100);
    CHECK_EQ(scene.game.player.cell, cell_at(3, 3));
    CHECK_EQ(scene.game.player.away_px, 0);
    CHECK(scene.game.standing);
}

TEST(munchkin_turns_only_at_centres) {
    for (pacenv_action turn = PACENV_ACTION_UP; turn <= PACENV_ACTION_RIGHT; turn++) {
        struct scene scene = quiet(MODE_CLASSIC, TICK_A_FRAME_LEVEL);
        play(&scene, PACENV_ACTION_LEFT, 1);
        play(&scene, turn, CELL_PX - 1);
        CHECK_EQ(scene.game.player.heading, LEFT);
        play(&scene, turn, 1);
        CHECK_EQ(scene.game.player.heading, action_direction[turn]);
    }
}

TEST(munchkin_is_stopped_by_a_wall) {
    struct scene scene = quiet(MODE_CLASSIC, 1);
    munchkin_build_wall(&scene.game.maze, cell_at(3, 6), LEFT);
    play(&scene, PACENV_ACTION_RIGHT, 200);
    CHECK_EQ(scene.game.player.cell, cell_at(3, 5));
}

TEST(munchkin_wraps_only_in_the_tunnel_row) {
    for (int row = 1; row < ROWS; row++) {
        struct scene scene = quiet(MODE_CLASSIC, 1);
        scene.game.player = walker_at_centre(cell_at(row, 0), LEFT);
        walk_one_cell(&scene, PACENV_ACTION_LEFT);
        CHECK_EQ(scene.game.player.cell, cell_at(row, row == 4 ? 8 : 0));
        scene.game.player = walker_at_centre(cell_at(row, 8), RIGHT);
        walk_one_cell(&scene, PACENV_ACTION_RIGHT);
        CHECK_EQ(scene.game.player.cell, cell_at(row, row == 4 ? 0 : 8));
    }
}

TEST(munchkin_box_opens_downward_and_turns_clockwise) {
    struct scene scene = quiet(MODE_CLASSIC, 1);
    const int openings[] = {DOWN, LEFT, UP, RIGHT, DOWN};
    for (int i = 0; i < 5; i++) {
        CHECK_EQ(scene.game.box_opening, openings[i]);
        play(&scene, PACENV_ACTION_NONE, 89);
        CHECK_EQ(scene.game.box_opening, openings[i]);
        play(&scene, PACENV_ACTION_NONE, 1);
    }
}

TEST(munchkin_enters_and_leaves_the_box_only_by_its_opening) {
    struct scene scene = quiet(MODE_CLASSIC, 1);
    play(&scene, PACENV_ACTION_DOWN, 2 * BOX_TURN_BEATS * FRAMES_PER_BEAT);
    CHECK_EQ(scene.game.player.cell, START_CELL);
    play(&scene, PACENV_ACTION_DOWN, 2 * BOX_TURN_BEATS * FRAMES_PER_BEAT);
    CHECK_EQ(scene.game.player.cell, BOX_CELL);
    play(&scene, PACENV_ACTION_DOWN, 2);
    CHECK_EQ(scene.game.player.cell, cell_at(5, 4));
}

// Whether a walker has gone on by at most two pixels, and changed its way only at an open centre.
static bool walked_lawfully(const struct munchkin *game, struct walker was, struct walker is) {
    if (was.cell == is.cell)
        return was.heading == is.heading && is.away_px <= was.away_px;
    return was.away_px <= 1 && is.behind == was.cell && game->maze.ways[was.cell] >> is.heading & 1;
}

TEST(munchkin_crowds_keep_to_the_corridors_and_munchies_out_of_the_box) {
    for (int i = 0; i < MUNCHKIN_PRESETS; i++) {
        struct scene scene = started(i % 2, preset(munchkin_presets[i].name), 1 + 2 * i);
        for (int frame = 0; frame < 5000 && !scene.game.ending; frame++) {
            scene.game.invincible_beats = 2;
            scene.game.bomb_beats = 0;
            const struct munchkin was = scene.game, *is = &scene.game;
            play(&scene, PACENV_ACTION_NONE, 1);
            for (int j = 0; j < MUNCHIES; j++) {
                CHECK(is->munchies.cell[j] != BOX_CELL);
                CHECK(walked_lawfully(is, crowd_walker(&was.munchies, j),
                                      crowd_walker(&is->munchies, j)));
                CHECK(walked_lawfully(is, crowd_walker(&was.munchers, j),
                                      crowd_walker(&is->munchers, j)));
            }
        }
    }
}

TEST(munchkin_classic_munchers_and_munchies_turn_at_random_but_not_back) {
    int munchers[DIRECTION_COUNT] = {0}, munchies[DIRECTION_COUNT] = {0};
    for (uint32_t seed = 0; seed < 900; seed++) {
        struct scene scene = quiet(MODE_CLASSIC, 20);
        write_little_endian(scene.game.random, sizeof scene.game.random, seed);
        put_muncher(&scene, 0, MUNCHER_DANGEROUS, walker_at_centre(cell_at(1, 4), RIGHT));
        crowd_place(&scene.game.munchies, 0, walker_at_centre(cell_at(1, 4), RIGHT));
        play(&scene, PACENV_ACTION_NONE, 6);
        munchers[scene.game.munchers.heading[0]]++;
        munchies[scene.game.munchies.heading[0]]++;
    }
    for (int way = 0; way < DIRECTION_COUNT; way++) {
        CHECK(way == LEFT ? munchers[way] == 0 : abs(munchers[way] - 300) < 50);
        CHECK(way == LEFT ? munchies[way] == 0 : abs(munchies[way] - 300) < 50);
    }
}

TEST(munchkin_munchies_speed_up_with_each_one_eaten_until_the_last_is_as_fast) {
    struct scene scene = quiet(MODE_CLASSIC, TICK_A_FRAME_LEVEL);
    int walked_before_px = 0;
    for (int eaten = 0; eaten < MUNCHIES; eaten++) {
        int walked_px = 0;
        for (int frame = 0; frame < FULL_SPEED; frame++) {
            crowd_place(&scene.game.munchies, MUNCHIES - 1, walker_leaving(cell_at(6, 0), RIGHT));
            play(&scene, PACENV_ACTION_NONE, 1);
            walked_px += CELL_PX - 1 - scene.game.munchies.away_px[MUNCHIES - 1];
        }
        CHECK(walked_px > walked_before_px);
        walked_before_px = walked_px;
        feed_munchie(&scene, eaten);
    }
    CHECK_EQ(walked_before_px, FULL_SPEED); // A pixel a tick, as Munchkin walks.
}

TEST(munchkin_scores_one_for_a_munchie_and_three_for_a_power_one) {
    struct scene scene = quiet(MODE_CLASSIC, 1);
    feed_munchie(&scene, PLAIN_MUNCHIE);
    CHECK_EQ(munchkin_score(&scene.game), 1);
    feed_munchie(&scene, POWER_MUNCHIE);
    CHECK_EQ(munchkin_score(&scene.game), 4);
    CHECK_EQ(happened(&scene, ATE_MUNCHIE), 1);
    CHECK_EQ(happened(&scene, ATE_POWER_MUNCHIE), 1);
}

TEST(munchkin_power_makes_munchers_edible_for_six_seconds) {
    struct scene scene = quiet(MODE_CLASSIC, 1);
    put_muncher(&scene, 0, MUNCHER_DANGEROUS, walker_at_centre(0, UP));
    put_muncher(&scene, 1, MUNCHER_EATEN, walker_at_centre(0, UP));
    feed_munchie(&scene, POWER_MUNCHIE);
    wait_beats(&scene, 59);
    CHECK_EQ(scene.game.munchers.kind[0], MUNCHER_EDIBLE);
    wait_beats(&scene, 1);
    CHECK_EQ(scene.game.munchers.kind[0], MUNCHER_DANGEROUS);
    CHECK_EQ(scene.game.munchers.kind[1], MUNCHER_EATEN);
}

TEST(munchkin_munchers_score_5_10_20_afresh_for_each_power_munchie) {
    struct scene scene = quiet(MODE_CLASSIC, 1);
    for (int power = 0; power < 2; power++) {
        feed_munchie(&scene, power);
        const int points[] = {5, 10, 20, 20};
        for (int i = 0; i < 4; i++) {
            const int before = munchkin_score(&scene.game);
            meet_muncher(&scene, i, MUNCHER_EDIBLE);
            CHECK_EQ(munchkin_score(&scene.game) - before, points[i]);
        }
    }
    CHECK_EQ(happened(&scene, ATE_MUNCHER), 8);
}

TEST(munchkin_is_not_harmed_by_eaten_or_recharging_munchers) {
    struct scene scene = quiet(MODE_CLASSIC, 1);
    meet_muncher(&scene, 0, MUNCHER_EATEN);
    meet_muncher(&scene, 1, MUNCHER_RECHARGING);
    CHECK_EQ(scene.game.ending, ENDING_NONE);
    CHECK_EQ(munchkin_score(&scene.game), 0);
}

TEST(munchkin_eaten_muncher_beside_the_box_enters_recharges_and_resumes) {
    for (int side = 0; side < DIRECTION_COUNT; side++) {
        struct scene scene = quiet(MODE_CLASSIC, 1);
        const int beside = munchkin_neighbours[BOX_CELL][side];
        put_muncher(&scene, 0, MUNCHER_EATEN, walker_at_centre(beside, side));
        for (int beats = 0; scene.game.munchers.kind[0] == MUNCHER_EATEN; beats++) {
            CHECK(beats < 4 * BOX_TURN_BEATS);
            CHECK(scene.game.munchers.cell[0] == beside || scene.game.munchers.cell[0] == BOX_CELL);
            wait_beats(&scene, 1);
        }
        wait_beats(&scene, 64);
        CHECK_EQ(scene.game.munchers.kind[0], MUNCHER_RECHARGING);
        CHECK_EQ(scene.game.munchers.cell[0], BOX_CELL);
        wait_beats(&scene, 2);
        CHECK_EQ(scene.game.munchers.kind[0], MUNCHER_DANGEROUS);
        CHECK(scene.game.munchers.cell[0] != BOX_CELL);
    }
}

TEST(munchkin_classic_game_ends_at_the_first_touch) {
    struct scene scene = quiet(MODE_CLASSIC, 1);
    meet_muncher(&scene, 0, MUNCHER_DANGEROUS);
    CHECK_EQ(scene.game.ending, ENDING_DEATH);
    CHECK_EQ(happened(&scene, DIED), 1);
    CHECK(!next_round(&scene));
    CHECK_EQ(scene.game.lives, 0);
}

TEST(munchkin_touches_just_what_is_within_reach_on_the_screen) {
    uint32_t random = 1;
    const struct scene start = quiet(MODE_CLASSIC, TICK_A_FRAME_LEVEL);
    int touches = 0;
    for (int trial = 0; trial < 30000; trial++) {
        struct walker pair[2];
        for (int i = 0; i < 2; i++) {
            // Around the tunnel, so that it is tried too.
            const int col = (8 + random_below(random_next(&random), 2)) % COLS;
            pair[i] = walker_leaving(cell_at(3 + random_below(random_next(&random), 2), col),
                                     random_below(random_next(&random), DIRECTION_COUNT));
            pair[i].away_px = (uint8_t)random_below(random_next(&random), CELL_PX);
        }
        // In the tick that follows, Munchkin takes a step and the Munchie does not.
        struct scene scene = start;
        scene.game.player = pair[0];
        crowd_place(&scene.game.munchies, 11, pair[1]);
        play(&scene, PACENV_ACTION_NONE, 1);
        const struct screen_point a = walker_on_screen(scene.game.player),
                                  b = walker_on_screen(pair[1]);
        const int across = at_most(abs(a.x - b.x), MAZE_WIDTH_PX - abs(a.x - b.x));
        const bool near = across + abs(a.y - b.y) < REACH_PX;
        CHECK_EQ(happened(&scene, ATE_MUNCHIE), near);
        touches += near;
    }
    CHECK(touches > 500);
}

TEST(munchkin_eating_all_twelve_starts_a_faster_round) {
    struct scene scene = quiet(MODE_CLASSIC, 1);
    for (int i = 0; i < MUNCHIES; i++) {
        CHECK_EQ(scene.game.ending, ENDING_NONE);
        feed_munchie(&scene, i);
    }
    CHECK_EQ(happened(&scene, CLEARED_LEVEL), 1);
    CHECK(next_round(&scene));
    CHECK_EQ(scene.game.level, 2);
    CHECK_EQ(munchkin_score(&scene.game), 20);
    CHECK_EQ(count_of(&scene.game.munchies, MUNCHIE_POWER), 4);
    struct scene first = quiet(MODE_CLASSIC, 1);
    play(&first, PACENV_ACTION_LEFT, 20);
    play(&scene, PACENV_ACTION_LEFT, 20);
    CHECK(scene.game.player.away_px < first.game.player.away_px);
}

TEST(munchkin_game_ends_when_level_255_is_cleared) {
    struct scene scene = quiet(MODE_CLASSIC, 255);
    for (int i = 0; i < MUNCHIES; i++)
        feed_munchie(&scene, i);
    CHECK(!next_round(&scene));
    CHECK_EQ(scene.game.lives, 1);
}

TEST(munchkin_classic_has_no_extra_lives_bosses_or_bombs) {
    struct scene scene = started(MODE_CLASSIC, munchkin_bare_maze, BOSS_PERIOD);
    CHECK_EQ(count_of(&scene.game.munchers, MUNCHER_RECHARGING), 3);
    CHECK_EQ(count_of(&scene.game.munchies, MUNCHIE_POWER), 4);
    CHECK_EQ(scene.game.bomb_beats, 0);
    scene.game.score[0] = 99;
    feed_munchie(&scene, PLAIN_MUNCHIE);
    CHECK_EQ(scene.game.lives, 1);
}

TEST(munchkin_invisible_walls_show_only_while_standing_and_still_block) {
    struct scene scene = quiet(MODE_CLASSIC, 1);
    scene.game.invisible = true;
    munchkin_build_wall(&scene.game.maze, cell_at(3, 3), LEFT);
    CHECK(!walls_hidden(&scene.game));
    play(&scene, PACENV_ACTION_LEFT, 10);
    CHECK(walls_hidden(&scene.game));
    play(&scene, PACENV_ACTION_LEFT, 100);
    CHECK_EQ(scene.game.player.cell, cell_at(3, 3));
    CHECK(!walls_hidden(&scene.game));
}
