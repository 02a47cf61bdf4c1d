// The ghost house: when ghosts are released, how they leave, and how they come back.

#include "scene.h"

static bool is_home(int ghost_index) {
    return game.ghosts[ghost_index].phase == HOME;
}

static void begin_shared(int counter) {
    begin_quietly(1);
    game.shared_mode = true;
    game.shared_counter = (uint8_t)counter;
}

// Eyes one pixel from the door.
static struct ghost_record *come_home(int ghost_index) {
    begin_shared(99);
    struct ghost_record *ghost = put_ghost(ghost_index, 112, 116, LEFT);
    ghost->phase = EYES;
    ghost->blue = true;
    return ghost;
}

TEST(rule_ghosts_at_home_bounce_between_136_and_144_every_second_frame) {
    static const int heights[] = {140, 139, 138, 137, 136, 137, 138,
                                  139, 140, 141, 142, 143, 144, 143};
    begin_shared(0);
    for (int frame = 1; frame < 2 * COUNT(heights); frame++) {
        play(1);
        CHECK_AT(game.ghosts[INKY], 95, heights[frame / 2]);
        CHECK_AT(game.ghosts[PINKY], 111, 280 - heights[frame / 2]);
    }
}

TEST(rule_a_released_pinky_goes_straight_up_and_sets_off_to_the_left) {
    begin_quietly(1);
    const struct ghost_record *pinky = &game.ghosts[PINKY];
    CHECK_EQ(FRAMES_UNTIL(pinky->phase == ROAMING), 2 * 24);
    CHECK_AT(*pinky, 111, 116);
    CHECK(pinky->direction == LEFT && pinky->next == LEFT);
    CHECK(pinky->ahead_col == COL(13) && pinky->ahead_row == ROW(14));
}

TEST(rule_a_released_inky_or_clyde_aligns_with_the_door_first) {
    for (int ghost_index = INKY; ghost_index <= CLYDE; ghost_index++) {
        begin_quietly(3);
        CHECK_EQ(FRAMES_UNTIL(game.ghosts[ghost_index].phase == EXITING), 2 * 16);
        CHECK_AT(game.ghosts[ghost_index], 111, 140);
        CHECK_EQ(FRAMES_UNTIL(game.ghosts[ghost_index].phase == ROAMING), 2 * 24);
    }
}

TEST(rule_a_reversal_that_came_due_at_home_sends_a_ghost_to_the_right) {
    begin_quietly(1);
    game.ghosts[PINKY].reversal_due = true;
    FRAMES_UNTIL(game.ghosts[PINKY].direction == RIGHT);
    CHECK_AT(game.ghosts[PINKY], 108, 116);
}

TEST(rule_personal_counters_release_at_the_limits_of_their_level) {
    static const int limits[][GHOST_COUNT] = {{0, 0, 30, 60}, {0, 0, 0, 50}, {0}, {0}, {0}};
    for (int level = 1; level <= COUNT(limits); level++) {
        for (int counter = 0; counter < 70; counter++) {
            begin_quietly(level);
            for (int ghost_index = PINKY; ghost_index < GHOST_COUNT; ghost_index++)
                game.ghosts[ghost_index].dot_counter = (uint8_t)counter;
            play(1);
            for (int ghost_index = PINKY; ghost_index < GHOST_COUNT; ghost_index++)
                CHECK_EQ(is_home(ghost_index), counter < limits[level - 1][ghost_index]);
        }
    }
}

TEST(rule_a_dot_counts_for_one_ghost_and_only_while_clyde_is_home) {
    // By who is out: bit 0 for Pinky, bit 1 for Inky, bit 2 for Clyde. Pinky is never home for more
    // than a tick outside shared-counter mode, so the dot is eaten in the first.
    static const int counted_for[] = {PINKY, INKY, CLYDE, CLYDE, -1, -1, -1, -1};
    for (int out = 0; out < COUNT(counted_for); out++) {
        begin(1);
        for (int ghost_index = PINKY; ghost_index < GHOST_COUNT; ghost_index++)
            if (out >> (ghost_index - PINKY) & 1)
                put_ghost(ghost_index, 51, 100, DOWN);
        approach_dot();
        game.pacman.pace = 1;
        play(1);
        for (int ghost_index = PINKY; ghost_index < GHOST_COUNT; ghost_index++)
            CHECK_EQ(game.ghosts[ghost_index].dot_counter, ghost_index == counted_for[out]);
    }
}

TEST(rule_eyes_do_not_count_as_home) {
    begin(1);
    put_ghost(INKY, 51, 101, DOWN)->phase = EYES;
    eat_dot();
    CHECK_EQ(game.ghosts[CLYDE].dot_counter, 1);
}

TEST(rule_after_a_death_dots_count_on_the_shared_counter_alone) {
    begin(1);
    die();
    next_round();
    eat_dot();
    eat_energizer();
    CHECK_EQ(game.shared_counter, 2);
    for (int ghost_index = PINKY; ghost_index < GHOST_COUNT; ghost_index++)
        CHECK(is_home(ghost_index) && game.ghosts[ghost_index].dot_counter == 0);
}

TEST(rule_the_shared_counter_acts_at_exactly_7_17_and_32) {
    for (int counter = 0; counter <= 255; counter++) {
        begin_shared(counter);
        play(1);
        // Once the mode has ended, Pinky's own limit of 0 lets her go.
        CHECK_EQ(!is_home(PINKY), counter == 7 || counter == 32);
        CHECK_EQ(!is_home(INKY), counter == 17);
        CHECK_EQ(!game.shared_mode, counter == 32);
        CHECK_EQ(game.shared_counter, counter == 32 ? 0 : counter);
        CHECK(is_home(CLYDE));
    }
}

TEST(rule_shared_counter_mode_goes_on_if_clyde_is_out_at_32) {
    begin_shared(32);
    put_ghost(CLYDE, 51, 100, DOWN);
    play(1);
    CHECK(game.shared_mode);
}

TEST(rule_the_idle_timer_releases_pinky_inky_and_clyde_in_turn) {
    for (int level = 4; level <= 5; level++) {
        begin_quietly(level);
        game.shared_mode = true;
        for (int ghost_index = PINKY; ghost_index < GHOST_COUNT; ghost_index++)
            CHECK_EQ(FRAMES_UNTIL(!is_home(ghost_index)), level == 4 ? 240 : 180);
    }
}

TEST(rule_a_dot_zeroes_the_idle_timer_until_pacman_next_moves) {
    begin_quietly(1);
    play(20);
    approach_energizer();
    play(4);
    CHECK_EQ(game.idle_timer, 0);
    play(2);
    CHECK_EQ(game.idle_timer, 1);
}

TEST(rule_eyes_enter_at_the_door_and_revive_in_their_own_place) {
    static const int home_x[] = {111, 111, 95, 127}, frames[] = {15, 15, 23, 23};
    for (int ghost_index = BLINKY; ghost_index < GHOST_COUNT; ghost_index++) {
        const struct ghost_record *ghost = come_home(ghost_index);
        CHECK_EQ(FRAMES_UNTIL(is_home(ghost_index)), frames[ghost_index]);
        CHECK_AT(*ghost, home_x[ghost_index], 144);
        CHECK(!ghost->blue && ghost->direction == DOWN);
    }
}

TEST(rule_a_revived_ghost_keeps_its_tile_in_row_17_until_its_first_stride) {
    static const int cols[] = {13, 13, 11, 15};
    for (int ghost_index = BLINKY; ghost_index < GHOST_COUNT; ghost_index++) {
        const struct ghost_record *ghost = come_home(ghost_index);
        FRAMES_UNTIL(ghost->phase == ROAMING);
        CHECK(ghost->tile_col == COL(cols[ghost_index]) && ghost->tile_row == ROW(17));
        FRAMES_UNTIL(ghost->x != X(111));
        CHECK(ghost->tile_col == COL(13) && ghost->tile_row == ROW(14));
    }
}

TEST(rule_reviving_moves_ahead_into_the_house_except_in_a_replay_of_format_1) {
    for (int format_1 = 0; format_1 < 2; format_1++) {
        const struct ghost_record *blinky = come_home(BLINKY);
        SET_OPTION(replay_format_1, format_1);
        FRAMES_UNTIL(is_home(BLINKY));
        CHECK_EQ(blinky->ahead_row, ROW(format_1 ? 14 : 17));
        CHECK(format_1 || blinky->ahead_col == COL(13));
    }
}

TEST(rule_a_ghost_fresh_from_the_house_touches_only_after_its_first_stride) {
    begin_quietly(1);
    FRAMES_UNTIL(game.ghosts[PINKY].phase == ROAMING);
    pose_pacman(13, 14, LEFT);
    play(1);
    CHECK_EQ(game.end, END_NONE);
    play(1);
    CHECK_EQ(game.end, END_DEATH);
}

TEST(rule_a_reversal_stays_due_through_a_revival) {
    struct ghost_record *inky = come_home(INKY);
    inky->reversal_due = true;
    FRAMES_UNTIL(is_home(INKY));
    CHECK(inky->reversal_due);
}

TEST(rule_blinky_leaves_home_without_being_released) {
    come_home(BLINKY);
    FRAMES_UNTIL(is_home(BLINKY));
    CHECK_EQ(FRAMES_UNTIL(!is_home(BLINKY)), 2 * 28 - 1);
    CHECK_AT(game.ghosts[BLINKY], 111, 116);
}
