// "A tick": contact, the pause for a victim, fright, and the way of the eyes.

#include "scene.h"

// Pac-Man stands still at (x, y).
static void stand_at(int x, int y) {
    begin(1);
    put_pacman(x, y, LEFT);
    game.pacman.stall = 7;
}

// A ghost that will not move in the next frame.
static struct ghost_record *stand_ghost(int ghost_index, int x, int y) {
    struct ghost_record *ghost = put_ghost(ghost_index, x, y, LEFT);
    ghost->pace = ghost->blue_pace = ghost->tunnel_pace = 0;
    return ghost;
}

static int victim_of_next_frame(void) {
    play(1);
    return game.victim - 1;
}

static void eat_ghost(int ghost_index) {
    pose_pacman(13, 20, LEFT);
    stand_ghost(ghost_index, 107, 164);
    CHECK_EQ(victim_of_next_frame(), ghost_index);
    FRAMES_UNTIL(game.ghosts[ghost_index].phase == EYES);
    hide_pacman();
}

TEST(rule_a_ghost_kills_anywhere_in_his_tile_and_nowhere_else) {
    for (int x = 100; x < 116; x++) {
        stand_at(104, 164);
        stand_ghost(INKY, x, 164);
        play(1);
        CHECK_EQ(game.end, x / 8 == 13 ? END_DEATH : END_NONE);
    }
}

TEST(rule_actors_that_swap_tiles_in_one_tick_pass_through_each_other) {
    begin(1);
    put_pacman(104, 164, LEFT);
    put_ghost(BLINKY, 103, 164, RIGHT)->pace = 16;
    play(8);
    CHECK_EQ(game.end, END_NONE);
    CHECK_AT(game.pacman, 96, 164);
}

TEST(rule_nothing_moves_once_pacman_is_dead) {
    stand_at(104, 164);
    stand_ghost(BLINKY, 107, 164);
    put_ghost(INKY, 51, 100, DOWN);
    put_ghost(PINKY, 171, 101, DOWN)->phase = EYES;
    game.house_beat = 1;
    play(1);
    CHECK_AT(game.ghosts[INKY], 51, 100);
    CHECK_AT(game.ghosts[CLYDE], 127, 140);
    // Eyes move before the contact of the first tick, and not in the second.
    CHECK_AT(game.ghosts[PINKY], 171, 102);
}

TEST(rule_tile_contact_takes_clyde_inky_pinky_blinky_in_that_order) {
    for (int last = BLINKY; last < GHOST_COUNT; last++) {
        stand_at(104, 164);
        frighten(100);
        for (int ghost_index = BLINKY; ghost_index <= last; ghost_index++)
            stand_ghost(ghost_index, 110, 164);
        CHECK_EQ(victim_of_next_frame(), last);
    }
}

TEST(rule_near_contact_reaches_3_pixels_to_his_left_and_below_him) {
    for (int dx = -5; dx <= 5; dx++) {
        for (int dy = -5; dy <= 5; dy++) {
            // The bottom left pixel of a tile, so that all of the near square is in other tiles.
            stand_at(72, 143);
            frighten(100);
            stand_ghost(INKY, 72 + dx, 143 + dy);
            const bool same_tile = dx >= 0 && dy <= 0;
            const bool near = dx <= 0 && dx >= -3 && dy >= 0 && dy <= 3;
            CHECK_EQ(victim_of_next_frame() == INKY, same_tile || near);
        }
    }
}

TEST(rule_near_contact_can_kill_but_only_during_fright) {
    for (int fright = 0; fright <= 1; fright++) {
        stand_at(104, 164);
        if (fright)
            frighten(100);
        stand_ghost(INKY, 101, 164)->blue = false;
        play(1);
        CHECK_EQ(game.end, fright ? END_DEATH : END_NONE);
    }
}

TEST(rule_near_contact_takes_clyde_inky_pinky_blinky_in_that_order) {
    for (int last = BLINKY; last < GHOST_COUNT; last++) {
        stand_at(104, 164);
        frighten(100);
        for (int ghost_index = BLINKY; ghost_index <= last; ghost_index++)
            stand_ghost(ghost_index, 102, 164);
        CHECK_EQ(victim_of_next_frame(), last);
    }
}

TEST(rule_tile_contact_comes_before_near_contact) {
    stand_at(104, 164);
    frighten(100);
    stand_ghost(BLINKY, 111, 164);
    stand_ghost(CLYDE, 103, 164);
    CHECK_EQ(victim_of_next_frame(), BLINKY);
}

TEST(rule_near_contact_wraps_in_the_tunnel) {
    for (int x = 237; x <= 238; x++) {
        stand_at(-15, 140);
        frighten(100);
        stand_ghost(INKY, x, 140);
        CHECK_EQ(victim_of_next_frame() == INKY, x == 238);
    }
}

TEST(rule_departure_a_ghost_in_the_doorway_cannot_be_touched) {
    for (int blue = 0; blue <= 1; blue++) {
        stand_at(111, 116);
        frighten(100);
        put_ghost(BLINKY, 51, 100, DOWN);
        struct ghost_record *pinky = stand_ghost(PINKY, 111, 118);
        pinky->phase = EXITING;
        pinky->blue = (uint8_t)blue;
        play(3);
        CHECK(game.end == END_NONE && !game.victim);
    }
}

TEST(rule_eyes_cannot_be_touched) {
    stand_at(104, 164);
    frighten(100);
    stand_ghost(INKY, 107, 164)->phase = EYES;
    play(3);
    CHECK(game.end == END_NONE && !game.victim);
}

TEST(rule_ghosts_score_200_400_800_1600_until_the_next_energizer) {
    begin(1);
    frighten(700);
    for (int ghost_index = BLINKY; ghost_index < GHOST_COUNT; ghost_index++) {
        const uint32_t before = NUMBER(game.score);
        eat_ghost(ghost_index);
        CHECK_EQ(NUMBER(game.score) - before, 200 << ghost_index);
    }
    CHECK_EQ(events[EVENT_GHOST], 4);
    eat_energizer();
    eat_ghost(BLINKY);
    CHECK_EQ(NUMBER(game.score), 3000 + 50 + 200);
}

TEST(rule_the_pause_lasts_until_the_clock_has_passed_ten_multiples_of_6) {
    for (int clock = 0; clock < 12; clock++) {
        stand_at(104, 164);
        frighten(100);
        stand_ghost(INKY, 107, 164);
        game.clock = (uint8_t)clock;
        play(1);
        CHECK_EQ(inspect().inky_mode, 1);
        CHECK_EQ(FRAMES_UNTIL(!game.victim), 60 - (clock + 1) % 6);
        CHECK_EQ(inspect().inky_mode, 2);
    }
}

TEST(rule_only_eyes_move_during_the_pause) {
    stand_at(104, 164);
    frighten(100);
    stand_ghost(INKY, 107, 164);
    put_ghost(PINKY, 171, 77, DOWN)->phase = EYES;
    play(10);
    CHECK_AT(game.ghosts[PINKY], 171, 97);
    CHECK_AT(game.ghosts[BLINKY], 111, 116);
    CHECK_AT(game.ghosts[CLYDE], 127, 140);
    CHECK(game.pacman.stall == 7 && NUMBER(game.fright_ticks) == 100);
    CHECK_EQ(game.idle_timer, 10);
}

TEST(rule_an_energizer_makes_every_ghost_blue_with_a_reversal_due) {
    begin(1);
    put_ghost(PINKY, 171, 77, DOWN)->phase = EYES;
    game.ghosts[INKY].phase = ALIGNING;
    eat_energizer();
    for (int ghost_index = BLINKY; ghost_index < GHOST_COUNT; ghost_index++)
        CHECK(game.ghosts[ghost_index].blue && game.ghosts[ghost_index].reversal_due);
}

TEST(rule_a_second_energizer_starts_fright_afresh) {
    begin(1);
    frighten(100);
    eat_energizer();
    CHECK_EQ(NUMBER(game.fright_ticks), 719);
}

TEST(rule_a_fright_of_one_tick_only_reverses_the_ghosts) {
    begin(19);
    eat_energizer();
    CHECK(!game.ghosts[BLINKY].blue && game.ghosts[BLINKY].reversal_due);
}

TEST(rule_the_end_of_fright_leaves_only_eyes_blue) {
    begin_quietly(1);
    frighten(10);
    put_ghost(PINKY, 171, 77, DOWN)->phase = EYES;
    CHECK_EQ(FRAMES_UNTIL(!game.ghosts[BLINKY].blue), 5);
    CHECK(!game.ghosts[CLYDE].blue && game.ghosts[PINKY].blue);
    CHECK(!game.ghosts[BLINKY].reversal_due);
}

TEST(rule_fright_ends_early_when_the_last_blue_ghost_revives) {
    begin_quietly(1);
    SET_NUMBER(game.fright_ticks, 700);
    game.ghosts[BLINKY].blue = true;
    eat_ghost(BLINKY);
    FRAMES_UNTIL(NUMBER(game.fright_ticks) == 0);
    CHECK_EQ(game.ghosts[BLINKY].phase, HOME);
}

TEST(rule_eyes_move_every_tick_even_in_the_tunnel) {
    begin_quietly(1);
    frighten(100);
    put_ghost(INKY, 0, 140, RIGHT)->phase = EYES;
    play(10);
    CHECK_AT(game.ghosts[INKY], 20, 140);
}

TEST(rule_eyes_find_the_door_from_every_tile) {
    begin(1);
    for (int node = 0; node < scene_maze()->node_count; node++) {
        const int tile = scene_maze()->node_tile[node];
        const int x = centre_x(SCREEN_COL(tile % FIELD_SIZE));
        for (int exits = scene_maze()->kind[tile] & KIND_EXITS; exits; exits &= exits - 1) {
            begin_quietly(1);
            struct ghost_record *inky =
                put_ghost(INKY, x, centre_y(SCREEN_ROW(tile / FIELD_SIZE)), __builtin_ctz(exits));
            inky->phase = EYES;
            inky->blue = true;
            for (int waits = 0; inky->phase == EYES; waits++) {
                CHECK(waits < 20);
                play(20);
            }
        }
    }
}
