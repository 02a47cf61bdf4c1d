// Plays a batch of arcade games at random through the C library, and prints its speed.
//
//     make lib && cc -O2 -Icsrc examples/batch.c build/lib/libpacenv.a -pthread -lm && ./a.out

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "pacenv.h"

enum { GAMES = 1000, ACTION_ROWS = 256 };

static uint8_t actions[ACTION_ROWS][GAMES];
static uint64_t seeds[GAMES];
static double rewards[GAMES];
static bool terminated[GAMES], truncated[GAMES];
static int64_t scores[GAMES];

static void check(pacenv_status status, const pacenv_error *error) {
    if (status != PACENV_OK) {
        (void)fprintf(stderr, "pacenv: %s\n", error->message);
        exit(EXIT_FAILURE);
    }
}

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int main(void) {
    pacenv_error error;
    pacenv_config config = pacenv_default_config(PACENV_ARCADE);
    config.num_threads = 1;
    pacenv_game *game;
    check(pacenv_game_create(&config, &game, &error), &error);
    pacenv_batch *batch;
    check(pacenv_batch_create(game, GAMES, PACENV_AUTORESET_NEXT_STEP, &batch, &error), &error);

    // The library writes into the caller's arrays, and skips those that are left NULL.
    const size_t observation_bytes = pacenv_game_describe(game)->observation_bytes;
    const pacenv_output output = {.observations = pacenv_allocate(GAMES * observation_bytes),
                                  .score = scores};
    const pacenv_outcome outcome = {rewards, terminated, truncated};

    uint64_t random = 1;
    for (int slot = 0; slot < GAMES; slot++) {
        seeds[slot] = (uint64_t)slot;
        for (int row = 0; row < ACTION_ROWS; row++) {
            random = random * 6364136223846793005U + 1442695040888963407U;
            actions[row][slot] = (uint8_t)((random >> 32) % PACENV_ACTION_COUNT);
        }
    }
    check(pacenv_batch_reset(batch, &(pacenv_reset){.seeds = seeds}, &output, &error), &error);

    long steps = 0, games = 0, points = 0;
    const double start = seconds();
    for (; seconds() - start < 1; steps++) {
        check(
            pacenv_batch_step(batch, actions[steps % ACTION_ROWS], &outcome, &output, NULL, &error),
            &error);
        for (int slot = 0; slot < GAMES; slot++)
            if (terminated[slot]) {
                games++;
                points += scores[slot];
            }
    }
    printf("%.1f million steps/s on %s; %ld games ended with %ld points in all\n",
           (double)steps * GAMES / (seconds() - start) / 1e6, pacenv_instruction_set(0), games,
           points);

    pacenv_free(output.observations);
    pacenv_batch_destroy(batch);
    pacenv_game_destroy(game);
}
