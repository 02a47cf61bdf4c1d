// The lane vocabulary: one byte of each of LANES games, and the operations on it.
//
// `bytes` is a compiler vector, so + - & | ^ << >> work as on a uint8_t. A `mask` picks
// lanes, and combines with & | ~. The macros here take a vector or a byte for any value.
//
// A file in csrc/dispatch includes one of avx512.h, avx2.h, neon.h and portable.h first. Each
// defines LANES, the two types, and these:
//
//   bytes_equal, bytes_at_most, bytes_share   compare, unsigned; "share" is any bit in common
//   bytes_pick, bytes_min, bytes_max          choose per lane
//   least_signed(a, b)                        as bytes_min, for signed bytes
//   bytes_add, bytes_subtract                 in the lanes of a mask
//   mask_from(bits, first)                    from LANES of 64 bits; `first` is a multiple of LANES
//   lanes_of(mask)                            the lane_set that it picks
//   any(mask)                                 whether it picks a lane
//   lookup(table, size, index)                for 16, 32 or 64 entries and an index below that
//   zip_low, zip_high                         interleave, within each 16 bytes
//   load_apart(from, gap)                     each 16 bytes from `gap` bytes after the last
//   store_apart(to, gap, v)                   the inverse
//   deal_halves(v)                            each 16 bytes get 8 of the low half, 8 of the high
//   order_quads(v)                            the first 4 bytes of each 16, then the second 4, ...
//   load_quads(from, to)                      instead, with HAVE_LOAD_QUADS: see transpose.h
//   least_quad(v)                             byte i is the least of v[i], v[i + 4], ...
//   pairwise_least(a, b)                      instead, with HAVE_PAIRWISE_LEAST: of neighbours
//   store_scaled(out, in, scale)              SCALED_RUN signed bytes, 8 or 16, to floats
//   stream_scaled(out, in, scale)             the same, aligned, and past the caches if it can be
//   lookup_1024(table, high, low)             only where HAVE_LOOKUP_1024 is 1
#pragma once

#include <string.h>

#include "lanes/constants.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "lanes and records are little-endian");

#ifndef HAVE_BYTE_SHIFTS
#define HAVE_BYTE_SHIFTS 0
#endif

#define NO_LANES ((mask){0})

static inline bytes same_bytes(bytes value) {
    return value;
}

// Compilers build wide constants slowly; see constants.h.
static inline bytes byte_in_every_lane(uint8_t value) {
    return LANES == 16 || (__builtin_constant_p(value) && (value == 0 || value == 255))
               ? (bytes){0} + value
               : *(const bytes *)&constant_vectors[value];
}

#define splat(value) _Generic((value), bytes : same_bytes, default : byte_in_every_lane)(value)

#define eq(a, b) bytes_equal(splat(a), splat(b))
#define ne(a, b) (~eq(a, b))
#define le(a, b) bytes_at_most(splat(a), splat(b))
#define ge(a, b) le(b, a)
#define lt(a, b) (~le(b, a))
#define has(a, bits) bytes_share(splat(a), splat(bits))
#define nonzero(a) has(a, a)

#define pick(where, a, b) bytes_pick(where, splat(a), splat(b))
#define least(a, b) bytes_min(splat(a), splat(b))
#define most(a, b) bytes_max(splat(a), splat(b))

// Without mask registers, adding a constant 1 needs no vector of ones.
static inline bytes amount_in_every_lane(uint8_t amount) {
    return __builtin_constant_p(amount) && amount == 1 && LANES < 64 ? (bytes){0} + 1
                                                                     : splat(amount);
}

#define AMOUNT(amount)                                                                             \
    _Generic((amount), bytes : same_bytes, default : amount_in_every_lane)(amount)

// Assigns to `field` in the lanes of `where`.
#define set(field, where, value) ((field) = pick(where, value, field))
#define add(field, where, amount) ((field) = bytes_add(where, field, AMOUNT(amount)))
#define subtract(field, where, amount) ((field) = bytes_subtract(where, field, AMOUNT(amount)))

// One lane of a vector in memory. With plain [lane], clang would load and store the whole vector.
#define at(vector, lane) (((uint8_t *)&(vector))[lane])

#define look_up(table, index) lookup((const uint8_t *)(table), sizeof(table), index)

// Shifts by a constant. They are faster than the operators, which have no instruction on x86.
typedef uint16_t byte_pairs __attribute__((vector_size(LANES)));

static inline bytes shift_left(bytes value, int bits) {
    return HAVE_BYTE_SHIFTS ? value << bits
                            : (bytes)((byte_pairs)value << bits) & splat((uint8_t)(255 << bits));
}

static inline bytes shift_right(bytes value, int bits) {
    return HAVE_BYTE_SHIFTS ? value >> bits
                            : (bytes)((byte_pairs)value >> bits) & splat((uint8_t)(255 >> bits));
}

static inline mask mask_of(lane_set lanes) {
    return mask_from(lanes, 0);
}

static inline bytes load_bytes(const void *from) {
    bytes loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

static inline void store_bytes(void *to, bytes value) {
    memcpy(to, &value, sizeof value);
}

// Joins low and high bytes into 16-bit numbers, in the order of the lanes.
static inline void store_pairs(uint16_t *to, bytes low, bytes high) {
    low = deal_halves(low);
    high = deal_halves(high);
    store_bytes(to, zip_low(low, high));
    store_bytes(to + LANES / 2, zip_high(low, high));
}

// For bytes that hold signed numbers.
static inline mask is_negative(bytes value) {
    return has(value, 0x80);
}

static inline bytes magnitude(bytes value) {
    return least(value, -value);
}

// -1, 0 or 1.
static inline bytes sign(bytes value) {
    return pick(is_negative(value), 255, least(value, 1));
}

// The least byte of each of four vectors, packed from the low end.
static inline uint32_t least_of_each(const bytes v[4]) {
#ifdef HAVE_PAIRWISE_LEAST
    const bytes quads = pairwise_least(pairwise_least(v[0], v[1]), pairwise_least(v[2], v[3]));
    const bytes pairs = pairwise_least(quads, quads), singles = pairwise_least(pairs, pairs);
    uint32_t packed;
    memcpy(&packed, &singles, sizeof packed);
    return packed;
#else
    const bytes even = least(zip_low(v[0], v[2]), zip_high(v[0], v[2]));
    const bytes odd = least(zip_low(v[1], v[3]), zip_high(v[1], v[3]));
    return least_quad(least(zip_low(even, odd), zip_high(even, odd)));
#endif
}
