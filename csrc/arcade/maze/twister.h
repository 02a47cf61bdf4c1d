// The Mersenne Twister, MT19937, seeded and read as by Python's `random.Random(seed).random()`.
// The generator's mazes are defined by this sequence, so it must never change.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { TWISTER_WORDS = 624 };

struct twister {
    uint32_t words[TWISTER_WORDS];
    int next;
};

// The seed has one or more words, the lowest first, and no more than its value needs.
void twister_seed(struct twister *twister, const uint32_t *seed, size_t seed_words);

// From 0 up to, but not including, 1.
double twister_fraction(struct twister *twister);

// From 0 to count - 1.
static inline int twister_below(struct twister *twister, int count) {
    return (int)(twister_fraction(twister) * count);
}

// Puts 0 to count - 1 in a random order.
enum { TWISTER_MAX_SHUFFLED = 64 };
void twister_shuffle(struct twister *twister, int count, int order[]);
