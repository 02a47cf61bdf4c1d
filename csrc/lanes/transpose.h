// Between planes (one field of every game) and rows (every field of one game), 16 fields at a time.
#pragma once

#include "lanes/lanes.h"

enum { BUNDLE = 16 };

struct bundle {
    bytes rows[BUNDLE];
};

// The 16 bytes of a lane's row.
static inline uint8_t *bundle_row(struct bundle *bundle, lane_set lane) {
    return (uint8_t *)&bundle->rows[lane % BUNDLE] + lane / BUNDLE * BUNDLE;
}

// A perfect shuffle of the 16 bytes at the same place in each of `count` vectors. It rotates the
// bits of a byte's index, vector number above position, one place to the left.
__attribute__((always_inline)) static inline void shuffle_rounds(const void *from, bytes *to,
                                                                 int count, int rounds) {
    bytes v[BUNDLE], zipped[BUNDLE];
#pragma GCC unroll 16
    for (int i = 0; i < count; i++)
        v[i] = load_bytes((const uint8_t *)from + i * LANES);
#pragma GCC unroll 4
    for (int round = 0; round < rounds; round++) {
#pragma GCC unroll 8
        for (int i = 0; i < count / 2; i++) {
            zipped[2 * i] = zip_low(v[i], v[i + count / 2]);
            zipped[2 * i + 1] = zip_high(v[i], v[i + count / 2]);
        }
#pragma GCC unroll 16
        for (int i = 0; i < count; i++)
            v[i] = zipped[i];
    }
#pragma GCC unroll 16
    for (int i = 0; i < count; i++)
        to[i] = v[i];
}

// Transposes each 16 x 16 square. It is its own inverse.
static inline void transpose(const void *from, bytes to[BUNDLE]) {
    shuffle_rounds(from, to, BUNDLE, 4);
}

// From an array with four bytes for each lane, to a plane for each of the four.
#ifndef HAVE_LOAD_QUADS
static inline void load_quads(const void *from, bytes to[4]) {
    shuffle_rounds(from, to, 4, 4);
    for (int i = 0; i < 4; i++)
        to[i] = order_quads(to[i]);
}
#endif

// Assigns to a number of four bytes from an array by lane, which is read only in `lanes`.
static inline void words_to_planes(bytes number[4], lane_set lanes, const uint32_t *words) {
    if (lanes != first_lanes(LANES)) {
        FOR_EACH_LANE (lane, lanes)
            for (int i = 0; i < 4; i++)
                at(number[i], lane) = (uint8_t)(words[lane] >> 8 * i);
        return;
    }
    load_quads(words, number);
}

// Writes each lane's signed bytes as a row of scaled floats. `count` is a multiple of 16, and the
// planes are used up.
//
// `uncached` saves reading the memory that the rows replace, so it pays for arrays that would not
// stay in the caches anyway. Other threads then see the rows only after a full fence.
static inline void planes_to_floats(bytes *planes, int count, float scale, lane_set lanes,
                                    uint8_t *rows, size_t stride, bool uncached) {
    if ((int)LANES == BUNDLE && lanes == first_lanes(LANES)) {
        // Each vector of a transposed bundle is then a lane's run, which need not pass through
        // memory.
#pragma GCC unroll 4
        for (int first = 0; first < count; first += BUNDLE) {
            bytes runs[BUNDLE];
            transpose(planes + first, runs);
#pragma GCC unroll 16
            for (int lane = 0; lane < BUNDLE; lane++)
                store_scaled((float *)(rows + lane * stride) + first, (const uint8_t *)&runs[lane],
                             scale);
        }
        return;
    }
    for (int first = 0; first < count; first += SCALED_RUN)
        shuffle_rounds(planes + first, planes + first, SCALED_RUN, __builtin_ctz(SCALED_RUN));
        // Now a lane's bytes lie in runs, in the same 16 bytes of a vector as before.
#define RUN_1(lane)                                                                                \
    (((lane) % BUNDLE * SCALED_RUN / BUNDLE) * LANES + (lane) / BUNDLE * BUNDLE +                  \
     (lane)*SCALED_RUN % BUNDLE)
#define RUN_4(n) RUN_1(n), RUN_1((n) + 1), RUN_1((n) + 2), RUN_1((n) + 3)
#define RUN_16(n) RUN_4(n), RUN_4((n) + 4), RUN_4((n) + 8), RUN_4((n) + 12)
    static const uint16_t first_run[MAX_LANES] = {RUN_16(0), RUN_16(16), RUN_16(32), RUN_16(48)};
    const bool streams = uncached && ((uintptr_t)rows | stride) % MAX_LANES == 0;
    FOR_EACH_LANE (lane, lanes) {
        const uint8_t *runs = (const uint8_t *)planes + first_run[lane];
        float *row = (float *)(rows + lane * stride);
        if (streams) {
#pragma GCC unroll 8
            for (int first = 0; first < count; first += SCALED_RUN)
                stream_scaled(row + first, runs + first * LANES, scale);
        } else {
#pragma GCC unroll 8
            for (int first = 0; first < count; first += SCALED_RUN)
                store_scaled(row + first, runs + first * LANES, scale);
        }
    }
}

// For a single lane, which is quicker to copy byte by byte.
static inline bool is_one_lane(lane_set lanes) {
    return lanes && !(lanes & (lanes - 1));
}

static inline void copy_column(uint8_t *restrict to, size_t to_step, const uint8_t *restrict from,
                               size_t from_step, int count) {
#pragma GCC unroll 8
    for (int i = 0; i < count; i++)
        to[i * to_step] = from[i * from_step];
}

// These two copy 16 bytes of each lane's row into a bundle, and out of it.

static inline void read_rows(struct bundle *bundle, lane_set lanes, const uint8_t *rows,
                             size_t stride) {
    if (lanes != first_lanes(LANES)) {
        FOR_EACH_LANE (lane, lanes)
            memcpy(bundle_row(bundle, lane), rows + lane * stride, BUNDLE);
        return;
    }
    // Reading a vector whose parts were stored one by one would stall.
#pragma GCC unroll 16
    for (int i = 0; i < BUNDLE; i++, rows += stride) {
        bundle->rows[i] = load_apart(rows, BUNDLE * stride);
        __asm__("" : "+r"(rows)); // Or gcc would keep a pointer to each row.
    }
}

static inline void write_rows(struct bundle *bundle, lane_set lanes, uint8_t *rows, size_t stride) {
    if (lanes != first_lanes(LANES)) {
        FOR_EACH_LANE (lane, lanes)
            memcpy(rows + lane * stride, bundle_row(bundle, lane), BUNDLE);
        return;
    }
#pragma GCC unroll 16
    for (int i = 0; i < BUNDLE; i++, rows += stride) {
        store_apart(rows, BUNDLE * stride, bundle->rows[i]);
        __asm__("" : "+r"(rows));
    }
}

// Both take `count` planes, at least 16. The last bundle overlaps its neighbour where it must.

static inline void planes_to_rows(const void *planes, int count, lane_set lanes, uint8_t *rows,
                                  size_t stride) {
    if (is_one_lane(lanes)) {
        const int lane = __builtin_ctzll(lanes);
        copy_column(rows + lane * stride, 1, (const uint8_t *)planes + lane, LANES, count);
        return;
    }
    for (int next = 0; next < count; next += BUNDLE) {
        const int first = next + BUNDLE > count ? count - BUNDLE : next;
        struct bundle bundle;
        transpose((const uint8_t *)planes + first * LANES, bundle.rows);
        write_rows(&bundle, lanes, rows + first, stride);
    }
}

static inline void rows_to_planes(void *planes, int count, lane_set lanes, const uint8_t *rows,
                                  size_t stride) {
    if (is_one_lane(lanes)) {
        const int lane = __builtin_ctzll(lanes);
        copy_column((uint8_t *)planes + lane, LANES, rows + lane * stride, 1, count);
        return;
    }
    for (int next = 0; next < count; next += BUNDLE) {
        const int first = next + BUNDLE > count ? count - BUNDLE : next;
        bytes *target = (bytes *)planes + first;
        struct bundle bundle;
        if (lanes != first_lanes(LANES))
            transpose(target, bundle.rows); // The other lanes' rows stay as they are.
        read_rows(&bundle, lanes, rows + first, stride);
        transpose(bundle.rows, target);
    }
}
