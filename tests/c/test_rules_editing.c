// "Edited positions".

#include <string.h>

#include "../support/mazes.h"
#include "../support/worlds.h"
#include "scene.h"

// The maze's first `count` dots, in reading order.
static const bool *only_dots(int count) {
    static bool dots[MAZE_ROWS][MAZE_COLS];
    for (int row = 0; row < MAZE_ROWS; row++)
        for (int col = 0; col < MAZE_COLS; col++)
            dots[row][col] =
                scene_maze()->kind[tile_at(COL(col), ROW(MAZE_TOP_ROW + row))] & KIND_DOT &&
                count-- > 0;
    return dots[0];
}

static void play_on_legally(uint64_t *random) {
    for (int step = 0; step < 6; step++) {
        for (int player = 0; player < MAX_PLAYERS; player++)
            sticks[player] = roll(random, PACENV_ACTION_COUNT);
        play(1 + (int)roll(random, 8));
        if (game.end != END_NONE)
            return;
        CHECK_LEGAL();
    }
}

// Puts Pac-Man, or a ghost whose reversal then falls due, on a tile. Gives whether that was
// allowed.
static bool try_place(int actor, const int64_t place[3], uint64_t *random) {
    struct game_edit changes = {.fright_ticks = GIVEN(roll(random, 2) * 30)};
    *(actor < GHOST_COUNT ? &changes.enemies[actor] : &changes.pacman) = place;
    if (edit(changes))
        return false;
    const int x = centre_x((int)place[0]), y = centre_y((int)place[1]);
    if (actor < GHOST_COUNT) {
        CHECK_AT(game.ghosts[actor], x, y);
        CHECK_EQ(game.ghosts[actor].direction, place[2]);
        game.ghosts[actor].reversal_due = roll(random, 2);
    } else {
        CHECK_AT(game.pacman, x, y);
        CHECK_EQ(game.pacman.direction, place[2]);
    }
    play_on_legally(random);
    return true;
}

static void try_every_tile(const char *maze, struct minds minds) {
    uint64_t random = 1;
    for (int row = 2; row <= 34; row++) {
        for (int col = -3; col <= 30; col++) {
            for (int direction = RIGHT; direction <= UP; direction++) {
                begin_in(maze, minds, 1);
                const bool open =
                    col >= -2 && col <= 29 && row >= 3 && row <= 33 && is_open_tile(col, row);
                CHECK_EQ(try_place(GHOST_COUNT, GIVEN(col, row, direction), &random), open);
                begin_in(maze, minds, 1);
                const bool placed =
                    try_place((int)roll(&random, GHOST_COUNT), GIVEN(col, row, direction), &random);
                CHECK(placed == open || !scene_maze()->has_house);
            }
        }
    }
}

TEST(edit_gives_a_legal_game_on_every_tile_and_in_every_direction) {
    const struct minds mixed = {
        {PACENV_MIND_ASTAR, PACENV_MIND_PLAYER, PACENV_MIND_REMAKE, PACENV_MIND_MUNCHER}, 50};
    try_every_tile(maze_arcade_text, all_minds(PACENV_MIND_ARCADE));
    try_every_tile(maze_arcade_text, mixed);
    try_every_tile(pens_maze_text, all_minds(PACENV_MIND_ARCADE));
    try_every_tile(open_maze_text, mixed);
}

TEST(edit_of_nothing_and_of_the_same_dots_and_level_changes_nothing) {
    begin(1);
    play(3);
    const struct record before = game;
    CHECK(!edit((struct game_edit){0}));
    CHECK(!EDIT(.dots = only_dots(ARCADE_DOTS), .level = GIVEN(1)));
    CHECK(!memcmp(&game, &before, sizeof game));
}

TEST(edit_plans_a_ghosts_turn_for_the_new_position) {
    begin(1);
    game.wave = 1;
    CHECK(!EDIT(.pacman = GIVEN(21, 20, LEFT), .enemies[BLINKY] = GIVEN(21, 8, LEFT)));
    CHECK_EQ(game.ghosts[BLINKY].next, DOWN);
    CHECK(!EDIT(.pacman = GIVEN(21, 4, LEFT), .enemies[BLINKY] = GIVEN(21, 8, LEFT)));
    CHECK_EQ(game.ghosts[BLINKY].next, UP);
    CHECK(!EDIT(.pacman = GIVEN(15, 11, LEFT), .enemies[BLINKY] = GIVEN(15, 14, RIGHT)));
    CHECK_EQ(game.ghosts[BLINKY].next, RIGHT); // A no-up zone.
}

TEST(edit_takes_the_dot_under_pacman_without_scoring) {
    begin(1);
    CHECK(!EDIT(.pacman = GIVEN(6, 8, RIGHT), .dots = only_dots(ARCADE_DOTS)));
    CHECK_EQ(inspect().dots_left, 243);
    CHECK_EQ(inspect().score, 0);
}

TEST(edit_works_out_elroy_the_fruits_and_the_house_from_the_dots) {
    // Dots left, then Elroy, fruits gone by, and ghosts at home a frame later.
    static const int cases[][4] = {
        {10, 2, 3, 0}, {20, 1, 3, 0}, {74, 0, 1, 0}, {200, 0, 0, 1}, {244, 0, 0, 2}};
    for (int i = 0; i < COUNT(cases); i++) {
        begin(1);
        CHECK(!EDIT(.dots = only_dots(1)));
        CHECK(!EDIT(.dots = only_dots(cases[i][0])));
        CHECK_EQ(inspect().dots_left, cases[i][0]);
        CHECK_EQ(game.elroy, cases[i][1]);
        CHECK_EQ(game.fruits_appeared, cases[i][2]);
        play(1);
        CHECK_EQ((game.ghosts[INKY].phase == HOME) + (game.ghosts[CLYDE].phase == HOME),
                 cases[i][3]);
    }
}

TEST(edit_of_the_level_brings_its_waves_and_its_elroy) {
    begin(1);
    SET_NUMBER(game.wave_timer, 400);
    game.idle_timer = 200;
    CHECK(!EDIT(.dots = only_dots(30)));
    CHECK(game.wave == 0 && game.elroy == 0);
    CHECK(!EDIT(.level = GIVEN(5), .lives = GIVEN(1)));
    CHECK(game.wave == 1 && game.elroy == 1 && game.idle_timer == 0);
    CHECK(game.level == 5 && game.lives == 1);
}

TEST(edit_of_the_score_settles_whether_the_extra_life_is_still_to_come) {
    begin(1);
    CHECK(!EDIT(.score = GIVEN(10000)));
    eat_dot();
    CHECK_EQ(game.lives, 3);
    CHECK(!EDIT(.score = GIVEN(9990), .pacman = GIVEN(13, 26, LEFT)));
    eat_dot();
    CHECK_EQ(game.lives, 4);
}

TEST(edit_of_the_fright_colours_the_living_and_ends_a_pause) {
    begin(1);
    CHECK(!EDIT(.fright_ticks = GIVEN(100), .enemies[INKY] = GIVEN(13, 26, RIGHT)));
    CHECK(game.ghosts[BLINKY].blue && game.ghosts[CLYDE].blue);
    play(1);
    CHECK_EQ(game.victim, 1 + INKY);
    const struct record paused = game;

    CHECK(!EDIT(.fright_ticks = GIVEN(0)));
    CHECK(!game.victim && !game.ghosts[BLINKY].blue && game.ghosts[INKY].phase == EYES);
    CHECK(!EDIT(.enemies[INKY] = GIVEN(6, 8, UP)));
    CHECK(game.ghosts[INKY].phase == ROAMING && !game.ghosts[INKY].blue);

    game = paused;
    CHECK(!EDIT(.enemies[INKY] = GIVEN(6, 8, UP)));
    CHECK(!game.victim && game.ghosts[INKY].blue);
}

TEST(edit_refuses_what_cannot_be_and_names_the_argument) {
    static const bool in_wall[MAZE_ROWS * MAZE_COLS] = {[2] = true};
    begin_in(maze_arcade_text, (struct minds){.of_ghost[CLYDE] = PACENV_MIND_NONE}, 1);
    CHECK_CONTAINS(EDIT(.pacman = GIVEN(0, 3, LEFT)), "pacman: tile (0, 3) is in a wall");
    CHECK_CONTAINS(EDIT(.pacman = GIVEN(INT64_MAX, 8, LEFT)), "outside the maze");
    CHECK_CONTAINS(EDIT(.pacman = GIVEN(6, 8, 4)), "pacman: the direction");
    CHECK_CONTAINS(EDIT(.enemies[PINKY] = GIVEN(13, 17, UP)), "ghosts[\"pinky\"]: tile (13, 17)");
    CHECK_CONTAINS(EDIT(.enemies[CLYDE] = GIVEN(6, 8, UP)),
                   "ghosts[\"clyde\"]: this ghost is absent");
    CHECK_CONTAINS(EDIT(.dots = in_wall), "dots[0, 2]");
    CHECK_CONTAINS(EDIT(.dots = only_dots(0)), "dots: a dot must remain");
    CHECK_CONTAINS(EDIT(.dots = only_dots(1), .pacman = GIVEN(1, 4, UP)), "a dot must remain");
    CHECK_CONTAINS(EDIT(.score = GIVEN(15)), "score");
    CHECK_CONTAINS(EDIT(.score = GIVEN(-10)), "score");
    CHECK_CONTAINS(EDIT(.score = GIVEN(16777220)), "score");
    CHECK_CONTAINS(EDIT(.fright_ticks = GIVEN(-1)), "fright_ticks");
    CHECK_CONTAINS(EDIT(.fright_ticks = GIVEN(65536)), "fright_ticks");
}
