// The Muncher mind: local steering without path finding, after the arcade mode of the Commodore 64
// port of K.C. Munchkin. It knows no maze and no game: it chooses among the directions it is given.
//
// The roles, the moods and the range of cunning are the port's. The other numbers are our choice.
// A set of directions has bit d for direction d.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

#include "common/stick.h"

enum muncher_mood { MUNCHER_HUNTING, MUNCHER_FLEEING, MUNCHER_HOMING, MUNCHER_RANDOM };

// Cunning is the percentage of decisions that are steered. The others are random.
enum {
    MUNCHER_FIRST_CUNNING = 25,
    MUNCHER_CUNNING_PER_LEVEL = 5,
    MUNCHER_LAST_CUNNING = 75,
    MUNCHER_HOMING_CUNNING = 90, // Below 100, so that no maze can trap an eaten one for ever.
};

enum {
    MUNCHER_ROLE_DECISIONS = 16,   // Hunters and interceptors swap after this many.
    MUNCHER_ANCHOR_DECISIONS = 32, // The anchor moves, and repeats are forgotten, after this many.
    MUNCHER_PATIENCE = 4,          // Repeats that start a random spell.
    MUNCHER_SHORTEST_SPELL = 4,    // In decisions.
    MUNCHER_LONGEST_SPELL = 11,
};

// The bytes of a Muncher's memory. They start at zero, and any value is harmless.
enum {
    MUNCHER_CLOCK,      // Decisions made.
    MUNCHER_ANCHOR_COL, // A junction passed lately: to be there again is to have gone in a circle.
    MUNCHER_ANCHOR_ROW,
    MUNCHER_RUT, // Repeats so far. From MUNCHER_PATIENCE on, a spell that counts up until it wraps.
    MUNCHER_MEMORY_BYTES
};

struct muncher_cell {
    int col, row;
};

// What a Muncher knows at a junction.
struct muncher_senses {
    unsigned candidates; // The directions allowed. Leave the way back out to forbid reversing.
    int heading, player_heading;
    struct muncher_cell at, player, home;
    enum muncher_mood mood;
    int index;      // Which Muncher this is. Odd ones start as interceptors.
    int lead_cells; // How far ahead of the player an interceptor aims.
    int cunning;
};

static inline int muncher_cunning(int level) {
    int cunning = MUNCHER_FIRST_CUNNING + MUNCHER_CUNNING_PER_LEVEL * (level - 1);
    return cunning < MUNCHER_LAST_CUNNING ? cunning : MUNCHER_LAST_CUNNING;
}

static inline bool muncher_intercepts(int index, const uint8_t *memory) {
    return (memory[MUNCHER_CLOCK] / MUNCHER_ROLE_DECISIONS + index) % 2;
}

static inline bool muncher_in_spell(const uint8_t *memory) {
    return memory[MUNCHER_RUT] >= MUNCHER_PATIENCE;
}

static inline struct muncher_cell muncher_ahead(struct muncher_cell from, int heading, int cells) {
    return (struct muncher_cell){from.col + cells * direction_dx[heading],
                                 from.row + cells * direction_dy[heading]};
}

// The cell that it steers towards or, when fleeing, away from. It may lie outside the maze.
static inline struct muncher_cell muncher_target(const struct muncher_senses *senses,
                                                 const uint8_t *memory) {
    if (senses->mood == MUNCHER_HOMING)
        return senses->home;
    if (senses->mood == MUNCHER_HUNTING && muncher_intercepts(senses->index, memory))
        return muncher_ahead(senses->player, senses->player_heading, senses->lead_cells);
    return senses->player;
}

// One of a set of directions that is not empty, at random.
static inline int muncher_pick(unsigned choices, uint8_t random) {
    static const uint8_t sizes[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    for (int skip = random * sizes[choices % sizeof(sizes)] >> CHAR_BIT; skip > 0; skip--)
        choices &= choices - 1;
    return __builtin_ctz(choices);
}

// A candidate at random, and the way back only in a dead end. With none it keeps its heading.
static inline int muncher_wander(unsigned candidates, int heading, uint8_t random) {
    unsigned onward = candidates & ~(1U << (heading ^ 2));
    return candidates ? muncher_pick(onward ? onward : candidates, random) : heading;
}

// The candidate that ends nearest to the target in a straight line, or farthest when fleeing.
// Ties go up, left, down, right.
static inline int muncher_steer(const struct muncher_senses *senses, const uint8_t *memory) {
    struct muncher_cell target = muncher_target(senses, memory);
    int sign = senses->mood == MUNCHER_FLEEING ? -1 : 1;
    int across = sign * (target.col - senses->at.col), down = sign * (target.row - senses->at.row);
    // All steps are equally long, so the largest dot product gives the least squared distance.
    const int gains[] = {across, down, -across, -down};
    int best = senses->heading, best_gain = INT_MIN;
    for (int direction = RIGHT; direction <= UP; direction++)
        if (senses->candidates >> direction & 1 && gains[direction] >= best_gain) {
            best = direction;
            best_gain = gains[direction];
        }
    return best;
}

// Counts repeats, and starts a spell after too many. Turning back is one repeat. Meeting the anchor
// is two, which catches those that may not reverse and so circle a block instead.
static inline void muncher_remember(const struct muncher_senses *senses, int choice, uint8_t random,
                                    uint8_t *memory) {
    uint8_t col = (uint8_t)senses->at.col, row = (uint8_t)senses->at.row;
    bool new_anchor = memory[MUNCHER_CLOCK]++ % MUNCHER_ANCHOR_DECISIONS == 0;
    if (muncher_in_spell(memory)) {
        memory[MUNCHER_RUT]++;
    } else if (new_anchor) {
        memory[MUNCHER_RUT] = 0;
    } else {
        bool circled = col == memory[MUNCHER_ANCHOR_COL] && row == memory[MUNCHER_ANCHOR_ROW];
        memory[MUNCHER_RUT] += 2 * circled + (choice == (senses->heading ^ 2));
        int extra = random % (MUNCHER_LONGEST_SPELL - MUNCHER_SHORTEST_SPELL + 1);
        if (muncher_in_spell(memory))
            memory[MUNCHER_RUT] = (uint8_t)(-MUNCHER_SHORTEST_SPELL - extra);
    }
    if (new_anchor) {
        memory[MUNCHER_ANCHOR_COL] = col;
        memory[MUNCHER_ANCHOR_ROW] = row;
    }
}

// The direction to take. Call it once per junction, with 32 fresh random bits.
static inline int muncher_decide(const struct muncher_senses *senses, uint32_t random,
                                 uint8_t memory[MUNCHER_MEMORY_BYTES]) {
    int cunning = senses->mood == MUNCHER_HOMING ? MUNCHER_HOMING_CUNNING : senses->cunning;
    int percentile = (int)((random >> 16) * 100 >> 16);
    bool steers =
        senses->mood != MUNCHER_RANDOM && !muncher_in_spell(memory) && percentile < cunning;
    int choice = steers ? muncher_steer(senses, memory)
                        : muncher_wander(senses->candidates, senses->heading, (uint8_t)random);
    muncher_remember(senses, choice, (uint8_t)(random >> CHAR_BIT), memory);
    return choice;
}
