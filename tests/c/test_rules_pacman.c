// "Pac-Man's move". Most scenes are in the ring around the house, which has no dots:
//
//            9  12    15 18
//     row 13    |     |
//     row 14 +--+-----+--+
//     row 17 +   house   +
//     row 20 +-----------+

#include "scene.h"

static void run(int x, int y, enum direction direction, pacenv_action stick, int frames) {
    begin(1);
    put_pacman(x, y, direction);
    sticks[0] = stick;
    play(frames);
}

TEST(rule_pacman_goes_on_with_the_stick_released) {
    run(120, 164, LEFT, PACENV_ACTION_NONE, 10);
    CHECK_AT(game.pacman, 110, 164);
}

TEST(rule_pacman_reverses_at_once) {
    run(120, 164, LEFT, PACENV_ACTION_RIGHT, 1);
    CHECK_AT(game.pacman, 121, 164);
}

TEST(rule_pacman_ignores_a_stick_held_against_a_wall_but_remembers_it) {
    run(120, 164, LEFT, PACENV_ACTION_UP, 3);
    CHECK_AT(game.pacman, 117, 164);
    CHECK(game.pacman.facing == LEFT && game.pacman.last_stick == UP);
}

TEST(rule_pacman_does_not_turn_for_a_stick_that_was_let_go) {
    run(60, 140, RIGHT, PACENV_ACTION_NONE, 0);
    game.pacman.last_stick = DOWN;
    play(20);
    CHECK_EQ(game.pacman.direction, RIGHT);
}

TEST(rule_pacman_stops_at_the_centre_before_a_wall) {
    run(82, 164, LEFT, PACENV_ACTION_LEFT, 20);
    CHECK_AT(game.pacman, 75, 164);
}

TEST(rule_the_door_is_a_wall_to_pacman) {
    begin(1);
    put_ghost(BLINKY, 51, 100, DOWN);
    put_pacman(116, 116, LEFT);
    sticks[0] = PACENV_ACTION_DOWN;
    play(12);
    CHECK_AT(game.pacman, 104, 116);
}

TEST(rule_pacman_cuts_a_corner_when_he_turns_early) {
    run(79, 164, LEFT, PACENV_ACTION_UP, 0);
    for (int frame = 1; frame <= 5; frame++) {
        play(1);
        CHECK_AT(game.pacman, frame < 4 ? 79 - frame : 75, 164 - frame);
    }
}

TEST(rule_pacman_is_pulled_back_to_the_centre_when_he_turns_late) {
    run(75, 137, UP, PACENV_ACTION_LEFT, 2);
    CHECK_AT(game.pacman, 73, 139);
}

TEST(rule_pacman_faces_his_last_stick_before_a_wall_and_stops_short) {
    run(72, 140, RIGHT, PACENV_ACTION_NONE, 0);
    game.pacman.last_stick = UP;
    play(1);
    CHECK(game.pacman.direction == RIGHT && game.pacman.facing == UP);
    // A step along his direction, and one across his facing.
    CHECK_AT(game.pacman, 74, 140);
    play(5);
    CHECK_AT(game.pacman, 74, 140);
}

TEST(rule_pacman_keeps_his_facing_before_a_wall_while_the_stick_is_held) {
    run(79, 116, LEFT, PACENV_ACTION_UP, 10);
    CHECK_EQ(game.pacman.facing, LEFT);
    CHECK_AT(game.pacman, 75, 116);
}

TEST(rule_x_wraps_from_minus_16_to_239) {
    run(-15, 140, LEFT, PACENV_ACTION_NONE, 2);
    CHECK_AT(game.pacman, 239, 140);
    run(238, 140, RIGHT, PACENV_ACTION_NONE, 2);
    CHECK_AT(game.pacman, -16, 140);
}

TEST(rule_at_the_edge_only_left_and_right_are_read) {
    run(4, 140, LEFT, PACENV_ACTION_RIGHT, 1);
    CHECK_AT(game.pacman, 5, 140);
    CHECK_EQ(game.pacman.facing, RIGHT);
    run(4, 140, LEFT, PACENV_ACTION_UP, 1);
    CHECK_AT(game.pacman, 3, 140);
}

TEST(rule_the_last_stick_does_not_change_at_the_edge) {
    for (int col = -2; col <= 29; col++) {
        for (int stick = PACENV_ACTION_UP; stick <= PACENV_ACTION_RIGHT && is_open_tile(col, 17);
             stick++) {
            run(centre_x(col), 140, LEFT, stick, 1);
            CHECK_EQ(game.pacman.last_stick,
                     col <= 0 || col >= 27 ? LEFT : action_direction[stick]);
        }
    }
}

TEST(rule_a_dot_is_eaten_on_entering_its_tile_for_10_points_and_2_ticks) {
    run(105, 212, LEFT, PACENV_ACTION_NONE, 1);
    CHECK_EQ(NUMBER(game.score), 0);
    play(1);
    CHECK_AT(game.pacman, 103, 212);
    CHECK(NUMBER(game.score) == 10 && NUMBER(game.dots) == 1 && game.pacman.stall == 2);
    CHECK_EQ(events[EVENT_DOT], 1);
}

TEST(rule_a_dot_is_eaten_only_once) {
    run(104, 212, LEFT, PACENV_ACTION_NONE, 3);
    sticks[0] = PACENV_ACTION_RIGHT;
    play(4);
    sticks[0] = PACENV_ACTION_LEFT;
    play(4);
    CHECK_AT(game.pacman, 102, 212);
    CHECK_EQ(NUMBER(game.score), 10);
}

TEST(rule_an_energizer_gives_50_points_and_costs_7_ticks) {
    begin(1);
    approach_energizer();
    play(1);
    CHECK(NUMBER(game.score) == 50 && NUMBER(game.dots) == 1 && game.pacman.stall == 7);
    CHECK(events[EVENT_ENERGIZER] == 1 && events[EVENT_DOT] == 0);
}

TEST(rule_a_stall_holds_pacman_and_his_pattern) {
    run(120, 164, LEFT, PACENV_ACTION_RIGHT, 0);
    game.pacman.stall = 4;
    play(2);
    CHECK_AT(game.pacman, 120, 164);
    CHECK(game.pacman.pace == 0 && game.pacman.direction == LEFT);
    play(1);
    CHECK_AT(game.pacman, 121, 164);
}
