// "Legal states": what `load` refuses, and that whatever it accepts stays legal.

#include <string.h>

#include "../support/mazes.h"
#include "../support/worlds.h"
#include "scene.h"

#define CHECK_REFUSED(change, fault)                                                               \
    do {                                                                                           \
        const struct record before = game;                                                         \
        CHECK_LEGAL();                                                                             \
        change;                                                                                    \
        CHECK_CONTAINS(scene_fault(), fault);                                                      \
        game = before;                                                                             \
    } while (0)

TEST(load_refuses_a_game_that_does_not_add_up) {
    begin(1);
    CHECK_REFUSED(game.level = 0, "out of range");
    CHECK_REFUSED(game.ghosts[CLYDE].tunnel_pace = 32, "out of range");
    CHECK_REFUSED(game.maze_digest[7] ^= 1, "its maze");
    CHECK_REFUSED(game.dots[0] = 1, "dots do not add up");
    CHECK_REFUSED(game.uneaten[95] = 1, "dots do not add up");
    CHECK_REFUSED(game.lives = 0, "without a life");
    CHECK_REFUSED(game.end = END_DEATH, "too soon");
    CHECK_REFUSED(game.end = END_CLEARED, "too soon");
    CHECK_REFUSED(game.pause_running = true, "without a victim");
    CHECK_REFUSED(game.extra_life_given = true, "score");
    CHECK_REFUSED(memset(game.score, 100, sizeof game.score), "score");
}

TEST(load_takes_the_scores_that_play_gives_and_no_others) {
    begin(1);
    for (uint32_t score = 0; score < 1 << 24; score += score < 300 ? 1 : 4099) {
        SET_NUMBER(game.score, score);
        game.extra_life_given = score >= 10000;
        CHECK_EQ(!scene_fault(), score % 10 == 0);
    }
    SET_NUMBER(game.score, (1 << 24) - 1);
    CHECK_LEGAL();
}

TEST(load_takes_a_score_that_wrapped_in_release_0_1_0_where_the_maze_allows_that) {
    char text[MAZE_TEXT_BYTES];
    memcpy(text, maze_arcade_text, sizeof text);
    for (int energizers = 0; energizers < 100; energizers++)
        *strchr(text, '.') = 'o';
    for (int rich = 0; rich < 2; rich++) {
        begin_in(rich ? text : maze_arcade_text, all_minds(PACENV_MIND_ARCADE), 255);
        SET_NUMBER(game.score, 44);
        game.extra_life_given = true;
        CHECK_EQ(!scene_fault(), rich);
    }
}

TEST(load_refuses_a_pacman_who_could_not_be_there) {
    begin(1);
    CHECK_REFUSED(hide_pacman(), "Pac-Man is in a wall");
    CHECK_REFUSED(pose_pacman(6, 8, LEFT), "on a dot");
    CHECK_REFUSED(put_pacman(centre_x(13), centre_y(26) + 1, DOWN), "off his path");
    CHECK_REFUSED(game.pacman.direction = game.pacman.facing = DOWN, "off his path");
    CHECK_REFUSED(game.pacman.facing = UP, "does not face");
}

TEST(load_refuses_a_ghost_that_could_not_be_there) {
    begin(1);
    struct ghost_record *blinky = &game.ghosts[BLINKY], *inky = &game.ghosts[INKY];
    CHECK_REFUSED((blinky->x = X(centre_x(6)), blinky->y = Y(centre_y(8))), "does not fit");
    CHECK_REFUSED(put_ghost(INKY, centre_x(3), centre_y(6), LEFT), "in a wall");
    CHECK_REFUSED(blinky->y++, "off the middle");
    CHECK_REFUSED(blinky->ahead_col--, "tile ahead");
    CHECK_REFUSED(blinky->next = DOWN, "enter a wall");
    CHECK_REFUSED(put_ghost(INKY, centre_x(1) - 1, centre_y(8), LEFT), "enter a wall");
    CHECK_REFUSED(blinky->blue = true, "colour");
    CHECK_REFUSED(blinky->phase = EYES, "colour");
    CHECK_REFUSED(inky->direction = LEFT, "strayed");
    CHECK_REFUSED(inky->phase = EXITING, "strayed");
    CHECK_REFUSED((frighten(9), game.victim = 1 + INKY), "victim");
}

TEST(load_takes_the_stale_tile_ahead_that_release_0_1_0_left_a_revived_ghost) {
    begin(1);
    SET_OPTION(replay_format_1, true);
    put_ghost(BLINKY, 112, 116, LEFT)->phase = EYES;
    game.ghosts[BLINKY].blue = true;
    FRAMES_UNTIL(game.ghosts[BLINKY].phase == HOME);
    CHECK_EQ(game.ghosts[BLINKY].ahead_row, ROW(14));
    SET_OPTION(replay_format_1, false);
    CHECK_LEGAL();
}

TEST(load_lets_a_replay_of_format_1_begin_where_release_0_1_0_did) {
    begin(1);
    SET_OPTION(replay_format_1, true);
    SET_NUMBER(game.score, 7);
    CHECK_REFUSED(game.dots[0] = 1, "dots do not add up");
}

// Nudges a byte or two of a legal game. Most results are refused, and those are undone.
static bool mutate(uint64_t *random) {
    const struct record before = game;
    for (uint32_t changes = 1 + roll(random, 2); changes > 0; changes--) {
        uint8_t *byte = (uint8_t *)&game + roll(random, offsetof(struct record, maze_digest));
        *byte = (uint8_t)(roll(random, 2) ? roll(random, 9) : *byte + roll(random, 17) - 8);
    }
    if (!scene_fault() && game.end == END_NONE)
        return true;
    game = before;
    return false;
}

static void mutate_and_play(const char *maze, int steps) {
    uint64_t random = 7;
    int accepted = 0;
    begin_in(maze, all_minds(PACENV_MIND_ARCADE), 1);
    for (int step = 0; step < steps; step++) {
        for (int try = 0; try < 8; try++)
            accepted += mutate(&random);
        sticks[0] = roll(&random, PACENV_ACTION_COUNT);
        play(1 + (int)roll(&random, 6));
        if (game.end != END_NONE && !next_round()) {
            CHECK_LEGAL();
            begin_in(maze, all_minds(PACENV_MIND_ARCADE), 1);
        }
        CHECK_LEGAL();
    }
    CHECK(accepted > steps);
}

TEST(load_accepts_only_games_that_stay_legal) {
    mutate_and_play(maze_arcade_text, 20000);
    mutate_and_play(pens_maze_text, 10000);
    mutate_and_play(open_maze_text, 10000);
}
