// pacenv_game: from a config to a world.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/checks.h"
#include "arcade/world.h"
#include "batch/pool.h"
#include "batch/snapshot.h"
#include "common/integers.h"
#include "common/system.h"
#include "dispatch/instruction_sets.h"
#include "munchkin/maze/presets.h"
#include "munchkin/world.h"

static const double max_reward = 1e30; // No sum of these can overflow.

const pacenv_constant *pacenv_constants(pacenv_game_id game) {
    return game == PACENV_ARCADE     ? arcade_constants
           : game == PACENV_MUNCHKIN ? munchkin_constants
                                     : NULL;
}

pacenv_config pacenv_default_config(pacenv_game_id game) {
    static const pacenv_reward points = {"score", 1};
    return (pacenv_config){
        .game = game,
        .obs_type = PACENV_VIEW_FEATURES,
        .stack_num = 1,
        .frameskip = 4,
        .repeat_action_probability = 0.25,
        .max_num_frames_per_episode = 108000,
        .max_episode_steps = PACENV_NONE,
        .rewards = &points,
        .reward_count = 1,
        .start_level = 1,
        .lives = game == PACENV_MUNCHKIN ? 1 : 3,
        .extra_life = true,
        .num_threads = PACENV_NONE,
    };
}

// PACENV_NONE gives 0.
static pacenv_status read_limit(int64_t value, const char *name, int64_t high, uint32_t *limit,
                                pacenv_error *error) {
    *limit = value == PACENV_NONE ? 0 : (uint32_t)value;
    return value == PACENV_NONE ? PACENV_OK : check_range(value, name, 1, high, error);
}

static pacenv_status read_options(const pacenv_config *config, struct batch_options *options,
                                  pacenv_error *error) {
    TRY(check_range(config->obs_type, "obs_type", 0, PACENV_VIEW_MASKS - 1, error));
    TRY(check_range(config->stack_num, "stack_num", 1, PACENV_MAX_STACK, error));
    TRY(check_range(config->frameskip, "frameskip", 1, BATCH_MAX_FRAMESKIP, error));
    TRY(check_real(config->repeat_action_probability, "repeat_action_probability", 0, 1, error));
    TRY(check_range(config->noop_max, "noop_max", 0, BATCH_MAX_NOOP, error));
    TRY(check_range(config->start_level, "start_level", 1, MAX_LEVEL, error));
    TRY(check_range(config->lives, "lives", 1, MAX_LIVES, error));
    *options = (struct batch_options){
        .observation = config->obs_type,
        .stack = (int)config->stack_num,
        .frameskip = (int)config->frameskip,
        .repeat_probability = config->repeat_action_probability,
        .noop_max = (int)config->noop_max,
        .episodic_life = config->episodic_life,
        .rewards.clipped = config->reward_clipping,
        .level = (uint8_t)config->start_level,
        .lives = (uint8_t)config->lives,
        .random_maze_order = config->random_maze_order,
    };
    TRY(read_limit(config->max_num_frames_per_episode, "max_num_frames_per_episode", UINT32_MAX,
                   &options->max_frames, error));
    TRY(read_limit(config->max_episode_steps, "max_episode_steps", UINT32_MAX, &options->max_steps,
                   error));

    uint32_t threads;
    TRY(read_limit(config->num_threads, "num_threads", POOL_MAX_THREADS, &threads, error));
    options->threads_only_if_they_pay = !threads;
    options->threads = threads ? (int)threads : clamp(usable_cores(), 1, POOL_MAX_THREADS);
    return PACENV_OK;
}

static pacenv_status read_reward(pacenv_reward term, const struct world *world,
                                 struct rewards *rewards, pacenv_error *error) {
    REQUIRE(term.name);
    double *weight = strcmp(term.name, "score") == 0  ? &rewards->per_point
                     : strcmp(term.name, "step") == 0 ? &rewards->per_step
                                                      : NULL;
    char known[128] = "score, step";
    for (int event = 0; world->event_names[event]; event++) {
        if (strcmp(term.name, world->event_names[event]) == 0)
            weight = &rewards->per_event[event];
        const size_t used = strlen(known);
        (void)snprintf(known + used, sizeof known - used, ", %s", world->event_names[event]);
    }
    if (!weight)
        return fail_argument(error, "each event in rewards must be one of %s, not '%.60s'", known,
                             term.name);
    *weight = term.weight;
    return check_real(term.weight, "each value in rewards", -max_reward, max_reward, error);
}

static pacenv_status choose_instruction_set(const char *name, const struct instruction_set **set,
                                            pacenv_error *error) {
    const struct instruction_set *sets[MAX_INSTRUCTION_SETS];
    for (int index = 0, count = available_instruction_sets(sets); index < count; index++) {
        *set = sets[index];
        if (!name || strcmp(name, (*set)->name) == 0)
            return PACENV_OK;
    }
    fail_argument(error, "this processor lacks the instruction_set '%.60s'", name);
    return PACENV_INVALID_ARGUMENT;
}

static pacenv_text text_of(const char *string) {
    return (pacenv_text){string, strlen(string)};
}

// `error` is not NULL.
static pacenv_status open_world(pacenv_game *game, pacenv_config config, pacenv_error *error) {
    const struct instruction_set *set;
    TRY(choose_instruction_set(config.instruction_set, &set, error));
    game->kernel = set->batch;

    struct minds minds = {.cunning = CUNNING_BY_LEVEL};
    TRY(read_ghosts(game, config.ghosts, &minds, error));
    if (config.cunning)
        TRY(read_cunning(game, *config.cunning, &minds, error));
    const bool arcade = config.game == PACENV_ARCADE;
    if (arcade && (config.munchkin_arcade_mode || config.invisible))
        return fail_argument(error, "munchkin_arcade_mode and invisible are for Munchkin");

    const pacenv_text usual = text_of(arcade                        ? maze_arcade_text
                                      : config.munchkin_arcade_mode ? "sequence"
                                                                    : munchkin_presets[0].text);
    if (!config.maze_count) {
        config.mazes = &usual;
        config.maze_count = 1;
    }
    if (config.maze_count > PACENV_MAX_MAZES)
        return fail_argument(error, "maze must list 1 to %d mazes, not %zu", PACENV_MAX_MAZES,
                             config.maze_count);
    REQUIRE(config.mazes);
    for (size_t maze = 0; maze < config.maze_count; maze++)
        REQUIRE(config.mazes[maze].bytes);

    game->world = arcade ? arcade_world_open(set->arcade, &config, &minds, error)
                         : munchkin_world_open(set->munchkin, &config, &minds, error);
    if (!game->world)
        return error->status;
    game->world->no_extra_life = !config.extra_life;
    game->world->random_start = config.random_start;
    game->world->replay_format_1 = config.replay_format_1;
    return PACENV_OK;
}

static pacenv_description describe(const struct world *world, const struct batch_options *options) {
    pacenv_description description = {
        .observation_bytes = view_bytes(world, options->observation) * (size_t)options->stack,
        .snapshot_bytes = snapshot_bytes(world, options->stack),
        .players = world->players,
        .maze_count = (size_t)world->maze_count,
        .events = world->event_names,
        .enemies = world->enemy_names,
        .dots_shape = {world->dots_shape[0], world->dots_shape[1]},
    };
    for (pacenv_view view = 0; view < PACENV_VIEW_COUNT; view++) {
        pacenv_layout *layout = &description.views[view];
        memcpy(layout->axes, world->views[view].axes, sizeof layout->axes);
        layout->bytes = layout->axes[0] ? view_bytes(world, view) : 0;
        layout->fields = world->views[view].fields;
    }
    return description;
}

static pacenv_status open_game(pacenv_game *game, const pacenv_config *config,
                               pacenv_error *error) {
    TRY(check_range(config->game, "game", 0, PACENV_GAME_COUNT - 1, error));
    game->id = config->game;
    game->munchkin_arcade_mode = config->munchkin_arcade_mode;
    TRY(read_options(config, &game->options, error));
    const pacenv_status status = open_world(game, *config, error);
    if (!game->world)
        return status;
    if (config->reward_count)
        REQUIRE(config->rewards);
    for (size_t term = 0; term < config->reward_count; term++)
        TRY(read_reward(config->rewards[term], game->world, &game->options.rewards, error));
    game->description = describe(game->world, &game->options);
    game->stateless = batch_create(game->kernel, game->world, &game->options);
    return game->stateless ? PACENV_OK : fail_memory(error);
}

pacenv_status pacenv_game_create(const pacenv_config *config, pacenv_game **game,
                                 pacenv_error *error) {
    REQUIRE(game);
    *game = NULL;
    REQUIRE(config);
    pacenv_game *made = calloc(1, sizeof *made);
    if (!made)
        return fail_memory(error);
    pacenv_error cause;
    const pacenv_status status = open_game(made, config, &cause);
    if (status && error)
        *error = cause;
    if (status)
        pacenv_game_destroy(made);
    else
        *game = made;
    return status;
}

void pacenv_game_destroy(pacenv_game *game) {
    if (!game)
        return;
    batch_destroy(game->stateless);
    if (game->world)
        game->world->destroy(game->world);
    free(game);
}

const pacenv_description *pacenv_game_describe(const pacenv_game *game) {
    return game ? &game->description : NULL;
}
