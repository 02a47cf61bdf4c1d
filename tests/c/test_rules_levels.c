// "Levels": each table, as it shows in play.

#include "scene.h"

// Fright in ticks, Elroy 1 in dots left, and the fruit's points.
static const int by_level[][3] = {
    {720, 20, 100},   {600, 30, 300},  {480, 40, 500},   {360, 40, 500},  {240, 40, 700},
    {600, 50, 700},   {240, 50, 1000}, {240, 50, 1000},  {120, 60, 2000}, {600, 60, 2000},
    {240, 60, 3000},  {120, 80, 3000}, {120, 80, 5000},  {360, 80, 5000}, {120, 100, 5000},
    {120, 100, 5000}, {1, 100, 5000},  {120, 100, 5000}, {1, 120, 5000}};

static const int *row_of(int level) {
    return by_level[level < COUNT(by_level) ? level - 1 : COUNT(by_level) - 1];
}

TEST(rule_fright_lasts_the_ticks_of_its_level) {
    for (int level = 1; level <= LAST_LEVEL; level++) {
        begin(level);
        eat_energizer();
        // The tick of the energizer counts too.
        CHECK_EQ(NUMBER(game.fright_ticks), row_of(level)[0] - 1);
    }
}

TEST(rule_elroy_begins_at_the_count_of_its_level_and_again_at_half) {
    for (int level = 1; level <= LAST_LEVEL; level++) {
        begin_quietly(level);
        put_ghost(CLYDE, 51, 100, DOWN);
        for (int stage = 1; stage <= 2; stage++) {
            set_dots_eaten(ARCADE_DOTS - row_of(level)[1] / stage - 1);
            play(1);
            CHECK_EQ(game.elroy, stage - 1);
            eat_dot();
            CHECK_EQ(game.elroy, stage);
        }
    }
}

TEST(rule_a_fruit_is_worth_the_points_of_its_level) {
    for (int level = 1; level <= LAST_LEVEL; level++) {
        begin(level);
        game.fruit_countdown = 5;
        put_pacman(112, 164, LEFT);
        play(1);
        CHECK_EQ(NUMBER(game.score), row_of(level)[2]);
    }
}

// Checks a pattern, by levels 1, 2 to 4, 5 to 20, and 21 and up, at every reading position.
// `set_up` puts an actor on a straight, heading left, and gives its position in that pattern.
static void check_speed(uint8_t *(*set_up)(void), const uint8_t *x, const uint32_t patterns[4]) {
    static const int levels[][2] = {{1, 0}, {2, 1}, {4, 1}, {5, 2}, {20, 2}, {21, 3}, {255, 3}};
    for (int i = 0; i < COUNT(levels); i++) {
        const uint32_t pattern = patterns[levels[i][1]];
        for (int position = 0; position < 32; position++) {
            begin_quietly(levels[i][0]);
            uint8_t *pace = set_up();
            *pace = (uint8_t)position;
            const int before = *x;
            play(1);
            CHECK_EQ(before - *x,
                     (pattern << position >> 31) + (pattern << (position + 1) % 32 >> 31));
            CHECK_EQ(*pace, (position + 2) % 32);
        }
    }
}

static uint8_t *running_pacman(void) {
    put_pacman(120, 164, LEFT);
    return &game.pacman.pace;
}

static uint8_t *hunting_pacman(void) {
    running_pacman();
    frighten(100);
    return &game.pacman.fright_pace;
}

static uint8_t *hunting_ghost(void) {
    return &put_ghost(BLINKY, 120, 164, LEFT)->pace;
}

// In these two Blinky is also all that the later patterns ask for, to show which comes first.
static uint8_t *blue_ghost(void) {
    game.elroy = 2;
    frighten(100);
    return &put_ghost(BLINKY, 120, 164, LEFT)->blue_pace;
}

static uint8_t *tunnel_ghost(void) {
    blue_ghost();
    return &put_ghost(BLINKY, 20, 140, LEFT)->tunnel_pace;
}

static uint8_t *elroy_1(void) {
    hunting_ghost();
    game.elroy = 1;
    return &game.elroy_1_pace;
}

static uint8_t *elroy_2(void) {
    hunting_ghost();
    game.elroy = 2;
    return &game.elroy_2_pace;
}

#define SPEED_TEST(ghost_index, set_up, actor, ...)                                                \
    TEST(rule_speed_of_##ghost_index) {                                                            \
        check_speed(set_up, &game.actor.x, (const uint32_t[]){__VA_ARGS__});                       \
    }

SPEED_TEST(pacman, running_pacman, pacman, 0x55555555, 0x6AD56AD5, 0x6D6D6D6D, 0x6AD56AD5)
SPEED_TEST(pacman_in_fright, hunting_pacman, pacman, 0x6AD56AD5, 0x5AD6B5AD, 0x6D6D6D6D, 0x6AD56AD5)
SPEED_TEST(a_ghost, hunting_ghost, ghosts[BLINKY], 0x2AAA5555, 0x6AAAD555, 0x5AD6B5AD, 0x5AD6B5AD)
SPEED_TEST(a_blue_ghost, blue_ghost, ghosts[BLINKY], 0x24922492, 0x24924925, 0x25252525, 0x24489122)
SPEED_TEST(a_tunnel_ghost, tunnel_ghost, ghosts[BLINKY], 0x22222222, 0x24489122, 0x24922492,
           0x24922492)
SPEED_TEST(elroy_1, elroy_1, ghosts[BLINKY], 0x55555555, 0x6AD56AD5, 0x6D6D6D6D, 0x6D6D6D6D)
SPEED_TEST(elroy_2, elroy_2, ghosts[BLINKY], 0x6AAAD555, 0x5AD6B5AD, 0x6DB6DB6D, 0x6DB6DB6D)

TEST(rule_a_pattern_advances_only_when_it_is_consulted) {
    begin(1);
    hunting_pacman();
    tunnel_ghost();
    play(3);
    CHECK_EQ(game.pacman.pace, 0);
    CHECK(game.ghosts[BLINKY].pace == 2 && game.ghosts[BLINKY].blue_pace == 2);
    CHECK_EQ(game.elroy_2_pace, 2);
    CHECK_EQ(game.ghosts[INKY].blue_pace, 0);
}
