// The minds other than the arcade's, in play. Most scenes are in the top left of the arcade's maze:
//
//            1    6     12
//     row 4  +----+-----+
//     row 6  o    |     |
//     row 8  +----+--+--+--
//     row 11 +----+  |

#include <stdlib.h>

#include "../support/mazes.h"
#include "../support/worlds.h"
#include "arcade/maze/islands.h"
#include "arcade/maze/layout.h"
#include "arcade/minds/deciding.h"
#include "common/muncher.h"
#include "scene.h"
#include "search/flood.h"

static uint64_t dice;

static void chase_with(struct minds minds, int level, int col, int row, enum direction direction) {
    begin_in(maze_arcade_text, minds, level);
    game.wave = 1;
    pose_pacman(col, row, direction);
    load_dice(roll(&dice, UINT32_MAX) + 1);
}

static void chase(pacenv_mind mind, int col, int row, enum direction direction) {
    struct minds minds = all_minds(mind);
    minds.cunning = 100;
    chase_with(minds, 1, col, row, direction);
}

// --- All of them ---

TEST(mind_never_reverses_even_with_pacman_right_behind) {
    FOR_EACH_MIND(mind) {
        for (int try = 0; try < 40; try++) {
            const enum direction heading = try % DIRECTION_COUNT;
            chase(mind, 6 - 2 * direction_dx[heading], 8 - 2 * direction_dy[heading], heading);
            sticks[1] = (pacenv_action[]){PACENV_ACTION_LEFT, PACENV_ACTION_UP, PACENV_ACTION_RIGHT,
                                          PACENV_ACTION_DOWN}[heading];
            plan_at(BLINKY, 6, 8, heading);
            play(1);
            CHECK(game.ghosts[BLINKY].next != (heading ^ 2));
        }
    }
}

TEST(mind_leaves_speeds_the_house_reversals_and_eyes_to_the_rules) {
    FOR_EACH_MIND(mind) {
        chase(mind, 13, 3, UP);
        put_ghost(BLINKY, 123, 164, LEFT)->reversal_due = true;
        struct ghost_record *inky = put_ghost(INKY, centre_x(13), centre_y(26), LEFT);
        inky->phase = EYES;
        inky->blue = true;
        play(16);
        CHECK_AT(game.ghosts[BLINKY], 123 + 15, 164);
        CHECK_AT(game.ghosts[PINKY], 111, 132);
        CHECK_AT(*inky, 99, 188);
    }
}

TEST(mind_that_does_not_flee_makes_the_arcades_blue_plan) {
    FOR_EACH_MIND(mind) {
        for (int byte = 136;
             byte <= 137 && mind != PACENV_MIND_MUNCHER && mind != PACENV_MIND_PLAYER; byte++) {
            chase(mind, 20, 8, LEFT);
            frighten(100);
            load_dice((uint32_t)byte);
            CHECK_EQ(plan_at(BLINKY, 6, 8, DOWN), byte == 136 ? DOWN : LEFT);
        }
    }
}

TEST(mind_is_chosen_for_each_ghost) {
    for (int ghost_index = BLINKY; ghost_index <= PINKY; ghost_index++) {
        chase_with((struct minds){{PACENV_MIND_ARCADE, PACENV_MIND_BFS}, 0}, 1, 12, 11, UP);
        CHECK_EQ(plan_at(ghost_index, 12, 14, LEFT), ghost_index == PINKY ? UP : LEFT);
    }
}

// --- The remake. Its row 0 is the screen's row 3. ---

TEST(mind_remake_breaks_a_tie_upward) {
    chase(PACENV_MIND_REMAKE, 0, 5 + 3, LEFT);
    CHECK_EQ(plan_at(BLINKY, 6, 5 + 3, RIGHT), UP);
}

TEST(mind_remake_truncates_toward_zero_and_has_no_overflow) {
    chase(PACENV_MIND_REMAKE, 1, 1 + 3, UP);
    put_ghost(PINKY, 51, 100, DOWN);
    CHECK_TARGET(PINKY, 1, -2 + 3);
    pose_pacman(1, 1 + 3, LEFT);
    CHECK_TARGET(PINKY, -2, 1 + 3);
    pose_pacman(9, 11, UP);
    CHECK_EQ(plan_at(PINKY, 6, 8, RIGHT), RIGHT);
}

TEST(mind_remake_computes_its_targets_from_fractions_of_tiles) {
    for (int try = 0; try < 3000; try++) {
        const int x = (int)roll(&dice, 224), y = 32 + (int)roll(&dice, 232);
        const int red_x = (int)roll(&dice, 224), red_y = 32 + (int)roll(&dice, 232);
        const enum direction direction = roll(&dice, DIRECTION_COUNT);
        chase(PACENV_MIND_REMAKE, 0, 3, LEFT);
        put_pacman(x, y, direction);
        put_ghost(BLINKY, red_x, red_y, LEFT);
        put_ghost(PINKY, 51, 100, DOWN);
        put_ghost(INKY, 51, 100, DOWN);

        const double player[] = {(x + 1) / 8.0, y / 8.0 - 3};
        const double red[] = {(red_x + 1) / 8.0, red_y / 8.0 - 3};
        const int lead[] = {direction_dx[direction], direction_dy[direction]};
        const struct inspection seen = inspect();
        for (int axis = 0; axis < 2; axis++) {
            const double pivot = player[axis] + 2 * lead[axis];
            CHECK_EQ(seen.ghost_target[BLINKY][axis] - 3 * axis, (int)player[axis]);
            CHECK_EQ(seen.ghost_target[PINKY][axis] - 3 * axis,
                     (int)(player[axis] + 4 * lead[axis]));
            CHECK_EQ(seen.ghost_target[INKY][axis] - 3 * axis, (int)(2 * pivot - red[axis]));
        }
    }
}

TEST(mind_remake_scatters_to_its_own_corners_even_as_elroy) {
    static const int corners[][2] = {{31, 0}, {0, 0}, {31, 31}, {0, 31}};
    for (int ghost_index = BLINKY; ghost_index < GHOST_COUNT; ghost_index++) {
        chase(PACENV_MIND_REMAKE, 20, 8, LEFT);
        game.wave = 0;
        game.elroy = 1;
        put_ghost(ghost_index, 51, 100, DOWN);
        CHECK_TARGET(ghost_index, corners[ghost_index][0], corners[ghost_index][1] + 3);
    }
}

TEST(mind_remake_orange_is_shy_within_eight_tiles) {
    chase(PACENV_MIND_REMAKE, 14, 8, LEFT);
    CHECK_EQ(plan_at(CLYDE, 6, 8, RIGHT), RIGHT);
    chase(PACENV_MIND_REMAKE, 13, 8, LEFT);
    CHECK_EQ(plan_at(CLYDE, 6, 8, RIGHT), DOWN);
    CHECK_TARGET(CLYDE, 0, 31 + 3);
}

TEST(mind_remake_turns_up_where_the_arcade_may_not) {
    for (int row = 14; row <= 26; row += 12) {
        chase(PACENV_MIND_REMAKE, 12, 4, LEFT);
        CHECK_EQ(plan_at(BLINKY, 12, row, LEFT), UP);
    }
}

// --- The searches ---

// The tiles from each tile to Pac-Man's, if the one that the ghost comes from is a wall.
static void measure(int32_t distances[FIELD_TILES], int pacman, int behind) {
    int8_t open[FIELD_TILES];
    for (int tile = 0; tile < FIELD_TILES; tile++)
        open[tile] = (int8_t)(scene_maze()->terrain[tile] == TERRAIN_OPEN && tile != behind);
    int32_t queue[FIELD_TILES];
    const struct search_grid grid = maze_search_grid(open);
    search_flood(&grid, SEARCH_SIDES, pacman, SEARCH_NO_CELL, distances, queue);
}

static int tile_beside(int col, int row, enum direction direction) {
    return (int)tile_at(COL(col + direction_dx[direction]), ROW(row + direction_dy[direction]));
}

TEST(mind_search_takes_a_shortest_way_that_does_not_turn_back) {
    static const pacenv_mind minds[] = {PACENV_MIND_BFS, PACENV_MIND_WAVE, PACENV_MIND_UCS,
                                        PACENV_MIND_ASTAR};
    static const int crossroads[][2] = {{6, 8}, {6, 17}, {21, 17}, {21, 23}};
    for (int try = 0; try < 4 * 400; try++) {
        chase(minds[try / 400], 0, 3, LEFT);
        // Without energizers and other ghosts, all steps cost the same.
        set_dots_eaten(4);
        const int col = crossroads[try % 4][0], row = crossroads[try % 4][1];
        const enum direction heading = roll(&dice, DIRECTION_COUNT);
        const int pacman = scene_maze()->node_tile[roll(&dice, scene_maze()->node_count)];
        const int ahead = (int)tile_at(COL(col), ROW(row)),
                  behind = tile_beside(col, row, heading ^ 2);
        if (pacman == ahead || pacman == behind)
            continue;
        pose_pacman(SCREEN_COL(pacman % FIELD_SIZE), SCREEN_ROW(pacman / FIELD_SIZE), LEFT);
        int32_t distances[FIELD_TILES];
        measure(distances, pacman, behind);
        CHECK_EQ(distances[tile_beside(col, row, plan_at(BLINKY, col, row, heading))],
                 distances[ahead] - 1);
    }
}

// The mind skips the search wherever the maze's islands tell its result.
TEST(mind_depth_first_turns_as_its_whole_search_does) {
    int splits = 0, tries = 0;
    for (int trial = 0; trial < 60; trial++) {
        char text[MAZE_TEXT_BYTES];
        (trial % 2 ? make_rough_maze : make_rough_houseless_maze)(text, &dice);
        struct maze *maze = maze_create(text, strlen(text), NULL);
        for (int try = 0; try < 4 * maze->node_count; try++, tries++) {
            struct junction junction = {.maze = maze,
                                        .uneaten = maze->all_dots,
                                        .mind = PACENV_MIND_DFS,
                                        .ahead = maze->node_tile[try / 4],
                                        .pacman = maze->node_tile[roll(&dice, maze->node_count)],
                                        .heading = try % 4};
            int32_t path[FIELD_TILES];
            junction.candidates =
                maze->kind[junction.ahead] & KIND_EXITS & ~(1 << (junction.heading ^ 2));
            splits += maze_may_split(maze->islands, junction.ahead, junction.heading);
            if (searched_path(&junction, path) > 1)
                CHECK_EQ(maze_neighbour((int)junction.ahead, decide(&junction)), path[1]);
        }
        maze_destroy(maze);
    }
    CHECK(splits > tries / 20 && splits < tries / 2);
}

TEST(mind_search_hunts_in_scatter_waves_too) {
    for (pacenv_mind mind = PACENV_MIND_BFS; mind < PACENV_MIND_COUNT; mind++) {
        chase(mind, 6, 10, LEFT);
        game.wave = 0;
        CHECK_EQ(plan_at(BLINKY, 6, 8, RIGHT), DOWN);
    }
}

TEST(mind_search_by_cost_goes_a_longer_way_for_an_energizer) {
    for (int col = 3; col <= 4; col++) {
        // The way past it is 4 or 6 tiles longer, and it costs 6 less than an empty tile.
        chase(PACENV_MIND_UCS, col, 8, LEFT);
        CHECK_EQ(plan_at(BLINKY, 6, 4, LEFT), col == 3 ? LEFT : DOWN);
    }
    chase(PACENV_MIND_BFS, 3, 8, LEFT);
    CHECK_EQ(plan_at(BLINKY, 6, 4, LEFT), DOWN);
    chase(PACENV_MIND_UCS, 3, 8, LEFT);
    set_dots_eaten(1);
    CHECK_EQ(plan_at(BLINKY, 6, 4, LEFT), DOWN);
}

TEST(mind_search_by_cost_goes_around_another_ghost) {
    for (pacenv_mind mind = PACENV_MIND_BFS; mind < PACENV_MIND_COUNT; mind++) {
        chase(mind, 5, 8, LEFT);
        set_dots_eaten(4);
        put_ghost(INKY, centre_x(6), centre_y(6), DOWN);
        if (mind != PACENV_MIND_DFS)
            CHECK_EQ(plan_at(BLINKY, 6, 4, LEFT),
                     mind == PACENV_MIND_UCS || mind == PACENV_MIND_ASTAR ? LEFT : DOWN);
    }
}

TEST(mind_search_depth_first_tries_down_however_near_he_is) {
    chase(PACENV_MIND_DFS, 4, 4, LEFT);
    CHECK_EQ(plan_at(BLINKY, 6, 4, LEFT), DOWN);
}

// --- The Muncher ---

TEST(mind_muncher_hunters_and_interceptors_swap_roles) {
    for (int ghost_index = BLINKY; ghost_index < GHOST_COUNT; ghost_index++) {
        for (int swaps = 0; swaps < 3; swaps++) {
            chase(PACENV_MIND_MUNCHER, 6, 11, RIGHT);
            game.ghosts[ghost_index].memory[MUNCHER_CLOCK] =
                (uint8_t)(swaps * MUNCHER_ROLE_DECISIONS);
            CHECK_EQ(plan_at(ghost_index, 6, 8, RIGHT), (ghost_index + swaps) % 2 ? RIGHT : DOWN);
        }
    }
}

TEST(mind_muncher_counts_a_decision_at_junctions_only) {
    chase(PACENV_MIND_MUNCHER, 20, 20, RIGHT);
    plan_at(BLINKY, 4, 8, RIGHT);
    CHECK_EQ(game.ghosts[BLINKY].memory[MUNCHER_CLOCK], 0);
    plan_at(BLINKY, 6, 8, RIGHT);
    CHECK_EQ(game.ghosts[BLINKY].memory[MUNCHER_CLOCK], 1);
}

TEST(mind_muncher_flees_while_blue) {
    for (int try = 0; try < 20; try++) {
        chase(PACENV_MIND_MUNCHER, 6, try % 2 ? 11 : 4, RIGHT);
        frighten(100);
        CHECK_EQ(plan_at(try / 2 % GHOST_COUNT, 6, 8, RIGHT), try % 2 ? UP : DOWN);
    }
}

TEST(mind_muncher_breaks_out_of_a_loop) {
    // Pac-Man is inside the top left block, so steering alone would circle it for ever.
    chase(PACENV_MIND_MUNCHER, 3, 6, UP);
    const struct ghost_record *blinky = put_ghost(BLINKY, centre_x(5), centre_y(4), RIGHT);
    FRAMES_UNTIL(muncher_in_spell(blinky->memory));
    FRAMES_UNTIL(blinky->tile_row > ROW(11) || blinky->tile_col > COL(12));
}

// The percentage of turns that are steered, at a crossroads where chance is right one time in
// three.
static int measure_cunning(int cunning, int level) {
    enum { TRIES = 3000 };
    struct minds minds = all_minds(PACENV_MIND_MUNCHER);
    minds.cunning = (int8_t)cunning;
    int right = 0;
    for (int try = 0; try < TRIES; try++) {
        chase_with(minds, level, 6, 20, DOWN);
        right += plan_at(BLINKY, 6, 8, RIGHT) == DOWN;
    }
    return (3 * right - TRIES) * 50 / TRIES;
}

TEST(mind_muncher_cunning_rises_with_the_level_unless_it_is_set) {
    CHECK(abs(measure_cunning(CUNNING_BY_LEVEL, 1) - 25) <= 5);
    CHECK(abs(measure_cunning(CUNNING_BY_LEVEL, 6) - 50) <= 5);
    CHECK(abs(measure_cunning(CUNNING_BY_LEVEL, 200) - 75) <= 5);
    CHECK(abs(measure_cunning(0, 200)) <= 5);
}

// --- The random mind, and players ---

TEST(mind_random_takes_each_candidate_equally_often) {
    int turns[DIRECTION_COUNT] = {0};
    for (int try = 0; try < 3000; try++) {
        chase(PACENV_MIND_RANDOM, 6, 20, DOWN);
        turns[plan_at(try % GHOST_COUNT, 6, 8, RIGHT)]++;
    }
    for (int way = RIGHT; way <= UP; way++)
        CHECK(way == LEFT ? turns[way] == 0 : abs(turns[way] - 1000) < 100);
}

TEST(mind_player_takes_the_turn_of_its_own_stick_blue_or_not) {
    for (int blue = 0; blue <= 1; blue++) {
        for (int ghost_index = PINKY; ghost_index <= CLYDE; ghost_index += 2) {
            chase_with(
                (struct minds){{[PINKY] = PACENV_MIND_PLAYER, [CLYDE] = PACENV_MIND_PLAYER}, 0}, 1,
                20, 8, UP);
            if (blue)
                frighten(100);
            sticks[1] = PACENV_ACTION_UP;
            sticks[2] = PACENV_ACTION_DOWN;
            plan_at(ghost_index, 6, 8, RIGHT);
            FRAMES_UNTIL(game.ghosts[ghost_index].direction != RIGHT);
            CHECK_AT(game.ghosts[ghost_index], centre_x(6),
                     centre_y(8) + (ghost_index == PINKY ? -1 : 1));
        }
    }
}

TEST(mind_player_can_change_its_turn_until_the_centre) {
    chase(PACENV_MIND_PLAYER, 13, 3, UP);
    sticks[1] = PACENV_ACTION_UP;
    plan_at(BLINKY, 6, 8, RIGHT);
    FRAMES_UNTIL(game.ghosts[BLINKY].x == X(centre_x(6) - 1));
    sticks[1] = PACENV_ACTION_DOWN;
    FRAMES_UNTIL(game.ghosts[BLINKY].direction != RIGHT);
    CHECK_AT(game.ghosts[BLINKY], centre_x(6), centre_y(8) + 1);
}

TEST(mind_player_goes_straight_on_or_clockwise_without_a_usable_stick) {
    chase(PACENV_MIND_PLAYER, 13, 3, UP);
    CHECK_EQ(plan_at(BLINKY, 6, 8, RIGHT), RIGHT);
    sticks[1] = PACENV_ACTION_UP;
    plan_at(BLINKY, 6, 4, UP);
    play(1);
    CHECK_EQ(game.ghosts[BLINKY].next, RIGHT);
}

TEST(mind_player_cannot_steer_eyes) {
    chase(PACENV_MIND_PLAYER, 13, 3, UP);
    struct ghost_record *blinky = put_ghost(BLINKY, centre_x(5), centre_y(8), RIGHT);
    blinky->phase = EYES;
    blinky->blue = true;
    sticks[1] = PACENV_ACTION_UP;
    play(2);
    CHECK_EQ(blinky->next, RIGHT);
}
