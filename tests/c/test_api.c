// The public header: what it refuses, and that its two ways of playing agree.

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "pacenv.h"

enum { GAMES = 40, FEATURES = 64, SNAPSHOT_BYTES = 252 };

static pacenv_error error;
static pacenv_game *game;
static pacenv_batch *batch;

static uint8_t actions[GAMES], states[GAMES][SNAPSHOT_BYTES], results[GAMES][SNAPSHOT_BYTES];
static uint64_t seeds[GAMES];
static double rewards[GAMES];
static bool terminated[GAMES], truncated[GAMES];
static const pacenv_outcome outcome = {rewards, terminated, truncated};
static const pacenv_states all_states = {(const uint8_t *)states, SNAPSHOT_BYTES, SNAPSHOT_BYTES};

#define CHECK_OK(...) CHECK_EQ((__VA_ARGS__), PACENV_OK)
#define CHECK_FAILS(expected, part, ...)                                                           \
    do {                                                                                           \
        CHECK_EQ((__VA_ARGS__), expected);                                                         \
        CHECK_EQ(error.status, expected);                                                          \
        CHECK_CONTAINS(error.message, part);                                                       \
    } while (0)
#define CHECK_REFUSED(part, ...) CHECK_FAILS(PACENV_INVALID_ARGUMENT, part, __VA_ARGS__)

#define ONE(value) ((pacenv_numbers){&(const int64_t){value}, 0})

static void open_batch(pacenv_config config, pacenv_autoreset autoreset) {
    pacenv_batch_destroy(batch);
    pacenv_game_destroy(game);
    CHECK_OK(pacenv_game_create(&config, &game, &error));
    CHECK_OK(pacenv_batch_create(game, GAMES, autoreset, &batch, &error));
    memset(actions, 0, sizeof actions);
}

// Leaves the first states in `states`.
static void start_batch(void) {
    open_batch(pacenv_default_config(PACENV_ARCADE), PACENV_AUTORESET_DISABLED);
    for (int slot = 0; slot < GAMES; slot++)
        seeds[slot] = (uint64_t)slot;
    CHECK_OK(pacenv_batch_reset(batch, &(pacenv_reset){.seeds = seeds}, NULL, &error));
    CHECK_OK(pacenv_batch_clone(batch, *states, &error));
}

static void check_unchanged(void) {
    CHECK_OK(pacenv_batch_clone(batch, *results, &error));
    CHECK(!memcmp(states, results, sizeof states));
}

#define CHECK_CONFIG_REFUSED(id, part, ...)                                                        \
    do {                                                                                           \
        pacenv_config config = pacenv_default_config(id);                                          \
        pacenv_game *made = (pacenv_game *)&config;                                                \
        config.__VA_ARGS__;                                                                        \
        CHECK_REFUSED(part, pacenv_game_create(&config, &made, &error));                           \
        CHECK(!made);                                                                              \
    } while (0)

TEST(api_refuses_each_option_out_of_range) {
    CHECK_CONFIG_REFUSED(PACENV_ARCADE, "game", game = PACENV_GAME_COUNT);
    CHECK_CONFIG_REFUSED(PACENV_ARCADE, "obs_type", obs_type = PACENV_VIEW_MASKS);
    CHECK_CONFIG_REFUSED(PACENV_ARCADE, "stack_num must be from 1 to 64, not 65", stack_num = 65);
    CHECK_CONFIG_REFUSED(PACENV_ARCADE, "frameskip", frameskip = 0);
    CHECK_CONFIG_REFUSED(PACENV_ARCADE, "repeat_action", repeat_action_probability = NAN);
    CHECK_CONFIG_REFUSED(PACENV_ARCADE, "noop_max", noop_max = -1);
    CHECK_CONFIG_REFUSED(PACENV_ARCADE, "max_num_frames", max_num_frames_per_episode = 0);
    CHECK_CONFIG_REFUSED(PACENV_ARCADE, "max_episode_steps", max_episode_steps = -1);
    CHECK_CONFIG_REFUSED(PACENV_ARCADE, "start_level", start_level = 256);
    CHECK_CONFIG_REFUSED(PACENV_ARCADE, "lives", lives = 255);
    CHECK_CONFIG_REFUSED(PACENV_ARCADE, "num_threads", num_threads = 0);
    CHECK_CONFIG_REFUSED(PACENV_ARCADE, "instruction_set", instruction_set = "z80");
    CHECK_CONFIG_REFUSED(PACENV_ARCADE, "mind", ghosts[3] = PACENV_MIND_COUNT);
    CHECK_CONFIG_REFUSED(PACENV_ARCADE, "65535 mazes", maze_count = 65536);
}

TEST(api_refuses_options_that_do_not_fit_together) {
    CHECK_CONFIG_REFUSED(PACENV_ARCADE, "\"muncher\"", cunning = &(double){0.5});
    CHECK_CONFIG_REFUSED(PACENV_ARCADE, "for Munchkin", invisible = true);
    CHECK_CONFIG_REFUSED(PACENV_ARCADE, "mazes must not be NULL", maze_count = 1);
    CHECK_CONFIG_REFUSED(PACENV_ARCADE, "rewards must not be NULL", rewards = NULL);
    CHECK_CONFIG_REFUSED(PACENV_ARCADE, "not 'bomb'", rewards = &(pacenv_reward){"bomb", 1});
    CHECK_CONFIG_REFUSED(PACENV_ARCADE, "value in", rewards = &(pacenv_reward){"dot", INFINITY});
    CHECK_CONFIG_REFUSED(PACENV_MUNCHKIN, "classic", cunning = &(double){0.5});
    CHECK_CONFIG_REFUSED(PACENV_MUNCHKIN, "has none", ghosts[0] = PACENV_MIND_BFS);
}

TEST(api_names_the_maze_and_the_place_of_its_fault) {
    char text[PACENV_MAZE_TEXT_BYTES];
    for (pacenv_game_id id = 0; id < PACENV_GAME_COUNT; id++) {
        CHECK(pacenv_maze_preset(id, 0, text));
        pacenv_config config = pacenv_default_config(id);
        const pacenv_text mazes[] = {{text, strlen(text)}, {"\n  ?", 4}};
        config.mazes = mazes;
        config.maze_count = 2;
        pacenv_game *made;
        CHECK_FAILS(PACENV_INVALID_MAZE, "maze[1]: line 2",
                    pacenv_game_create(&config, &made, &error));
        CHECK_EQ(error.line, 2);
    }
}

TEST(api_refuses_null_pointers_even_without_an_error_to_fill) {
    start_batch();
    pacenv_game *no_game;
    pacenv_batch *no_batch;
    const pacenv_status statuses[] = {
        pacenv_game_create(NULL, &no_game, NULL),
        pacenv_batch_create(NULL, 1, 0, &no_batch, NULL),
        pacenv_batch_create(game, 1, 0, NULL, NULL),
        pacenv_batch_configure(batch, NULL, NULL, NULL),
        pacenv_batch_configure(batch, &(pacenv_slots){NULL, 1}, &(pacenv_changes){0}, NULL),
        pacenv_batch_configuration(batch, NULL, NULL),
        pacenv_batch_reset(NULL, NULL, NULL, NULL),
        pacenv_batch_step(batch, NULL, &outcome, NULL, NULL, NULL),
        pacenv_batch_step(batch, actions, NULL, NULL, NULL, NULL),
        pacenv_batch_step(batch, actions, &(pacenv_outcome){.rewards = rewards}, NULL, NULL, NULL),
        pacenv_batch_rollout(NULL, actions, 1, &outcome, NULL, NULL, NULL),
        pacenv_batch_view(batch, PACENV_VIEW_STATE, 1, NULL, NULL),
        pacenv_batch_clone(batch, NULL, NULL),
        pacenv_batch_restore(batch, (pacenv_states){0}, NULL, NULL, NULL),
        pacenv_states_reset(game, 1, NULL, NULL, *results, NULL, NULL),
        pacenv_states_step(game, 1, all_states, actions, NULL, NULL, &outcome, NULL, NULL),
        pacenv_states_observe(game, 1, all_states, NULL, NULL),
        pacenv_states_view(NULL, 1, all_states, PACENV_VIEW_STATE, results, NULL),
        pacenv_states_reseed(game, 1, all_states, NULL, *results, NULL),
        pacenv_states_edit(game, 1, all_states, NULL, *results, NULL),
        pacenv_find_path(NULL, &(pacenv_path){0}, NULL),
        pacenv_draw_text("A", true, NULL, NULL),
    };
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++)
        if (statuses[i] != PACENV_INVALID_ARGUMENT)
            FAIL("call %zu gave status %d", i, statuses[i]);
    CHECK(!pacenv_game_describe(NULL) && !pacenv_batch_started(NULL));
    CHECK(!pacenv_constants(PACENV_GAME_COUNT) && !pacenv_instruction_set(-1));
    check_unchanged();
}

TEST(api_refuses_batches_that_cannot_be) {
    pacenv_config config = pacenv_default_config(PACENV_ARCADE);
    config.obs_type = PACENV_VIEW_RGB;
    config.stack_num = PACENV_MAX_STACK;
    open_batch(config, PACENV_AUTORESET_NEXT_STEP);
    pacenv_batch *made;
    CHECK_REFUSED("num_envs", pacenv_batch_create(game, 0, 0, &made, &error));
    CHECK_REFUSED("autoreset", pacenv_batch_create(game, 1, 3, &made, &error));
    CHECK_FAILS(PACENV_OUT_OF_MEMORY, "MiB",
                pacenv_batch_create(game, PACENV_MAX_SLOTS, 0, &made, &error));
}

TEST(api_needs_a_reset_first_and_after_an_ending) {
    open_batch(pacenv_default_config(PACENV_MUNCHKIN), PACENV_AUTORESET_DISABLED);
    const pacenv_reset some = {.chosen = (bool[GAMES]){true}};
    CHECK_FAILS(PACENV_RESET_NEEDED, "reset",
                pacenv_batch_step(batch, actions, &outcome, NULL, NULL, &error));
    CHECK_FAILS(PACENV_RESET_NEEDED, "all games", pacenv_batch_reset(batch, &some, NULL, &error));
    CHECK_OK(pacenv_batch_reset(batch, NULL, NULL, &error));
    CHECK_REFUSED("no such view",
                  pacenv_batch_view(batch, PACENV_VIEW_OVERLAY, 1, rewards, &error));
    for (int step = 0; pacenv_batch_step(batch, actions, &outcome, NULL, NULL, &error) == PACENV_OK;
         step++)
        CHECK(step < 30000);
    CHECK_EQ(error.status, PACENV_RESET_NEEDED);
    CHECK(memchr(terminated, true, GAMES));
}

TEST(api_refusals_leave_the_batch_as_it_was) {
    start_batch();
    actions[GAMES - 1] = PACENV_ACTION_COUNT;
    CHECK_REFUSED("actions", pacenv_batch_step(batch, actions, &outcome, NULL, NULL, &error));
    CHECK_REFUSED("actions", pacenv_batch_rollout(batch, actions, 1, &outcome, NULL, NULL, &error));
    CHECK_REFUSED("rng", pacenv_batch_reset(batch, &(pacenv_reset){.rng = ONE(0)}, NULL, &error));
    CHECK_REFUSED("maze",
                  pacenv_batch_reset(batch, &(pacenv_reset){.start.maze = ONE(1)}, NULL, &error));
    CHECK_REFUSED("aligned",
                  pacenv_batch_reset(
                      batch, NULL, &(pacenv_output){.observations = (char *)rewards + 1}, &error));
    CHECK_REFUSED("count", pacenv_batch_view(batch, PACENV_VIEW_STATE, GAMES + 1, rewards, &error));
    const pacenv_restore outside = {.slots = &(pacenv_slots){(int64_t[]){GAMES}, 1}};
    CHECK_REFUSED("slots", pacenv_batch_restore(batch, all_states, &outside, NULL, &error));

    memcpy(results, states[0], SNAPSHOT_BYTES);
    memcpy(results[1], states[0], (GAMES - 1) * SNAPSHOT_BYTES);
    results[GAMES - 1][0] = 0;
    const pacenv_states damaged = {*results, SNAPSHOT_BYTES, SNAPSHOT_BYTES};
    CHECK_FAILS(PACENV_INVALID_STATE, "snapshot 39",
                pacenv_batch_restore(batch, damaged, NULL, NULL, &error));
    check_unchanged();
}

TEST(api_refuses_a_configuration_whole) {
    start_batch();
    const pacenv_mind steered[PACENV_GHOSTS] = {PACENV_MIND_PLAYER};
    pacenv_changes changes = {.start.lives = ONE(7), .ghosts = steered};
    CHECK_REFUSED("player", pacenv_batch_configure(batch, NULL, &changes, &error));
    changes = (pacenv_changes){.start.lives = ONE(7), .maze_weights = &(double){1}};
    CHECK_REFUSED("maze_order", pacenv_batch_configure(batch, NULL, &changes, &error));
    pacenv_configuration configuration[GAMES];
    CHECK_OK(pacenv_batch_configuration(batch, configuration, &error));
    CHECK_EQ(configuration[0].lives, 3);
}

TEST(api_states_play_the_games_of_the_batch) {
    static float seen[2][GAMES][FEATURES];
    start_batch();
    CHECK_OK(pacenv_states_reset(game, GAMES, seeds, NULL, *results, NULL, &error));
    CHECK(!memcmp(states, results, sizeof states));
    for (int step = 0; step < 100; step++) {
        for (int slot = 0; slot < GAMES; slot++)
            actions[slot] = (uint8_t)((slot + step / 5) % PACENV_ACTION_COUNT);
        CHECK_OK(pacenv_states_step(game, GAMES, all_states, actions, NULL, *results, &outcome,
                                    &(pacenv_output){.observations = seen[0]}, &error));
        CHECK_OK(pacenv_batch_step(batch, actions, &outcome,
                                   &(pacenv_output){.observations = seen[1]}, NULL, &error));
        CHECK_OK(pacenv_batch_clone(batch, *states, &error));
        CHECK(!memcmp(states, results, sizeof states));
        CHECK(!memcmp((const char *)seen[0], (const char *)seen[1], sizeof *seen));
    }
}

TEST(api_states_are_refused_or_marked) {
    start_batch();
    const pacenv_position in_a_wall = {.pacman = {(int64_t[]){0, 3, PACENV_LEFT}, 0}};
    CHECK_REFUSED("state 0: pacman",
                  pacenv_states_edit(game, GAMES, all_states, &in_a_wall, *results, &error));
    states[35][4] = 0;
    actions[3] = 200;
    CHECK_REFUSED("state 3: actions", pacenv_states_step(game, GAMES, all_states, actions, NULL,
                                                         *results, &outcome, NULL, &error));

    bool refused[GAMES];
    CHECK_OK(pacenv_states_step(game, GAMES, all_states, actions,
                                &(pacenv_step_extras){.refused = refused}, *results, &outcome, NULL,
                                &error));
    for (int slot = 0; slot < GAMES; slot++) {
        CHECK_EQ(refused[slot], slot == 3 || slot == 35);
        CHECK_EQ(isnan(rewards[slot]) && terminated[slot] && !results[slot][0], refused[slot]);
    }
}
