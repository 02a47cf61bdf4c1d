// "Options", "Absent ghosts" of docs/ghosts.md, and what a death reports.

#include <stdlib.h>
#include <string.h>

#include "../support/mazes.h"
#include "../support/worlds.h"
#include "batch/kernel.h"
#include "scene.h"

static struct minds without(int ghost_index) {
    struct minds minds = all_minds(PACENV_MIND_ARCADE);
    minds.of_ghost[ghost_index] = PACENV_MIND_NONE;
    return minds;
}

TEST(option_no_extra_life_gives_none_and_stays_legal) {
    begin(1);
    SET_OPTION(no_extra_life, true);
    SET_NUMBER(game.score, 9990);
    approach_dot();
    play(1);
    CHECK(NUMBER(game.score) == 10000 && game.lives == 3);
    CHECK_LEGAL();
}

TEST(option_random_start_uses_many_safe_tiles_and_leaves_the_luck_alone) {
    bool used[FIELD_TILES] = {0};
    int tiles = 0;
    begin(1);
    SET_OPTION(random_start, true);
    for (uint32_t random = 1; random <= 3000; random++) {
        restart(random, 1);
        CHECK_LEGAL();
        CHECK(NUMBER(game.random) == random && NUMBER(game.score) == 0);
        CHECK_EQ(game.uneaten[0] & 15, 15); // The energizers.
        const int col = game.pacman.x / TILE_PX, row = game.pacman.y / TILE_PX;
        for (int i = BLINKY; i < GHOST_COUNT; i++)
            CHECK(abs(col - game.ghosts[i].tile_col) + abs(row - game.ghosts[i].tile_row) >= 8);
        tiles += !used[tile_at(col, row)];
        used[tile_at(col, row)] = true;
    }
    CHECK(tiles > 200);
}

TEST(option_random_start_never_takes_the_only_dot) {
    begin_in("########\n#P .  G#\n########\n", all_minds(PACENV_MIND_ARCADE), 1);
    SET_OPTION(random_start, true);
    for (uint32_t random = 1; random <= 50; random++) {
        restart(random, 1);
        CHECK_EQ(inspect().dots_left, 1);
    }
}

TEST(death_reports_the_killer_and_the_tile) {
    for (int i = BLINKY; i < GHOST_COUNT; i++) {
        begin(1);
        pose_pacman(i - 2, 17, LEFT);
        put_ghost(i, centre_x(i - 2), centre_y(17), LEFT);
        play(1);
        CHECK(last_death.killer == i && last_death.col == i - 2 && last_death.row == 17);
    }
}

TEST(absent_ghosts_never_move_turn_blue_or_touch) {
    begin_in(maze_arcade_text, all_minds(PACENV_MIND_NONE), 1);
    eat_energizer();
    CHECK_EQ(NUMBER(game.fright_ticks), 0);
    put_pacman(111, 116, LEFT);
    play(2000);
    CHECK_EQ(game.end, END_NONE);
    for (int i = BLINKY; i < GHOST_COUNT; i++)
        CHECK(game.ghosts[i].phase == ABSENT_GHOST && !game.ghosts[i].blue);
    CHECK_LEGAL();
}

TEST(absent_clyde_leaves_the_counters_working_and_does_not_hold_elroy_back) {
    begin_in(maze_arcade_text, without(CLYDE), 1);
    hide_pacman();
    play(1);
    for (int dots = 0; dots < 30; dots++) {
        CHECK_EQ(game.ghosts[INKY].phase, HOME);
        eat_dot();
    }
    CHECK(game.ghosts[INKY].phase != HOME);

    game.shared_mode = true;
    game.shared_counter = 32;
    set_dots_eaten(230);
    play(1);
    CHECK(!game.shared_mode && game.elroy == 1);
}

TEST(absent_blinky_leaves_inky_aiming_two_tiles_before_pacman) {
    for (pacenv_mind mind = PACENV_MIND_ARCADE; mind <= PACENV_MIND_REMAKE; mind++) {
        struct minds minds = without(BLINKY);
        minds.of_ghost[INKY] = mind;
        begin_in(maze_arcade_text, minds, 1);
        game.wave = 1;
        pose_pacman(6, 8, RIGHT);
        put_ghost(INKY, centre_x(21), centre_y(20), DOWN);
        CHECK_TARGET(INKY, 8, 8);
    }
}

TEST(absent_ghosts_follow_the_minds_and_not_the_record) {
    begin(1);
    CHECK(!EDIT(.fright_ticks = GIVEN(100), .enemies[INKY] = GIVEN(13, 26, RIGHT)));
    play(1);
    const struct record eating_inky = game;
    begin_in(maze_arcade_text, without(INKY), 1);
    game = eating_inky;
    play(0);
    CHECK(game.ghosts[INKY].phase == ABSENT_GHOST && !game.victim);
    CHECK_LEGAL();

    const struct record lacking_inky = game;
    begin(1);
    game = lacking_inky;
    play(0);
    CHECK_EQ(game.ghosts[INKY].phase, HOME);
    CHECK_LEGAL();
}

// Plays the games of `lanes` for a while, and writes their records.
static void play_games(const struct instruction_set *set, const struct world *world, lane_set lanes,
                       const struct game_setup *setups, struct record *records) {
    const uint32_t random_states[] = {[0 ... MAX_LANES - 1] = 99};
    void *block = make_block(set, world);
    uint64_t random = 5;
    world->ops->start(world, block, lanes, setups, random_states);
    struct game_controls controls = {0};
    struct game_events ignored = {0};
    for (int frame = 0; frame < 1500; frame++) {
        if (frame % 8 == 0)
            memset(controls.stick[0], (int)roll(&random, PACENV_ACTION_COUNT), MAX_LANES);
        const lane_set ended = world->ops->frame(world, block, lanes, &controls, &ignored);
        world->ops->next_round(world, block, ended, &ignored);
    }
    world->ops->view(world, block, lanes, PACENV_VIEW_STATE, (uint8_t *)records, sizeof *records);
    free(block);
}

TEST(games_with_different_minds_and_mazes_share_a_block_and_play_as_they_would_alone) {
    uint64_t random = 3;
    struct game_setup setups[MAX_LANES];
    for (int lane = 0; lane < MAX_LANES; lane++) {
        setups[lane] =
            (struct game_setup){1 + lane % 6, 200, .minds.cunning = (int8_t)lane, .maze = lane % 2};
        for (int i = BLINKY; i < GHOST_COUNT; i++) {
            const pacenv_mind mind = roll(&random, PACENV_MIND_COUNT);
            setups[lane].minds.of_ghost[i] = mind == PACENV_MIND_PLAYER ? PACENV_MIND_ARCADE : mind;
        }
    }
    const struct minds usual = all_minds(PACENV_MIND_ARCADE);
    for (const struct instruction_set *const *set = all_sets(); *set; set++) {
        struct world *world =
            make_arcade(*set, &usual, (const char *[]){maze_arcade_text, pens_maze_text}, 2);
        struct record together[MAX_LANES], alone[MAX_LANES];
        play_games(*set, world, first_lanes((*set)->batch->lanes), setups, together);
        for (int lane = 0; lane < (*set)->batch->lanes; lane++) {
            play_games(*set, world, only_lane(0), &setups[lane], alone);
            CHECK(!memcmp(alone, &together[lane], sizeof *alone));
        }
        world->destroy(world);
    }
}
