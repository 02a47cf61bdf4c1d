// The constants are those of Matsumoto and Nishimura's algorithm (1998), and of its 2002 seeding.
#include "arcade/maze/twister.h"

enum { MIDDLE_WORD = 397 };

static uint32_t scramble(uint32_t word, uint32_t factor) {
    return (word ^ word >> 30) * factor;
}

// Seeding passes over the words from 1 on, and carries the last one round to the first.
static int next_to_seed(uint32_t words[TWISTER_WORDS], int i) {
    if (i + 1 < TWISTER_WORDS)
        return i + 1;
    words[0] = words[i];
    return 1;
}

void twister_seed(struct twister *twister, const uint32_t *seed, size_t seed_words) {
    uint32_t *words = twister->words;
    words[0] = 19650218;
    for (int i = 1; i < TWISTER_WORDS; i++)
        words[i] = scramble(words[i - 1], 1812433253) + i;

    int i = 1;
    for (size_t round = 0, j = 0; round < TWISTER_WORDS || round < seed_words; round++) {
        words[i] = (words[i] ^ scramble(words[i - 1], 1664525)) + seed[j] + (uint32_t)j;
        i = next_to_seed(words, i);
        j = j + 1 < seed_words ? j + 1 : 0;
    }
    for (int round = 1; round < TWISTER_WORDS; round++) {
        words[i] = (words[i] ^ scramble(words[i - 1], 1566083941)) - i;
        i = next_to_seed(words, i);
    }
    words[0] = 0x80000000;
    twister->next = 0;
}

static uint32_t next_word(struct twister *twister) {
    uint32_t *words = twister->words;
    const int i = twister->next;
    twister->next = (i + 1) % TWISTER_WORDS;
    const uint32_t joined = (words[i] & 0x80000000) | (words[twister->next] & 0x7FFFFFFF);
    words[i] = words[(i + MIDDLE_WORD) % TWISTER_WORDS] ^ joined >> 1 ^ (joined & 1) * 0x9908B0DF;

    uint32_t word = words[i];
    word ^= word >> 11;
    word ^= word << 7 & 0x9D2C5680;
    word ^= word << 15 & 0xEFC60000;
    return word ^ word >> 18;
}

double twister_fraction(struct twister *twister) {
    const uint64_t high_27_bits = next_word(twister) >> 5, low_26_bits = next_word(twister) >> 6;
    return (double)(high_27_bits << 26 | low_26_bits) * 0x1p-53;
}

// An insertion sort by random keys.
void twister_shuffle(struct twister *twister, int count, int order[]) {
    double keys[TWISTER_MAX_SHUFFLED];
    for (int item = 0; item < count; item++) {
        keys[item] = twister_fraction(twister);
        int place = item;
        for (; place > 0 && keys[order[place - 1]] > keys[item]; place--)
            order[place] = order[place - 1];
        order[place] = item;
    }
}
