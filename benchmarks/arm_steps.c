// Plays random games on one thread for benchmarks/arm.py, which counts the instructions that follow
// the call of begin_count. It builds against this tree, or against release 0.1.0, whose only C
// interface was its tests' rig.
#include <stdint.h>
#include <stdlib.h>

enum { GAMES = 64, ACTIONS = 5 };

static uint8_t *begin(void);
static void step(void);

#if __has_include("pacenv.h")
#include "pacenv.h"

static pacenv_batch *batch;
static uint8_t actions[GAMES];
static double rewards[GAMES];
static bool terminated[GAMES], truncated[GAMES];
static int64_t score[GAMES], lives[GAMES], level[GAMES];
static pacenv_output output = {.score = score, .lives = lives, .level = level};

static uint8_t *begin(void) {
    pacenv_config config = pacenv_default_config(PACENV_ARCADE);
    config.num_threads = 1;
    uint64_t seeds[GAMES];
    for (int slot = 0; slot < GAMES; slot++)
        seeds[slot] = (uint64_t)slot;
    pacenv_game *game;
    if (pacenv_game_create(&config, &game, NULL) ||
        pacenv_batch_create(game, GAMES, PACENV_AUTORESET_NEXT_STEP, &batch, NULL) ||
        pacenv_batch_reset(batch, &(pacenv_reset){.seeds = seeds}, NULL, NULL))
        abort();
    output.observations = pacenv_allocate(GAMES * pacenv_game_describe(game)->observation_bytes);
    return actions;
}

static void step(void) {
    const pacenv_outcome outcome = {rewards, terminated, truncated};
    if (pacenv_batch_step(batch, actions, &outcome, &output, NULL, NULL))
        abort();
}
#else
#include "rig.h"

static struct rig rig;

static uint8_t *begin(void) {
    struct batch_options defaults = plain_options(GAMES);
    defaults.repeat_probability = 0.25;
    defaults.max_frames = 108000;
    rig = make_rig(all_sets()[0], make_plain_arcade(all_sets()[0]), defaults, 1, 3);
    return rig.actions;
}

static void step(void) {
    step_rig(&rig);
}
#endif

__attribute__((noinline)) void begin_count(void) {
    __asm__ volatile("");
}

int main(int count, char **arguments) {
    const long steps = count > 1 ? strtol(arguments[1], NULL, 10) : 0;
    uint8_t *chosen = begin();
    uint64_t random = 1;
    begin_count();
    for (long i = 0; i < steps; i++) {
        for (int slot = 0; slot < GAMES; slot++) {
            random = random * 6364136223846793005U + 1442695040888963407U;
            chosen[slot] = (uint8_t)((random >> 32) * ACTIONS >> 32);
        }
        step();
    }
}
