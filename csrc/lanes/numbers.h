// Numbers wider than a byte, as little-endian arrays of `bytes`. Keeping everything in byte lanes
// means that one mask fits every field, and that a game is a plain transpose away from its record.
#pragma once

#include "lanes/lanes.h"

// Passes an array to the functions below.
#define DIGITS(number) (number), (int)(sizeof(number) / sizeof(bytes))

static inline void number_set(bytes *number, int digits, mask where, uint32_t value) {
    for (int i = 0; i < digits; i++)
        set(number[i], where, (uint8_t)(value >> 8 * i));
}

static inline void number_copy(bytes *number, int digits, mask where, const bytes *from) {
    for (int i = 0; i < digits; i++)
        set(number[i], where, from[i]);
}

static inline void number_set_lane(bytes *number, int digits, lane_set lane, uint64_t value) {
    for (int i = 0; i < digits; i++)
        at(number[i], lane) = (uint8_t)(value >> 8 * i);
}

static inline uint64_t number_at_lane(const bytes *number, int digits, lane_set lane) {
    uint64_t value = 0;
    for (int i = 0; i < digits; i++)
        value |= (uint64_t)at(number[i], lane) << 8 * i;
    return value;
}

static inline mask number_nonzero(const bytes *number, int digits) {
    bytes bits = {0};
    for (int i = 0; i < digits; i++)
        bits |= number[i];
    return nonzero(bits);
}

static inline mask number_equals(const bytes *number, int digits, const bytes *other) {
    bytes differences = {0};
    for (int i = 0; i < digits; i++)
        differences |= number[i] ^ other[i];
    return eq(differences, 0);
}

static inline mask number_at_least(const bytes *number, int digits, const bytes *other) {
    mask result = ge(number[0], other[0]);
    for (int i = 1; i < digits; i++)
        result = ge(number[i], other[i]) & (ne(number[i], other[i]) | result);
    return result;
}

static inline mask number_exceeds(const bytes *number, int digits, uint32_t value) {
    mask result = NO_LANES;
    for (int i = 0; i < digits; i++) {
        const uint8_t digit = (uint8_t)(value >> 8 * i);
        result = lt(digit, number[i]) | (eq(digit, number[i]) & result);
    }
    return result;
}

static inline void number_increment(bytes *number, int digits, mask where) {
    for (int i = 0; i < digits; i++) {
        add(number[i], where, 1);
        where &= eq(number[i], 0);
    }
}

static inline void number_decrement(bytes *number, int digits, mask where) {
    for (int i = 0; i < digits; i++) {
        subtract(number[i], where, 1);
        where &= eq(number[i], 255);
    }
}

// Adds a byte that is 0 in the lanes to be left alone.
static inline void number_add(bytes *number, int digits, bytes amount) {
    number[0] += amount;
    number_increment(number + 1, digits - 1, lt(number[0], amount));
}

// A digit of a number that is shifted left by 1 to 7 bits. NEON shifts and adds in one instruction.
static inline bytes shifted_digit(bytes digit, bytes digit_below, int bits) {
    return shift_left(digit, bits) + shift_right(digit_below, 8 - bits);
}

// Marsaglia's 32-bit generator: r ^= r << 13; r ^= r >> 17; r ^= r << 5.
static inline void number_xorshift(bytes random[4], mask where) {
    bytes r[4] = {random[0], random[1], random[2], random[3]};
    r[3] ^= shifted_digit(r[2], r[1], 5);
    r[2] ^= shifted_digit(r[1], r[0], 5);
    r[1] ^= shift_left(r[0], 5);
    r[0] ^= shifted_digit(r[3], r[2], 7);
    r[1] ^= shift_right(r[3], 1);
    for (int i = 3; i > 0; i--)
        r[i] ^= shifted_digit(r[i], r[i - 1], 5);
    r[0] ^= shift_left(r[0], 5);
    number_copy(random, 4, where, r);
}
