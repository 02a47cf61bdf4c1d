// What instruction sets without mask registers share. There a mask is a vector of 0 and -1. The
// including file defines LANES before it, and `blend` after it.
#pragma once

#include "lanes/lane_set.h"

typedef uint8_t bytes __attribute__((vector_size(LANES), aligned(LANES)));
typedef int8_t mask __attribute__((vector_size(LANES), aligned(LANES)));

#define EACH_BYTE 0x0101010101010101LL
#define RISING_BITS 0x8040201008040201ULL // Byte i holds bit i.

// Whether the compiler knows that every lane holds this value.
#define IS_CONSTANT(vector, value)                                                                 \
    (__builtin_constant_p(vector) && (vector)[0] == (value) && (vector)[LANES - 1] == (value))

static inline bytes blend(mask where, bytes a, bytes b);

static inline bytes bytes_pick(mask where, bytes a, bytes b) {
    if (IS_CONSTANT(a, 0))
        return b & ~(bytes)where;
    if (IS_CONSTANT(b, 0))
        return a & (bytes)where;
    return IS_CONSTANT(b, 255) ? a | ~(bytes)where : blend(where, a, b);
}

// A mask is -1 where it picks, so counting needs nothing else.
static inline bytes bytes_add(mask where, bytes a, bytes b) {
    return IS_CONSTANT(b, 1) ? a - (bytes)where : a + (b & (bytes)where);
}

static inline bytes bytes_subtract(mask where, bytes a, bytes b) {
    return IS_CONSTANT(b, 1) ? a + (bytes)where : a - (b & (bytes)where);
}
