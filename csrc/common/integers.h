// Small arithmetic that both games share.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Stored numbers are little-endian, of up to four bytes.
static inline uint32_t read_little_endian(const uint8_t *bytes, size_t count) {
    uint32_t number = 0;
    for (size_t i = 0; i < count; i++)
        number |= (uint32_t)bytes[i] << (8 * i);
    return number;
}

static inline void write_little_endian(uint8_t *bytes, size_t count, uint32_t number) {
    for (size_t i = 0; i < count; i++)
        bytes[i] = (uint8_t)(number >> (8 * i));
}

// The value of a record's field of several bytes.
#define NUMBER(field) read_little_endian(field, sizeof(field))

static inline int clamp(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}
