// The primitives of lanes.h for any processor: 16 lanes in the compiler's generic vectors, which
// become SSE2 on x86. Only the table look-up has no generic spelling.
#pragma once

#include <string.h>

enum { LANES = 16, SCALED_RUN = 16 };
#define HAVE_LOOKUP_1024 0

#include "lanes/vector_masks.h"

typedef uint64_t halves __attribute__((vector_size(LANES)));

static inline mask bytes_equal(bytes a, bytes b) {
    return (mask)(a == b);
}

static inline mask bytes_at_most(bytes a, bytes b) {
    return (mask)(a <= b);
}

static inline mask bytes_share(bytes a, bytes b) {
    return (mask)((a & b) != 0);
}

static inline bytes blend(mask where, bytes a, bytes b) {
    return (a & (bytes)where) | (b & ~(bytes)where);
}

static inline bytes bytes_min(bytes a, bytes b) {
    return blend(bytes_at_most(a, b), a, b);
}

static inline bytes least_signed(bytes a, bytes b) {
    return blend((mask)((mask)a < (mask)b), a, b);
}

static inline bytes bytes_max(bytes a, bytes b) {
    return blend(bytes_at_most(a, b), b, a);
}

static inline lane_set lanes_of(mask where) {
    // The multiplication sums a half's bytes into its top byte.
    const halves bits = (halves)where & RISING_BITS;
    return bits[0] * EACH_BYTE >> 56 | bits[1] * EACH_BYTE >> 56 << 8;
}

static inline mask mask_from(uint64_t bits, int first) {
    const halves spread = {(bits >> first & 255) * EACH_BYTE,
                           (bits >> first >> 8 & 255) * EACH_BYTE};
    return (mask)((bytes)(spread & RISING_BITS) != 0);
}

static inline bool any(mask where) {
    return (((halves)where)[0] | ((halves)where)[1]) != 0;
}

static inline bytes lookup(const uint8_t *table, int size, bytes index) {
    // In whole halves: a vector read from sixteen separate bytes would stall.
    const halves indices = (halves)(index & (uint8_t)(size - 1));
    uint64_t low = 0, high = 0;
#pragma GCC unroll 8
    for (int shift = 0; shift < 64; shift += 8) {
        low |= (uint64_t)table[indices[0] >> shift & 255] << shift;
        high |= (uint64_t)table[indices[1] >> shift & 255] << shift;
    }
    return (bytes)(halves){low, high};
}

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (bytes){__VA_ARGS__})
#endif

static inline bytes zip_low(bytes a, bytes b) {
    return SHUFFLE(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

static inline bytes zip_high(bytes a, bytes b) {
    return SHUFFLE(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

static inline bytes deal_halves(bytes v) {
    return v;
}

static inline bytes order_quads(bytes v) {
    return v;
}

static inline uint32_t least_quad(bytes v) {
    v = bytes_min(v, (bytes)(halves){((halves)v)[1], 0});
    return (uint32_t)((halves)bytes_min(v, (bytes)((halves)v >> 32)))[0];
}

static inline void store_scaled(float *restrict out, const uint8_t *restrict in, float scale) {
    for (int i = 0; i < SCALED_RUN; i++)
        out[i] = (float)(int8_t)in[i] * scale;
}

#define stream_scaled store_scaled
#define load_apart(from, gap) load_bytes(from)
#define store_apart(to, gap, v) store_bytes(to, v)
