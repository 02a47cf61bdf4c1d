// Munchkin's random numbers: a counter, scrambled. Every state is a good one, zero included.
#pragma once

#include <stdint.h>

static inline uint32_t random_next(uint32_t *state) {
    uint32_t bits = *state += 0x9E3779B9U; // The golden ratio, and then MurmurHash3's finaliser.
    bits = (bits ^ bits >> 16) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
    return bits ^ bits >> 16;
}

// Scales random bits to 0..limit - 1.
static inline int random_below(uint32_t bits, int limit) {
    return (int)((uint64_t)bits * (uint32_t)limit >> 32);
}
