// A short run of what `make soak` runs at length, and proof that its invariants can fail.

#include <math.h>

#include "../support/invariants.h"
#include "../support/soak.h"
#include "scene.h"

TEST(soak_finds_no_fault_and_reaches_every_kind_of_play) {
    struct soak_counts counts = {0};
    for (int seed = 0; seed < 40; seed++) {
        const char *fault = soak_trial((uint64_t)seed, 500, &counts);
        if (fault)
            FAIL("seed %d: %s", seed, fault);
    }
#define CHECK_COUNT(name) CHECK(counts.name > 0);
    SOAK_COUNTS(CHECK_COUNT)
}

TEST(soak_invariants_notice_a_broken_game) {
    begin(1);
    const struct record good = game;
    set_dots_eaten(1);
    CHECK_CONTAINS(arcade_step_fault(&game, &good, 0), "not conserved");
    CHECK_CONTAINS(arcade_step_fault(&good, &game, 1), "score");
    CHECK(features_fault((float[]){0, 1.01F}, 2) && features_fault((float[]){NAN}, 1));
    CHECK(masks_fault((uint8_t[PACENV_ACTION_COUNT]){0}, 1));
}
