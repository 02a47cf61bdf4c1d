#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "common/muncher.h"

enum { ANY_WAY = 0xF, ALWAYS = 100, TRIALS = 10000 };

static uint32_t next_random(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 32);
}

// In the open, heading down, with the player two cells to the right and going up.
static struct muncher_senses crossroads(enum muncher_mood mood) {
    return (struct muncher_senses){.candidates = ANY_WAY,
                                   .heading = DOWN,
                                   .player_heading = UP,
                                   .at = {5, 5},
                                   .player = {7, 5},
                                   .home = {5, 9},
                                   .mood = mood,
                                   .lead_cells = 4,
                                   .cunning = ALWAYS};
}

static int first_decision(struct muncher_senses senses, uint32_t random) {
    uint8_t memory[MUNCHER_MEMORY_BYTES] = {0};
    return muncher_decide(&senses, random, memory);
}

static int percent_going(int direction, struct muncher_senses senses) {
    uint64_t seed = 1;
    int count = 0;
    for (int trial = 0; trial < TRIALS; trial++)
        count += first_decision(senses, next_random(&seed)) == direction;
    return count * 100 / TRIALS;
}

#define CHECK_ABOUT(percent, expected) CHECK(abs((percent) - (expected)) <= 2)

TEST(muncher_hunter_heads_for_the_player) {
    CHECK_EQ(percent_going(RIGHT, crossroads(MUNCHER_HUNTING)), 100);
}

TEST(muncher_interceptor_heads_for_where_the_player_is_going) {
    struct muncher_senses senses = crossroads(MUNCHER_HUNTING);
    senses.index = 1;
    struct muncher_cell target = muncher_target(&senses, (uint8_t[MUNCHER_MEMORY_BYTES]){0});
    CHECK_EQ(target.col, 7);
    CHECK_EQ(target.row, 1);
    CHECK_EQ(percent_going(UP, senses), 100);
}

TEST(muncher_roles_swap_during_play) {
    struct muncher_senses senses = crossroads(MUNCHER_HUNTING);
    uint8_t memory[MUNCHER_MEMORY_BYTES] = {0};
    for (int decision = 0; decision < 600; decision++) {
        CHECK_EQ(muncher_intercepts(0, memory), decision / MUNCHER_ROLE_DECISIONS % 2);
        muncher_decide(&senses, 0, memory);
    }
}

TEST(muncher_flees_from_the_player) {
    CHECK_EQ(percent_going(LEFT, crossroads(MUNCHER_FLEEING)), 100);
}

TEST(muncher_heads_home_however_little_its_cunning) {
    struct muncher_senses senses = crossroads(MUNCHER_HOMING);
    senses.cunning = 0;
    CHECK_ABOUT(percent_going(DOWN, senses), 93);
}

TEST(muncher_ties_go_up_left_down_right) {
    struct muncher_senses senses = crossroads(MUNCHER_HUNTING);
    senses.player = senses.at;
    for (int direction = UP; direction >= RIGHT; direction--) {
        CHECK_EQ(first_decision(senses, 0), direction);
        senses.candidates >>= 1;
    }
}

TEST(muncher_steers_as_often_as_its_cunning_says) {
    struct muncher_senses senses = crossroads(MUNCHER_HUNTING);
    senses.heading = LEFT; // So only steering turns it right.
    for (senses.cunning = 0; senses.cunning <= ALWAYS; senses.cunning += 25)
        CHECK_ABOUT(percent_going(RIGHT, senses), senses.cunning);
}

TEST(muncher_cunning_rises_from_25_to_75) {
    CHECK_EQ(muncher_cunning(1), 25);
    CHECK_EQ(muncher_cunning(6), 50);
    CHECK_EQ(muncher_cunning(11), 75);
    CHECK_EQ(muncher_cunning(255), 75);
}

TEST(muncher_wanders_evenly_and_reverses_only_in_a_dead_end) {
    struct muncher_senses senses = crossroads(MUNCHER_RANDOM);
    for (int direction = RIGHT; direction < UP; direction++)
        CHECK_ABOUT(percent_going(direction, senses), 33);
    CHECK_EQ(percent_going(UP, senses), 0);
    senses.candidates = 1 << UP;
    CHECK_EQ(percent_going(UP, senses), 100);
}

TEST(muncher_going_back_and_forth_starts_a_short_random_spell) {
    for (uint32_t random = 0; random < 1 << 16; random += 1 << 8) {
        struct muncher_senses senses = crossroads(MUNCHER_HUNTING);
        senses.candidates = 1 << UP | 1 << DOWN;
        uint8_t memory[MUNCHER_MEMORY_BYTES] = {0};
        int moves = 0, spell = 0;
        for (; moves < 99 && !muncher_in_spell(memory); moves++) {
            senses.heading = muncher_decide(&senses, random, memory);
            senses.at = muncher_ahead(senses.at, senses.heading, 1);
        }
        CHECK_EQ(moves, 3);
        for (; muncher_in_spell(memory); spell++)
            CHECK_EQ(muncher_decide(&senses, random, memory), senses.heading);
        CHECK(spell >= MUNCHER_SHORTEST_SPELL && spell <= MUNCHER_LONGEST_SPELL);
    }
}

TEST(muncher_circling_without_reversing_starts_a_spell) {
    struct muncher_senses senses = crossroads(MUNCHER_HUNTING);
    uint8_t memory[MUNCHER_MEMORY_BYTES] = {0};
    int moves = 0;
    for (; moves < 99 && !muncher_in_spell(memory); moves++) { // Twelve junctions round a block.
        senses.candidates = 1U << (moves / 3 % DIRECTION_COUNT);
        senses.heading = muncher_decide(&senses, 0, memory);
        senses.at = muncher_ahead(senses.at, senses.heading, 1);
    }
    CHECK_EQ(moves, 2 * 12 + 1);
}

TEST(muncher_making_headway_never_starts_a_spell) {
    struct muncher_senses senses = crossroads(MUNCHER_HUNTING);
    senses.candidates = 1 << DOWN;
    uint8_t memory[MUNCHER_MEMORY_BYTES] = {0};
    for (; senses.at.row < 600; senses.at.row++) {
        muncher_decide(&senses, 0, memory);
        CHECK(!muncher_in_spell(memory));
    }
}

TEST(muncher_takes_a_candidate_whatever_its_memory_holds) {
    uint64_t seed = 2;
    for (int trial = 0; trial < TRIALS; trial++) {
        struct muncher_senses senses = crossroads(next_random(&seed) % 4);
        senses.candidates = 1 + next_random(&seed) % ANY_WAY;
        senses.heading = (int)(next_random(&seed) % DIRECTION_COUNT);
        uint8_t memory[MUNCHER_MEMORY_BYTES];
        memcpy(memory, &(uint32_t){next_random(&seed)}, sizeof(memory));
        CHECK(senses.candidates >> muncher_decide(&senses, next_random(&seed), memory) & 1);
    }
}
