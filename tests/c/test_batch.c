// What the batch layer adds to a game. test_agreement.c carries it over to the other instruction
// sets.

#include <stdlib.h>
#include <string.h>

#include "../support/rig.h"
#include "check.h"

enum { GAMES = 70 };

static struct rig make_watched(struct batch_options options, int lives) {
    options.observation = PACENV_VIEW_STATE;
    return make_rig(all_sets()[0], make_plain_arcade(all_sets()[0]), options, 1, lives);
}

// A slot's observation, whose states come oldest first.
static const struct record *seen(const struct rig *rig, size_t slot) {
    return (const struct record *)((uint8_t *)rig->output.observations +
                                   slot * rig->observation_bytes);
}

static int frames_of_round(const struct record *game) {
    return (int)NUMBER(game->wave_timer);
}

static void hold(struct rig *rig, pacenv_action action, int steps) {
    memset(rig->actions, action, rig->options.count);
    while (steps--)
        step_rig(rig);
}

// Stands still until slot 0 terminates, and counts the steps.
static int wait_for_the_end(struct rig *rig) {
    int steps = 0;
    do {
        hold(rig, PACENV_ACTION_NONE, 1);
        CHECK(++steps < 5000);
    } while (!rig->outcome.terminated[0]);
    return steps;
}

TEST(batch_step_is_frameskip_frames_with_the_rewards_summed) {
    struct batch_options options = plain_options(1);
    struct rig coarse = make_watched(options, 3);
    options.frameskip = 1;
    struct rig fine = make_watched(options, 3);
    for (int step = 0; step < 30; step++) {
        hold(&coarse, PACENV_ACTION_RIGHT, 1);
        double reward = 0;
        for (int frame = 0; frame < 4; frame++) {
            hold(&fine, PACENV_ACTION_RIGHT, 1);
            reward += fine.outcome.rewards[0];
        }
        CHECK_EQ(coarse.outcome.rewards[0], reward);
        CHECK(!memcmp(seen(&coarse, 0), seen(&fine, 0), sizeof(struct record)));
    }
    CHECK_EQ(coarse.output.score[0], 70);
    destroy_rig(&coarse);
    destroy_rig(&fine);
}

TEST(batch_step_stops_early_when_a_round_ends) {
    struct batch_options options = plain_options(1);
    options.frameskip = BATCH_MAX_FRAMESKIP;
    struct rig rig = make_watched(options, 3);
    while (rig.output.lives[0] == 3)
        hold(&rig, PACENV_ACTION_NONE, 1);
    CHECK_EQ(frames_of_round(seen(&rig, 0)), 0);
    CHECK(!rig.outcome.terminated[0]);
    destroy_rig(&rig);
}

TEST(batch_actions_stick_as_often_as_asked) {
    struct batch_options options = plain_options(4000);
    options.frameskip = 1;
    options.repeat_probability = 0.25;
    struct rig rig = make_watched(options, 3);
    for (int expected = 1000; expected > 100; expected /= 4) {
        hold(&rig, PACENV_ACTION_RIGHT, 1);
        int stuck = 0;
        for (size_t slot = 0; slot < options.count; slot++)
            stuck += seen(&rig, slot)->stick == PACENV_ACTION_NONE;
        CHECK(abs(stuck - expected) < expected / 5);
    }
    destroy_rig(&rig);
}

TEST(batch_rewards_weigh_points_steps_and_events) {
    struct batch_options options = plain_options(1);
    options.rewards = (struct rewards){0.5, -1, {[EVENT_DOT] = 100, [EVENT_DEATH] = -7}, false};
    struct rig rig = make_watched(options, 1);
    options.rewards.clipped = true;
    struct rig clipped = make_watched(options, 1);
    while (!rig.outcome.terminated[0]) {
        const int64_t before = rig.output.score[0];
        hold(&rig, PACENV_ACTION_NONE, 1);
        hold(&clipped, PACENV_ACTION_NONE, 1);
        const bool ate = rig.output.score[0] > before;
        CHECK_EQ(rig.outcome.rewards[0], ate ? 104 : rig.outcome.terminated[0] ? -8 : -1);
        CHECK_EQ(clipped.outcome.rewards[0], ate ? 1 : -1);
    }
    destroy_rig(&rig);
    destroy_rig(&clipped);
}

TEST(batch_next_step_autoreset_spends_a_step_on_the_reset) {
    struct batch_options options = plain_options(1);
    options.rewards.per_step = 1;
    struct rig rig = make_watched(options, 1);
    wait_for_the_end(&rig);
    CHECK_EQ(seen(&rig, 0)->end, END_DEATH);
    CHECK_EQ(rig.output.lives[0], 0);
    hold(&rig, PACENV_ACTION_RIGHT, 1);
    CHECK_EQ(frames_of_round(seen(&rig, 0)), 0);
    CHECK_EQ(rig.output.score[0], 0);
    CHECK_EQ(rig.outcome.rewards[0], 0);
    CHECK(!rig.outcome.terminated[0]);
    destroy_rig(&rig);
}

TEST(batch_same_step_autoreset_shows_the_old_game_and_the_new) {
    struct batch_options options = plain_options(1);
    options.autoreset = PACENV_AUTORESET_SAME_STEP;
    struct rig rig = make_watched(options, 1);
    wait_for_the_end(&rig);
    CHECK_EQ(((const struct record *)rig.final.observations)->end, END_DEATH);
    CHECK_EQ(rig.final.score[0], 70);
    CHECK_EQ(rig.output.score[0], 0);
    CHECK_EQ(batch_first_ended(rig.batch), -1);
    destroy_rig(&rig);
}

TEST(batch_without_autoreset_lets_ended_slots_sit_out) {
    struct batch_options options = plain_options(GAMES);
    options.autoreset = PACENV_AUTORESET_DISABLED;
    struct rig rig = make_watched(options, 1);
    CHECK_EQ(batch_first_ended(rig.batch), -1);
    wait_for_the_end(&rig);
    bool chosen[GAMES] = {[0 ... 66] = true};
    batch_reset(rig.batch, &(pacenv_reset){.chosen = chosen}, &rig.output);
    CHECK_EQ(batch_first_ended(rig.batch), 67);
    const struct record ended = *seen(&rig, 67);
    hold(&rig, PACENV_ACTION_RIGHT, 2);
    CHECK(!memcmp(seen(&rig, 67), &ended, sizeof ended));
    CHECK_EQ(frames_of_round(seen(&rig, 66)), 8);
    destroy_rig(&rig);
}

TEST(batch_truncates_on_the_very_frame_of_the_limit) {
    struct batch_options options = plain_options(1);
    options.max_frames = 258;
    struct rig rig = make_watched(options, 3);
    hold(&rig, PACENV_ACTION_NONE, 64);
    CHECK(!rig.outcome.truncated[0]);
    hold(&rig, PACENV_ACTION_NONE, 1);
    CHECK(rig.outcome.truncated[0] && !rig.outcome.terminated[0]);
    CHECK_EQ(frames_of_round(seen(&rig, 0)), 258);
    destroy_rig(&rig);
}

TEST(batch_counts_steps_afresh_in_each_episode) {
    struct batch_options options = plain_options(1);
    options.max_steps = 3;
    struct rig rig = make_watched(options, 3);
    for (int step = 1; step < 12; step++) {
        hold(&rig, PACENV_ACTION_NONE, 1);
        CHECK_EQ(rig.outcome.truncated[0], step % 4 == 3);
    }
    destroy_rig(&rig);
}

TEST(batch_episodic_life_ends_the_episode_but_not_the_game) {
    struct batch_options options = plain_options(1);
    options.episodic_life = true;
    struct rig rig = make_watched(options, 2);
    wait_for_the_end(&rig);
    hold(&rig, PACENV_ACTION_NONE, 1);
    CHECK_EQ(rig.output.lives[0], 1);
    CHECK_EQ(rig.output.score[0], 70);
    wait_for_the_end(&rig);
    hold(&rig, PACENV_ACTION_NONE, 1);
    CHECK_EQ(rig.output.lives[0], 2);
    CHECK_EQ(rig.output.score[0], 0);
    destroy_rig(&rig);
}

TEST(batch_stack_holds_the_last_steps_of_this_episode_oldest_first) {
    struct batch_options options = plain_options(GAMES);
    options.stack = 3;
    options.max_steps = 4;
    struct rig rig = make_watched(options, 3);
    static const int frames[][3] = {{0, 0, 4},   {0, 4, 8}, {4, 8, 12},
                                    {8, 12, 16}, {0, 0, 0}, {0, 0, 4}};
    for (int step = 0; step < 6; step++) {
        hold(&rig, PACENV_ACTION_NONE, 1);
        for (int i = 0; i < 3; i++)
            CHECK_EQ(frames_of_round(seen(&rig, GAMES - 1) + i), frames[step][i]);
    }
    destroy_rig(&rig);
}

TEST(batch_idles_for_every_number_of_frames_up_to_noop_max) {
    struct batch_options options = plain_options(200);
    options.noop_max = 7;
    struct rig rig = make_watched(options, 3);
    uint64_t lengths = 0;
    for (size_t slot = 0; slot < options.count; slot++)
        lengths |= UINT64_C(1) << frames_of_round(seen(&rig, slot));
    CHECK_EQ(lengths, 0xFF);
    destroy_rig(&rig);
}

TEST(batch_never_idles_a_life_away) {
    struct batch_options options = plain_options(GAMES);
    options.noop_max = BATCH_MAX_NOOP;
    struct rig rig = make_watched(options, 3);
    for (size_t slot = 0; slot < GAMES; slot++)
        CHECK(rig.output.lives[slot] == 3 && seen(&rig, slot)->end == END_NONE);
    destroy_rig(&rig);
}

TEST(batch_seeds_slot_i_with_the_seed_plus_i) {
    struct batch_options options = plain_options(GAMES);
    struct rig first = make_watched(options, 3);
    options.seed = 65;
    struct rig second = make_watched(options, 3);
    CHECK_EQ(NUMBER(seen(&first, 66)->random), NUMBER(seen(&second, 1)->random));
    CHECK(NUMBER(seen(&first, 1)->random) != NUMBER(seen(&second, 1)->random));
    destroy_rig(&first);
    destroy_rig(&second);
}

TEST(batch_reset_takes_seeds_or_random_states_or_goes_on_with_the_stream) {
    struct rig rig = make_watched(plain_options(3), 3);
    const uint32_t of_seed_2 = NUMBER(seen(&rig, 2)->random);
    const pacenv_reset seeded = {.seeds = (uint64_t[]){2, 2, 2},
                                 .seeded = (bool[]){true, true, false}};
    batch_reset(rig.batch, &seeded, &rig.output);
    CHECK_EQ(NUMBER(seen(&rig, 1)->random), of_seed_2);
    CHECK(NUMBER(seen(&rig, 2)->random) != of_seed_2);
    batch_reset(rig.batch, &(pacenv_reset){.rng = {(int64_t[]){7, 8, 9}, 1}}, &rig.output);
    CHECK_EQ(NUMBER(seen(&rig, 2)->random), 9);
    destroy_rig(&rig);
}

TEST(batch_rollout_equals_stepping) {
    enum { STEPS = 300 };
    static uint8_t actions[STEPS][GAMES];
    static double rewards[STEPS][GAMES];
    static bool terminated[STEPS][GAMES], truncated[STEPS][GAMES];
    for (pacenv_autoreset mode = 0; mode <= PACENV_AUTORESET_DISABLED; mode++) {
        struct batch_options options = plain_options(GAMES);
        options.autoreset = mode;
        options.stack = 2;
        options.repeat_probability = 0.1;
        options.max_frames = 900;
        struct rig stepped = make_watched(options, 1), rolled = make_watched(options, 1);
        uint64_t random = mode;
        for (int i = 0; i < STEPS * GAMES; i++)
            actions[i / GAMES][i % GAMES] = (uint8_t)roll(&random, PACENV_ACTION_COUNT);
        batch_rollout(rolled.batch, (uint8_t *)actions, STEPS,
                      &(pacenv_outcome){(double *)rewards, (bool *)terminated, (bool *)truncated});
        for (int step = 0; step < STEPS; step++) {
            memcpy(stepped.actions, actions[step], GAMES);
            step_rig(&stepped);
            for (int slot = 0; slot < GAMES; slot++) {
                CHECK_EQ(rewards[step][slot], stepped.outcome.rewards[slot]);
                CHECK_EQ(terminated[step][slot], stepped.outcome.terminated[slot]);
                CHECK_EQ(truncated[step][slot], stepped.outcome.truncated[slot]);
            }
        }
        CHECK(same_snapshots(&stepped, &rolled));
        destroy_rig(&stepped);
        destroy_rig(&rolled);
    }
}

TEST(batch_takes_at_most_512_bytes_a_game) {
    const struct batch_options options = plain_options(64000);
    for (const struct instruction_set *const *set = all_sets(); *set; set++) {
        struct world *world = make_plain_arcade(*set);
        CHECK(batch_bytes((*set)->batch, world, &options) <= 512 * options.count);
        world->destroy(world);
    }
}
