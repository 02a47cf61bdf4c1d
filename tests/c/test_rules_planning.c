// "Planning". Tile (6, 8) is a crossroads, and (12, 14) and (12, 26) have ways up that hunters
// shun.

#include <stdlib.h>

#include "../support/mazes.h"
#include "../support/players.h"
#include "../support/worlds.h"
#include "arcade/observe/feature_names.h"
#include "batch/kernel.h"
#include "scene.h"

static void chase(int col, int row, enum direction direction) {
    begin(1);
    game.wave = 1;
    pose_pacman(col, row, direction);
}

// What Blinky does at the crossroads to get to a tile.
static enum direction turn_towards(int col, int row, enum direction heading) {
    chase(col, row, LEFT);
    return plan_at(BLINKY, 6, 8, heading);
}

static enum direction blue_turn(int ghost_index, int col, int row, enum direction heading,
                                int byte) {
    begin_quietly(1);
    frighten(100);
    // The other ghosts' bytes would give another turn.
    const uint32_t others = byte < 128 ? 0xFFFFFFFF : 0x01010101;
    load_dice((others & ~(0xFFU << 8 * ghost_index)) | (uint32_t)byte << 8 * ghost_index);
    return plan_at(ghost_index, col, row, heading);
}

TEST(rule_steering_takes_the_least_squared_distance_with_ties_up_left_down_right) {
    for (int heading = RIGHT; heading <= UP; heading++) {
        for (int tile = 0; tile < 32 * 31; tile++) {
            const int col = tile % 32 - 2, row = tile / 32 + 3;
            if (col == 6 - direction_dx[heading] && row == 8 - direction_dy[heading])
                continue;
            int best = -1, least = 1 << 20;
            for (int way = UP; way >= RIGHT; way--) {
                const int dx = 6 + direction_dx[way] - col, dy = 8 + direction_dy[way] - row;
                if (way != (heading ^ 2) && dx * dx + dy * dy < least) {
                    least = dx * dx + dy * dy;
                    best = way;
                }
            }
            CHECK_EQ(turn_towards(col, row, heading), best);
        }
    }
}

TEST(rule_walls_and_the_door_are_no_candidates) {
    chase(13, 20, LEFT);
    game.ghosts[BLINKY].blue = true;
    load_dice(100);
    CHECK_EQ(plan_at(BLINKY, 13, 14, LEFT), LEFT);
    chase(1, 3, LEFT);
    CHECK_EQ(plan_at(BLINKY, 1, 4, LEFT), DOWN);
}

TEST(rule_a_plan_sees_the_state_at_the_end_of_its_frame) {
    begin(1);
    SET_NUMBER(game.wave_timer, 419);
    pose_pacman(6, 20, LEFT);
    CHECK_EQ(plan_at(BLINKY, 6, 8, RIGHT), DOWN);
}

TEST(rule_even_waves_scatter_to_the_corners) {
    static const int corners[][2] = {{25, -1}, {2, -1}, {27, 34}, {0, 34}};
    static const int turns[] = {RIGHT, UP, DOWN, DOWN};
    for (int wave = 0; wave < 8; wave += 2) {
        for (int ghost_index = BLINKY; ghost_index < GHOST_COUNT; ghost_index++) {
            chase(20, 8, LEFT);
            game.wave = (uint8_t)wave;
            CHECK_EQ(plan_at(ghost_index, 6, 8, RIGHT), turns[ghost_index]);
            CHECK_TARGET(ghost_index, corners[ghost_index][0], corners[ghost_index][1]);
        }
    }
}

TEST(rule_blinky_chases_pacmans_tile_in_odd_waves_and_as_elroy) {
    for (int wave = 0; wave < 8; wave++) {
        chase(6, 20, UP);
        game.wave = (uint8_t)wave;
        game.elroy = wave % 2 ? 0 : 1 + wave / 4;
        CHECK_EQ(plan_at(BLINKY, 6, 8, RIGHT), DOWN);
        CHECK_TARGET(BLINKY, 6, 20);
    }
}

TEST(rule_pinky_aims_four_ahead_and_also_four_left_when_he_goes_up) {
    static const int targets[][2] = {
        [RIGHT] = {13, 11}, [DOWN] = {9, 15}, [LEFT] = {5, 11}, [UP] = {5, 7}};
    static const int turns[] = {[RIGHT] = RIGHT, [DOWN] = DOWN, [LEFT] = DOWN, [UP] = UP};
    for (int direction = RIGHT; direction <= UP; direction++) {
        chase(9, 11, direction);
        game.pacman.facing = direction ^ 1;
        CHECK_EQ(plan_at(PINKY, 6, 8, RIGHT), turns[direction]);
        CHECK_TARGET(PINKY, targets[direction][0], targets[direction][1]);
    }
}

TEST(rule_inky_doubles_the_way_from_blinkys_ahead_tile_to_two_before_pacman) {
    static const int targets[][2] = {
        [RIGHT] = {10, 2}, [DOWN] = {6, 6}, [LEFT] = {2, 2}, [UP] = {2, -2}};
    for (int direction = RIGHT; direction <= UP; direction++) {
        chase(9, 11, direction);
        put_ghost(BLINKY, centre_x(13) - 1, 164, LEFT);
        CHECK_EQ(plan_at(INKY, 6, 8, RIGHT), UP);
        CHECK_TARGET(INKY, targets[direction][0], targets[direction][1]);
    }
}

TEST(rule_inkys_target_flips_to_the_far_left_past_column_59) {
    for (int blinky_col = -2; blinky_col <= 4; blinky_col++) {
        chase(28, 17, RIGHT);
        put_ghost(BLINKY, centre_x(blinky_col) + 2, 140, LEFT);
        CHECK_EQ(plan_at(INKY, 6, 8, DOWN), 60 - blinky_col > 59 ? LEFT : RIGHT);
    }
}

TEST(rule_clyde_chases_from_eight_tiles_and_turns_to_his_corner_when_nearer) {
    static const int offsets[][3] = {{8, 0, true},  {7, 0, false}, {7, 4, true},
                                     {7, 3, false}, {6, 5, false}, {20, 0, true}};
    for (int i = 0; i < COUNT(offsets); i++) {
        chase(6 + offsets[i][0], 8 + offsets[i][1], LEFT);
        CHECK_EQ(plan_at(CLYDE, 6, 8, RIGHT), offsets[i][2] ? RIGHT : DOWN);
    }
}

TEST(rule_hunters_never_turn_up_from_the_two_stretches) {
    for (int row = 14; row <= 26; row += 12) {
        for (int col = 12; col <= 15; col += 3) {
            for (int heading = RIGHT; heading <= LEFT; heading += 2) {
                chase(col, 4, LEFT);
                CHECK_EQ(plan_at(BLINKY, col, row, heading), heading);
            }
        }
    }
    chase(6, 4, LEFT);
    CHECK_EQ(plan_at(BLINKY, 6, 26, LEFT), UP);
}

TEST(rule_blue_ghosts_do_turn_up_there) {
    CHECK_EQ(blue_turn(BLINKY, 12, 14, LEFT, 255), UP);
    CHECK_EQ(blue_turn(BLINKY, 15, 26, RIGHT, 255), UP);
}

TEST(rule_a_blue_ghost_turns_by_its_own_byte_of_the_random_state) {
    for (int ghost_index = BLINKY; ghost_index < GHOST_COUNT; ghost_index++) {
        for (int byte = 0; byte < 256; byte++) {
            const int drawn = byte < 64 ? RIGHT : byte < 137 ? DOWN : byte < 214 ? LEFT : UP;
            CHECK_EQ(blue_turn(ghost_index, 6, 8, drawn ^ 1, byte), drawn);
        }
    }
}

TEST(rule_a_blue_ghost_takes_the_first_candidate_clockwise) {
    CHECK_EQ(blue_turn(INKY, 6, 8, LEFT, 0), DOWN);
    CHECK_EQ(blue_turn(INKY, 6, 8, DOWN, 255), RIGHT);
    CHECK_EQ(blue_turn(INKY, 1, 4, LEFT, 200), DOWN);
}

TEST(rule_a_blue_plan_stands_when_fright_ends_within_its_frame) {
    chase(6, 20, LEFT);
    frighten(1);
    load_dice(255);
    CHECK_EQ(plan_at(BLINKY, 6, 8, RIGHT), UP);
    CHECK(!game.ghosts[BLINKY].blue);
}

TEST(rule_eyes_steer_for_the_door_and_may_turn_up_anywhere) {
    begin_quietly(1);
    struct ghost_record *ghost = put_ghost(INKY, centre_x(13), centre_y(26), LEFT);
    ghost->phase = EYES;
    ghost->blue = true;
    play(1);
    CHECK_EQ(ghost->next, UP);
    CHECK_TARGET(INKY, 13, 14);
}

// Plays up to `frames` with the same sticks, and gives the lanes whose round has ended.
static lane_set play_held(const struct world *world, void *block, lane_set lanes,
                          struct game_controls *controls, unsigned frames, bool together) {
    struct game_events events = {0};
    lane_set ended = 0;
    while (frames-- && lanes & ~ended) {
        controls->frames_to_follow = together ? frames : 0;
        ended |= world->ops->frame(world, block, lanes & ~ended, controls, &events);
    }
    return ended;
}

static void check_planning_together(const struct instruction_set *set, const char *text,
                                    uint64_t *random) {
    static struct record records[2][MAX_LANES];
    static float features[MAX_LANES][ARCADE_FEATURES];
    const struct minds minds = all_minds(PACENV_MIND_ARCADE);
    struct world *world = make_arcade(set, &minds, &text, 1);
    const lane_set lanes = first_lanes(set->batch->lanes);
    void *blocks[2] = {make_block(set, world), make_block(set, world)};
    struct game_setup setups[MAX_LANES];
    uint32_t random_states[MAX_LANES];
    FOR_EACH_LANE (lane, lanes) {
        setups[lane] = (struct game_setup){1 + lane % 6, 250, world->minds, 0};
        random_states[lane] = roll(random, UINT32_MAX) + 1;
    }
    for (int i = 0; i < 2; i++)
        world->ops->start(world, blocks[i], lanes, setups, random_states);

    for (int step = 0; step < 1500; step++) {
        struct game_controls controls = {0};
        world->ops->view(world, blocks[0], lanes, PACENV_VIEW_FEATURES, (uint8_t *)features,
                         sizeof *features);
        FOR_EACH_LANE (lane, lanes)
            controls.stick[0][lane] =
                roll(random, 8) ? pacman_action(features[lane]) : roll(random, PACENV_ACTION_COUNT);
        const unsigned frames = 1 + roll(random, 9);
        for (int i = 0; i < 2; i++) {
            const lane_set ended = play_held(world, blocks[i], lanes, &controls, frames, i);
            world->ops->view(world, blocks[i], lanes, PACENV_VIEW_STATE, (uint8_t *)records[i],
                             sizeof(struct record));
            world->ops->next_round(world, blocks[i], ended, &(struct game_events){0});
        }
        CHECK(!memcmp(records[0], records[1], sizeof *records));
    }
    free(blocks[0]);
    free(blocks[1]);
    world->destroy(world);
}

TEST(rule_plans_made_together_are_those_of_single_frames) {
    uint64_t random = 1;
    for (const struct instruction_set *const *set = all_sets(); *set; set++) {
        check_planning_together(*set, maze_arcade_text, &random);
        for (int trial = 0; trial < 4; trial++) {
            char text[MAZE_TEXT_BYTES];
            (trial ? make_rough_maze : make_rough_houseless_maze)(text, &random);
            check_planning_together(*set, text, &random);
        }
    }
}
