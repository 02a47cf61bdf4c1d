#include "trials.h"

#include <string.h>

#define ONE_OF(random, ...)                                                                        \
    (const int[]){__VA_ARGS__}[roll(random, sizeof((int[]){__VA_ARGS__}) / sizeof(int))]

static struct batch_options draw_options(uint64_t *random) {
    struct batch_options options = plain_options(ONE_OF(random, 1, 17, 63, 64, 65, 128, 128, 140));
    options.seed = roll(random, UINT32_MAX);
    options.autoreset = ONE_OF(random, PACENV_AUTORESET_NEXT_STEP, PACENV_AUTORESET_SAME_STEP,
                               PACENV_AUTORESET_DISABLED);
    options.frameskip = ONE_OF(random, 1, 2, 3, 4, 4, 4, 4, 6, 8, 8, 12, 30);
    options.stack = ONE_OF(random, 1, 1, 1, 1, 1, 1, 1, 3);
    options.noop_max = ONE_OF(random, 0, 0, 0, 0, 3, 30);
    options.repeat_probability = ONE_OF(random, 0, 0, 25, 90) / 100.0;
    options.max_frames = ONE_OF(random, 0, 0, 0, 5001);
    options.max_steps = ONE_OF(random, 0, 0, 0, 999);
    options.episodic_life = ONE_OF(random, 0, 0, 0, 1);
    options.random_maze_order = ONE_OF(random, 0, 0, 1);
    // The first two events of both games are the things that must be eaten to clear a level.
    options.rewards = (struct rewards){.per_event = {1, 1}};
    return options;
}

static struct minds draw_minds(uint64_t *random) {
    const bool others = roll(random, 2);
    struct minds minds =
        all_minds(others ? 1 + roll(random, PACENV_MIND_COUNT - 1) : PACENV_MIND_ARCADE);
    minds.cunning = (int8_t)ONE_OF(random, CUNNING_BY_LEVEL, (int)roll(random, 101));
    for (int mixes = others ? ONE_OF(random, 0, 8) : 0; mixes > 0; mixes--) {
        const uint32_t ghost_index = roll(random, GHOST_COUNT);
        minds.of_ghost[ghost_index] = roll(random, PACENV_MIND_COUNT);
    }
    return minds;
}

static int draw_level(uint64_t *random) {
    return ONE_OF(random, 1, 1, 1, 1 + (int)roll(random, 22), 20, 254);
}

void draw_trial(struct trial *trial, uint64_t *random) {
    trial->munchkin = roll(random, 8) == 0;
    trial->munchkin_mode = roll(random, 2);
    trial->invisible = roll(random, 2);
    trial->no_extra_life = roll(random, 4) == 0;
    trial->random_start = roll(random, 3) == 0;
    trial->configures = roll(random, 3) == 0;
    trial->options = draw_options(random);
    trial->level = draw_level(random);
    trial->lives = ONE_OF(random, 1, 3, 3, 20, 255);
    trial->minds = draw_minds(random);

    trial->maze_count = ONE_OF(random, 1, 1, 2, MAX_MAZES);
    for (int i = 0; i < trial->maze_count; i++)
        (roll(random, 2) ? make_rough_maze : make_rough_houseless_maze)(trial->mazes[i], random);
    if (roll(random, 3))
        memcpy(trial->mazes[0], maze_arcade_text, MAZE_TEXT_BYTES);
}

struct rig make_trial_rig(const struct trial *trial, const struct instruction_set *set) {
    const char *mazes[MAX_MAZES];
    for (int i = 0; i < trial->maze_count; i++)
        mazes[i] = trial->mazes[i];
    struct world *world = trial->munchkin
                              ? make_varied_munchkin(set, trial->munchkin_mode, trial->invisible)
                              : make_arcade(set, &trial->minds, mazes, trial->maze_count);
    world->no_extra_life = trial->no_extra_life;
    world->random_start = trial->random_start;
    return make_rig(set, world, trial->options, trial->level, trial->lives);
}

void redraw_setup(struct game_setup *setup, const struct trial *trial, const struct world *world,
                  uint64_t *random) {
    const struct minds minds = draw_minds(random);
    for (int i = 0; i < GHOST_COUNT && !trial->munchkin; i++)
        if (setup->minds.of_ghost[i] != PACENV_MIND_PLAYER &&
            minds.of_ghost[i] != PACENV_MIND_PLAYER)
            setup->minds.of_ghost[i] = minds.of_ghost[i];
    setup->minds.cunning = minds.cunning;
    setup->level = (uint8_t)draw_level(random);
    setup->lives = (uint8_t)(1 + roll(random, 3));
    setup->maze = (int32_t)roll(random, (uint32_t)world->maze_count);
}
