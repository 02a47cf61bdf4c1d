// "A ghost's stride", and a ghost's part of a tick.

#include "scene.h"

static bool is_slowed_at(int x, int y) {
    begin_quietly(1);
    const struct ghost_record *ghost = put_ghost(INKY, x, y, LEFT);
    play(1);
    return ghost->tunnel_pace != 2;
}

TEST(rule_the_tunnel_slows_ghosts_in_its_five_visible_columns_on_each_side) {
    begin(1);
    for (int col = -2; col <= 29; col++)
        if (is_open_tile(col, 17))
            CHECK_EQ(is_slowed_at(centre_x(col) + 1, 140),
                     (col >= 0 && col <= 4) || (col >= 23 && col <= 27));
    CHECK(!is_slowed_at(centre_x(3), centre_y(8)));
}

TEST(rule_a_ghost_takes_its_planned_turn_at_the_centre_without_cutting_the_corner) {
    begin_quietly(1);
    struct ghost_record *ghost = put_ghost(INKY, 77, 164, LEFT);
    ghost->next = UP;
    FRAMES_UNTIL(ghost->direction == UP);
    CHECK_AT(*ghost, 75, 163);
    CHECK(ghost->ahead_col == COL(9) && ghost->ahead_row == ROW(19));
}

TEST(rule_a_reversal_waits_for_the_centre_and_overrides_the_plan) {
    begin_quietly(1);
    struct ghost_record *ghost = put_ghost(INKY, 79, 164, LEFT);
    ghost->next = UP;
    ghost->reversal_due = true;
    FRAMES_UNTIL(ghost->direction != LEFT);
    CHECK_AT(*ghost, 76, 164);
    CHECK(!ghost->reversal_due);
}

TEST(rule_a_ghost_passes_through_the_tunnel_either_way_with_its_ahead_tile) {
    for (int direction = RIGHT; direction <= LEFT; direction += 2) {
        const int from = direction == LEFT ? 2 : 25, to = 27 - from;
        begin_quietly(1);
        const struct ghost_record *ghost = put_ghost(INKY, centre_x(from), 140, direction);
        FRAMES_UNTIL(ghost->x == X(centre_x(to)));
        CHECK_EQ(ghost->ahead_col, COL(to));
        CHECK_EQ(ghost->direction, direction);
    }
}

TEST(rule_elroy_waits_while_clyde_is_home) {
    begin_quietly(1);
    set_dots_eaten(240);
    play(1);
    CHECK_EQ(game.elroy, 0);
    game.ghosts[CLYDE].phase = ALIGNING;
    play(1);
    CHECK_EQ(game.elroy, 2);
}

TEST(rule_elroy_stays_when_clyde_comes_home) {
    begin_quietly(1);
    set_dots_eaten(240);
    game.elroy = 1;
    play(1);
    CHECK_EQ(game.elroy, 1);
}

TEST(rule_elroy_rises_only_while_blinky_is_alive_and_roaming) {
    begin_quietly(1);
    set_dots_eaten(240);
    put_ghost(CLYDE, 51, 100, DOWN);
    put_ghost(BLINKY, 171, 101, DOWN)->phase = EYES;
    FRAMES_UNTIL(game.ghosts[BLINKY].phase == HOME);
    CHECK_EQ(game.elroy, 0);
}

TEST(rule_elroy_speeds_up_no_other_ghost) {
    begin_quietly(1);
    game.elroy = 2;
    const struct ghost_record *ghost = put_ghost(PINKY, 120, 164, LEFT);
    play(1);
    CHECK_EQ(ghost->pace, 4);
}
