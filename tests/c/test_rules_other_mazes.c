// What the rules become in a maze other than the arcade's.

#include <string.h>

#include "../support/mazes.h"
#include "../support/worlds.h"
#include "scene.h"

// The arcade's walls, with only the last 122 of its dots.
static void begin_with_half_the_dots(void) {
    char text[MAZE_TEXT_BYTES];
    memcpy(text, maze_arcade_text, sizeof text);
    for (int removed = 0; removed < ARCADE_DOTS / 2; removed++)
        *strchr(text, '.') = ' ';
    begin_in(text, all_minds(PACENV_MIND_ARCADE), 1);
    hide_pacman();
}

TEST(other_maze_scales_the_dots_at_which_fruit_appears) {
    for (int dots = 0; dots < 122; dots++) {
        begin_with_half_the_dots();
        set_dots_eaten(dots);
        play(1);
        CHECK_EQ(inspect().fruit, dots == 35 || dots == 85);
    }
}

TEST(other_maze_scales_the_dots_at_which_elroy_begins) {
    for (int left = 1; left < 25; left++) {
        begin_with_half_the_dots();
        put_ghost(CLYDE, 51, 100, DOWN);
        set_dots_eaten(122 - left);
        play(1);
        CHECK_EQ(game.elroy, (left <= 10) + (left <= 5));
    }
}

TEST(other_maze_scales_the_personal_limits) {
    for (int counter = 0; counter < 40; counter++) {
        begin_with_half_the_dots();
        game.ghosts[INKY].dot_counter = game.ghosts[CLYDE].dot_counter = (uint8_t)counter;
        play(1);
        CHECK_EQ(game.ghosts[INKY].phase == HOME, counter < 15);
        CHECK_EQ(game.ghosts[CLYDE].phase == HOME, counter < 30);
    }
}

TEST(other_maze_scales_the_shared_limits_rounding_halves_up) {
    for (int counter = 0; counter < 40; counter++) {
        begin_with_half_the_dots();
        game.shared_mode = true;
        game.shared_counter = (uint8_t)counter;
        play(1);
        CHECK_EQ(game.ghosts[PINKY].phase != HOME, counter == 4 || counter == 16);
        CHECK_EQ(game.ghosts[INKY].phase != HOME, counter == 9);
        CHECK_EQ(!game.shared_mode, counter == 16);
    }
}

TEST(other_maze_is_cleared_by_its_own_last_dot) {
    begin_in(small_maze_text, all_minds(PACENV_MIND_ARCADE), 1);
    set_dots_eaten(scene_maze()->dot_count - 1);
    eat_dot();
    CHECK_EQ(game.end, END_CLEARED);
}

TEST(other_maze_moves_the_house_the_start_and_the_fruit) {
    begin_in(small_maze_text, all_minds(PACENV_MIND_ARCADE), 1);
    CHECK_AT(game.ghosts[BLINKY], 111, 124);
    CHECK_AT(game.ghosts[CLYDE], 127, 148);
    CHECK_AT(game.pacman, 111, 188);
    game.fruit_countdown = 5;
    put_pacman(112, 172, LEFT);
    play(1);
    CHECK_EQ(events[EVENT_FRUIT], 1);
}

TEST(other_maze_lets_a_ghost_turn_back_at_a_dead_end) {
    char text[MAZE_TEXT_BYTES];
    memcpy(text, maze_arcade_text, sizeof text);
    text[(4 - MAZE_TOP_ROW) * (MAZE_COLS + 1) + 3] = '#';
    FOR_EACH_MIND(mind) {
        begin_in(text, all_minds(mind), 1);
        CHECK_EQ(plan_at(BLINKY, 4, 4, LEFT), RIGHT);
    }
}

TEST(other_maze_brings_eyes_home_however_rough_it_is) {
    uint64_t random = 1;
    for (int mazes = 0; mazes < 40; mazes++) {
        char text[MAZE_TEXT_BYTES];
        make_rough_maze(text, &random);
        for (int tries = 0; tries < 25; tries++) {
            begin_in(text, all_minds(PACENV_MIND_ARCADE), 1);
            hide_pacman();
            const int tile = scene_maze()->node_tile[roll(&random, scene_maze()->node_count)];
            struct ghost_record *inky =
                put_ghost(INKY, centre_x(SCREEN_COL(tile % FIELD_SIZE)),
                          centre_y(SCREEN_ROW(tile / FIELD_SIZE)),
                          __builtin_ctz(scene_maze()->kind[tile] & KIND_EXITS));
            inky->phase = EYES;
            inky->blue = true;
            for (int waits = 0; inky->phase == EYES; waits++) {
                if (waits == 200)
                    FAIL("eyes from tile %d are lost in\n%s", tile, text);
                play(20);
            }
        }
    }
}

TEST(other_maze_with_one_dot_scales_its_counts_to_nothing_and_can_be_cleared) {
    begin_in("#####\n#P .#\n#####\n", all_minds(PACENV_MIND_ARCADE), 1);
    sticks[0] = PACENV_ACTION_RIGHT;
    FRAMES_UNTIL(game.end == END_CLEARED);
    CHECK(next_round());
    CHECK_LEGAL();
}

TEST(houseless_maze_has_a_roaming_ghost_on_each_mark_and_no_others) {
    begin_in(open_maze_text, all_minds(PACENV_MIND_ARCADE), 1);
    for (int i = BLINKY; i < GHOST_COUNT; i++)
        CHECK_EQ(game.ghosts[i].phase, i < 2 ? ROAMING : ABSENT_GHOST);
    CHECK(game.ghosts[PINKY].x == scene_maze()->ghosts[PINKY].spot.x);
    game.ghosts[INKY] = game.ghosts[PINKY];
    CHECK_CONTAINS(scene_fault(), "more ghosts than its maze");
}

static enum terrain terrain_under_ghost(int ghost_index) {
    const struct ghost_record *ghost = &game.ghosts[ghost_index];
    return scene_maze()->terrain[tile_at(ghost->tile_col, ghost->tile_row)];
}

TEST(houseless_maze_lets_ghosts_out_of_pens_with_doors_and_keeps_the_others_in) {
    FOR_EACH_MIND(mind) {
        begin_in(pens_maze_text, all_minds(mind), 1);
        hide_pacman();
        const struct ghost_record penned = game.ghosts[CLYDE];
        play(100);
        for (int step = 0; step < 300; step++) {
            play(7);
            CHECK(terrain_under_ghost(BLINKY) == TERRAIN_OPEN &&
                  terrain_under_ghost(PINKY) == TERRAIN_OPEN);
            CHECK_EQ(terrain_under_ghost(INKY), TERRAIN_HOUSE);
            CHECK(game.ghosts[CLYDE].x == penned.x && game.ghosts[CLYDE].y == penned.y);
        }
    }
}

TEST(houseless_maze_brings_eyes_back_to_their_start_where_they_hunt_again) {
    uint64_t random = 1;
    int revived = 0;
    for (int mazes = 0; mazes < 60; mazes++) {
        char text[MAZE_TEXT_BYTES];
        make_rough_houseless_maze(text, &random);
        for (int tries = 0; tries < 8; tries++) {
            begin_in(text, all_minds(PACENV_MIND_ARCADE), 1);
            const int i = tries % GHOST_COUNT,
                      tile = scene_maze()->node_tile[roll(&random, scene_maze()->node_count)];
            struct game_edit changes = {0};
            const int64_t place[] = {SCREEN_COL(tile % FIELD_SIZE), SCREEN_ROW(tile / FIELD_SIZE),
                                     roll(&random, 4)};
            changes.enemies[i] = place;
            if (edit(changes))
                continue;
            hide_pacman();
            struct ghost_record *ghost = &game.ghosts[i];
            ghost->phase = EYES;
            ghost->blue = true;
            ghost->reversal_due = roll(&random, 2);
            CHECK(FRAMES_UNTIL(ghost->phase != EYES) < 1000);
            CHECK(ghost->phase == ROAMING && !ghost->blue);
            CHECK_EQ(tile_at(ghost->tile_col, ghost->tile_row),
                     maze_spot_tile(scene_maze()->ghosts[i].spot));
            revived++;
        }
    }
    CHECK(revived > 100);
}
