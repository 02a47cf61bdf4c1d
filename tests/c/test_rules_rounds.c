// "Starting", and step 9 of a frame.

#include <string.h>

#include "scene.h"

static void clear_the_maze(void) {
    set_dots_eaten(ARCADE_DOTS - 1);
    eat_dot();
    CHECK_EQ(game.end, END_CLEARED);
}

// Pac-Man eats a dot in the frame's first tick, and Blinky catches him in the second.
static void eat_a_dot_and_die(void) {
    put_pacman(centre_x(26) - 4, centre_y(32), RIGHT);
    game.pacman.pace = 1;
    put_ghost(BLINKY, centre_x(26), centre_y(32) - 2, DOWN);
    play(1);
    CHECK_EQ(events[EVENT_DOT], 1);
    CHECK_EQ(game.pacman.stall, 2);
}

TEST(rule_a_game_starts_with_no_score_and_244_dots) {
    begin(7);
    CHECK_EQ(NUMBER(game.score), 0);
    CHECK_EQ(inspect().dots_left, 244);
    CHECK_EQ(game.level, 7);
    CHECK_EQ(game.lives, 3);
}

TEST(rule_a_round_puts_everyone_in_place) {
    static const int places[][4] = {{111, 116, LEFT, ROAMING},
                                    {111, 140, DOWN, HOME},
                                    {95, 140, UP, HOME},
                                    {127, 140, UP, HOME}};
    begin(1);
    CHECK_AT(game.pacman, 111, 212);
    CHECK(game.pacman.direction == LEFT && game.pacman.facing == LEFT);
    CHECK_EQ(game.pacman.last_stick, LEFT);
    CHECK_EQ(game.pacman.stall, 1);
    for (int ghost_index = BLINKY; ghost_index < GHOST_COUNT; ghost_index++) {
        const struct ghost_record *ghost = &game.ghosts[ghost_index];
        CHECK_AT(*ghost, places[ghost_index][0], places[ghost_index][1]);
        CHECK(ghost->direction == places[ghost_index][2] && ghost->next == ghost->direction);
        CHECK_EQ(ghost->phase, places[ghost_index][3]);
        CHECK(ghost->tile_col == ghost->x / 8 && ghost->ahead_col == ghost->tile_col);
        CHECK(ghost->tile_row == ghost->y / 8 && ghost->ahead_row == ghost->tile_row);
    }
}

TEST(rule_a_round_forgets_all_but_the_dots_counters_score_and_random_state) {
    begin_quietly(1);
    struct record expected = game;
    play(431);
    set_dots_eaten(235);
    frighten(100);
    game.chain = game.elroy = game.elroy_1_pace = game.elroy_2_pace = 2;
    game.shared_counter = game.fruit_countdown = game.ghosts[CLYDE].dot_counter = 9;
    game.fruits_appeared = 3;
    SET_NUMBER(game.score, 1234);
    die();

    expected.pacman = (struct pacman_record){X(111), Y(212), LEFT, LEFT, LEFT, .stall = 1};
    expected.lives = 2;
    expected.shared_mode = expected.dot_unseen = true;
    expected.fruits_appeared = 3;
    expected.ghosts[CLYDE].dot_counter = 9;
    SET_NUMBER(expected.dots, 235);
    SET_NUMBER(expected.score, 1234);
    SET_NUMBER(expected.random, NUMBER(game.random));
    memcpy(expected.uneaten, game.uneaten, sizeof game.uneaten);
    CHECK(next_round());
    CHECK(!memcmp(&game, &expected, sizeof game));
}

TEST(rule_a_level_refills_the_dots_and_clears_counters_and_fruits) {
    begin(1);
    game.shared_mode = true;
    game.fruits_appeared = 3;
    game.ghosts[INKY].dot_counter = 9;
    clear_the_maze();
    CHECK(next_round());
    CHECK_EQ(game.level, 2);
    CHECK_EQ(inspect().dots_left, 244);
    CHECK(!game.shared_mode && !game.fruits_appeared && !game.ghosts[INKY].dot_counter);
    CHECK_EQ(NUMBER(game.score), 10);
    CHECK_EQ(events[EVENT_LEVEL_CLEARED], 1);
}

TEST(rule_the_game_is_over_with_the_last_life) {
    begin(1);
    for (int lives = 2; lives >= 0; lives--) {
        die();
        CHECK_EQ(game.lives, lives + 1);
        CHECK_EQ(next_round(), lives > 0);
        CHECK_EQ(game.lives, lives);
    }
    CHECK_EQ(events[EVENT_DEATH], 3);
}

TEST(rule_the_last_dot_clears_the_maze_even_if_he_dies_in_that_frame) {
    begin(1);
    set_dots_eaten(243);
    eat_a_dot_and_die();
    CHECK_EQ(game.end, END_CLEARED);
    CHECK(next_round());
    CHECK(game.level == 2 && game.lives == 3);
}

TEST(rule_no_fruit_appears_in_the_frame_of_a_death_but_in_the_next_round) {
    for (int dots = 70; dots <= 170; dots += 100) {
        begin(1);
        set_dots_eaten(dots - 1);
        eat_a_dot_and_die();
        CHECK_EQ(game.end, END_DEATH);
        CHECK(!inspect().fruit);
        next_round();
        play(1);
        CHECK(inspect().fruit);
    }
}

TEST(rule_10000_points_give_one_extra_life) {
    static const int scores[][2] = {{9980, 3}, {9990, 4}, {10000, 4}, {19990, 4}, {75530, 4}};
    begin(1);
    for (int i = 0; i < COUNT(scores); i++) {
        SET_NUMBER(game.score, scores[i][0]);
        eat_dot();
        CHECK_EQ(game.lives, scores[i][1]);
    }
}

TEST(rule_the_extra_life_does_not_wrap_255_lives) {
    begin(1);
    game.lives = 255;
    SET_NUMBER(game.score, 9990);
    eat_dot();
    CHECK_EQ(game.lives, 255);
}

TEST(rule_departure_the_score_does_not_wrap_at_a_million) {
    begin(1);
    game.extra_life_given = true;
    SET_NUMBER(game.score, 999990);
    eat_energizer();
    CHECK_EQ(inspect().score, 1000040);
}

TEST(rule_departure_the_score_stops_at_its_limit_except_in_a_replay_of_format_1) {
    for (int format_1 = 0; format_1 < 2; format_1++) {
        begin(1);
        SET_OPTION(replay_format_1, format_1);
        game.extra_life_given = true;
        SET_NUMBER(game.score, 16777210);
        eat_energizer();
        CHECK_EQ(inspect().score, format_1 ? 44 : 16777215);
        eat_dot();
        CHECK_EQ(inspect().score, format_1 ? 54 : 16777215);
    }
}

TEST(rule_departure_clearing_level_255_wins_the_game) {
    begin(254);
    clear_the_maze();
    CHECK(next_round());
    clear_the_maze();
    CHECK(!next_round());
    CHECK(game.level == 255 && game.lives == 3);
}
