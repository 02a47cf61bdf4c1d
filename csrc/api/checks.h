// What the files behind pacenv.h share: the game, and checks that name the argument they refuse.
#pragma once

#include "batch/batch.h"
#include "common/error.h"

struct pacenv_game {
    pacenv_game_id id;
    bool munchkin_arcade_mode;
    struct world *world;
    const struct batch_kernel *kernel;
    struct batch_options options;
    struct batch *stateless; // Without slots. It has the threads of the pacenv_states_ functions.
    pacenv_description description;
};

// Returns from the function if the call fails.
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const pacenv_status status_ = call;                                                        \
        if (status_)                                                                               \
            return status_;                                                                        \
    } while (0)

// Returns from the function, which has an `error`, if the argument is NULL.
#define REQUIRE(argument)                                                                          \
    do {                                                                                           \
        if (!(argument)) {                                                                         \
            fail_argument(error, "%s must not be NULL", #argument);                                \
            return PACENV_INVALID_ARGUMENT;                                                        \
        }                                                                                          \
    } while (0)

enum { MAX_LEVEL = 255, MAX_LIVES = 254 }; // The lives leave room in a byte for the extra one.

pacenv_status check_range(int64_t value, const char *name, int64_t low, int64_t high,
                          pacenv_error *error);
pacenv_status check_real(double value, const char *name, double low, double high,
                         pacenv_error *error);

// Checks the numbers of `count` games, if there are any.
pacenv_status check_numbers(pacenv_numbers numbers, size_t count, const char *name, int64_t low,
                            int64_t high, pacenv_error *error);

pacenv_status check_start(const pacenv_game *game, const pacenv_start *start, size_t count,
                          pacenv_error *error);
pacenv_status check_view(const pacenv_game *game, pacenv_view view, const void *out,
                         pacenv_error *error);
pacenv_status check_output(const pacenv_output *output, pacenv_error *error); // It may be NULL.
pacenv_status check_outcome(const pacenv_outcome *outcome, pacenv_error *error);

// Whether cunning means anything to these minds.
bool has_munchers(const pacenv_game *game, const struct minds *minds);

// Each writes its part of `minds`. Cunning is refused unless those minds have a use for it.
pacenv_status read_ghosts(const pacenv_game *game, const pacenv_mind *ghosts, struct minds *minds,
                          pacenv_error *error);
pacenv_status read_cunning(const pacenv_game *game, double cunning, struct minds *minds,
                           pacenv_error *error);
