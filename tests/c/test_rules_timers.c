// "A frame": the random state, the clock, the waves and the fruit.

#include "scene.h"

TEST(rule_each_frame_advances_the_random_state_once) {
    begin(1);
    SET_NUMBER(game.random, 1);
    play(1);
    CHECK_EQ(NUMBER(game.random), 270369);
    play(2);
    CHECK_EQ(NUMBER(game.random), 2647435461);
}

TEST(rule_the_clock_counts_frames_up_to_59) {
    begin_quietly(1);
    play(59);
    CHECK_EQ(game.clock, 59);
    play(1);
    CHECK_EQ(game.clock, 0);
}

TEST(rule_waves_begin_at_the_timer_values_of_their_level) {
    static const int schedules[][8] = {{1, 420, 1620, 2040, 3240, 3540, 4740, 5040},
                                       {2, 420, 1620, 2040, 3240, 3540, 65534, 65535},
                                       {4, 420, 1620, 2040, 3240, 3540, 65534, 65535},
                                       {5, 300, 1500, 1800, 3000, 3300, 65534, 65535},
                                       {255, 300, 1500, 1800, 3000, 3300, 65534, 65535}};
    for (int i = 0; i < COUNT(schedules); i++) {
        begin_quietly(schedules[i][0]);
        for (int wave = 1; wave <= 7; wave++) {
            if (schedules[i][wave] == 65534)
                SET_NUMBER(game.wave_timer, 65000);
            play(schedules[i][wave] - (int)NUMBER(game.wave_timer) - 1);
            CHECK_EQ(game.wave, wave - 1);
            play(1);
            CHECK_EQ(game.wave, wave);
            CHECK_EQ(NUMBER(game.wave_timer), schedules[i][wave]);
        }
    }
}

TEST(rule_wave_7_lasts_for_ever) {
    begin_quietly(5);
    game.wave = 7;
    SET_NUMBER(game.wave_timer, 65535);
    play(10);
    CHECK(game.wave == 7 && NUMBER(game.wave_timer) == 65535);
}

TEST(rule_a_new_wave_gives_every_ghost_a_reversal_even_at_home) {
    begin_quietly(1);
    SET_NUMBER(game.wave_timer, 419);
    play(1);
    for (int ghost_index = BLINKY; ghost_index < GHOST_COUNT; ghost_index++)
        CHECK(game.ghosts[ghost_index].reversal_due);
}

TEST(rule_the_wave_timer_rests_during_fright) {
    begin_quietly(1);
    frighten(21);
    play(10);
    CHECK_EQ(NUMBER(game.wave_timer), 0);
    play(1);
    CHECK_EQ(NUMBER(game.wave_timer), 1);
}

TEST(rule_fruit_appears_at_exactly_70_and_170_dots) {
    for (int dots = 0; dots < ARCADE_DOTS; dots++) {
        begin_quietly(1);
        set_dots_eaten(dots);
        play(1);
        CHECK_EQ(inspect().fruit, dots == 70 || dots == 170);
    }
}

TEST(rule_fruit_leaves_on_the_tenth_turn_of_the_clock_and_does_not_return) {
    begin_quietly(1);
    play(24);
    set_dots_eaten(70);
    play(1);
    CHECK_EQ(FRAMES_UNTIL(game.fruit_countdown == 0), 600 - 25);
    die();
    next_round();
    play(1);
    CHECK(!inspect().fruit);
}

TEST(rule_fruit_is_eaten_only_at_its_very_pixel) {
    begin(1);
    game.fruit_countdown = 5;
    put_pacman(108, 164, RIGHT);
    play(2);
    CHECK(inspect().fruit);
    play(1);
    CHECK_AT(game.pacman, 111, 164);
    CHECK(!inspect().fruit);
    CHECK_EQ(events[EVENT_FRUIT], 1);
    CHECK_EQ(game.pacman.stall, 0);
}
