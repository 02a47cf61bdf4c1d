// Types and comparisons for instruction sets without mask registers, where a mask is a vector of
// 0 and -1. The including file defines LANES.
#pragma once

#include "lanes/lane_set.h"

typedef uint8_t bytes __attribute__((vector_size(LANES), aligned(LANES)));
typedef int8_t mask __attribute__((vector_size(LANES), aligned(LANES)));

#define EACH_BYTE 0x0101010101010101LL
#define RISING_BITS 0x8040201008040201ULL // Byte i holds bit i.

static inline mask bytes_equal(bytes a, bytes b) {
    return (mask)(a == b);
}

static inline mask bytes_at_most(bytes a, bytes b) {
    return (mask)(a <= b);
}

static inline mask bytes_share(bytes a, bytes b) {
    return (mask)((a & b) != 0);
}
