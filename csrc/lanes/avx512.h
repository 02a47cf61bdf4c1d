// The primitives of lanes.h for AVX-512 with VBMI: 64 lanes, and masks in mask registers.
#pragma once

#include <immintrin.h>

#include "lanes/lane_set.h"

enum { LANES = 64, SCALED_RUN = 16 };
#define HAVE_LOOKUP_1024 1

typedef uint8_t bytes __attribute__((vector_size(LANES), aligned(LANES)));
typedef __mmask64 mask;

static inline mask bytes_equal(bytes a, bytes b) {
    return _mm512_cmpeq_epu8_mask((__m512i)a, (__m512i)b);
}

static inline mask bytes_at_most(bytes a, bytes b) {
    return _mm512_cmple_epu8_mask((__m512i)a, (__m512i)b);
}

static inline mask bytes_share(bytes a, bytes b) {
    return _mm512_test_epi8_mask((__m512i)a, (__m512i)b);
}

static inline bytes bytes_pick(mask where, bytes a, bytes b) {
    return (bytes)_mm512_mask_mov_epi8((__m512i)b, where, (__m512i)a);
}

static inline bytes bytes_add(mask where, bytes a, bytes b) {
    return bytes_pick(where, a + b, a);
}

static inline bytes bytes_subtract(mask where, bytes a, bytes b) {
    return bytes_pick(where, a - b, a);
}

static inline bytes bytes_min(bytes a, bytes b) {
    return (bytes)_mm512_min_epu8((__m512i)a, (__m512i)b);
}

static inline bytes least_signed(bytes a, bytes b) {
    return (bytes)_mm512_min_epi8((__m512i)a, (__m512i)b);
}

static inline bytes bytes_max(bytes a, bytes b) {
    return (bytes)_mm512_max_epu8((__m512i)a, (__m512i)b);
}

static inline mask mask_from(uint64_t bits, int first) {
    return bits >> first;
}

static inline lane_set lanes_of(mask where) {
    return where;
}

static inline bool any(mask where) {
    return where != 0;
}

static inline bytes lookup(const uint8_t *table, int size, bytes index) {
    if (size == 16) {
        const __m512i entries = _mm512_broadcast_i32x4(_mm_loadu_si128((const void *)table));
        return (bytes)_mm512_shuffle_epi8(entries, (__m512i)index);
    }
    const __m512i entries = size == 32
                                ? _mm512_broadcast_i64x4(_mm256_loadu_si256((const void *)table))
                                : _mm512_loadu_si512(table);
    return (bytes)_mm512_permutexvar_epi8((__m512i)index, entries);
}

// table[high % 32 * 32 + low % 32]: eight look-ups of 128 entries, then a tree of choices.
static inline bytes lookup_1024(const uint8_t *table, bytes high, bytes low) {
    const __m512i index = (__m512i)(high << 5 | (low & 31));
    bytes found[8];
    for (int i = 0; i < 8; i++)
        found[i] = (bytes)_mm512_permutex2var_epi8(_mm512_loadu_si512(table + 128 * i), index,
                                                   _mm512_loadu_si512(table + 128 * i + 64));
    for (int count = 4; count > 0; count /= 2) {
        const mask odd = bytes_share(high, (bytes){0} + (uint8_t)(16 / count));
        for (int i = 0; i < count; i++)
            found[i] = bytes_pick(odd, found[2 * i + 1], found[2 * i]);
    }
    return found[0];
}

static inline bytes zip_low(bytes a, bytes b) {
    return (bytes)_mm512_unpacklo_epi8((__m512i)a, (__m512i)b);
}

static inline bytes zip_high(bytes a, bytes b) {
    return (bytes)_mm512_unpackhi_epi8((__m512i)a, (__m512i)b);
}

static inline bytes load_apart(const uint8_t *from, size_t gap) {
    __m512i v = _mm512_broadcast_i32x4(_mm_loadu_si128((const void *)from));
    v = _mm512_inserti32x4(v, _mm_loadu_si128((const void *)(from + gap)), 1);
    v = _mm512_inserti32x4(v, _mm_loadu_si128((const void *)(from + 2 * gap)), 2);
    return (bytes)_mm512_inserti32x4(v, _mm_loadu_si128((const void *)(from + 3 * gap)), 3);
}

static inline void store_apart(uint8_t *to, size_t gap, bytes v) {
    _mm_storeu_si128((void *)to, _mm512_extracti32x4_epi32((__m512i)v, 0));
    _mm_storeu_si128((void *)(to + gap), _mm512_extracti32x4_epi32((__m512i)v, 1));
    _mm_storeu_si128((void *)(to + 2 * gap), _mm512_extracti32x4_epi32((__m512i)v, 2));
    _mm_storeu_si128((void *)(to + 3 * gap), _mm512_extracti32x4_epi32((__m512i)v, 3));
}

static inline bytes deal_halves(bytes v) {
    return (bytes)_mm512_permutexvar_epi64(_mm512_setr_epi64(0, 4, 1, 5, 2, 6, 3, 7), (__m512i)v);
}

static inline bytes order_quads(bytes v) {
    const __m512i order = _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    return (bytes)_mm512_permutexvar_epi32(order, (__m512i)v);
}

static inline uint32_t least_quad(bytes v) {
    const __m256i half = _mm256_min_epu8(_mm512_castsi512_si256((__m512i)v),
                                         _mm512_extracti64x4_epi64((__m512i)v, 1));
    __m128i rest = _mm_min_epu8(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1));
    rest = _mm_min_epu8(rest, _mm_srli_si128(rest, 8));
    return (uint32_t)_mm_cvtsi128_si32(_mm_min_epu8(rest, _mm_srli_si128(rest, 4)));
}

static inline __m512 scaled(const uint8_t *in, float scale) {
    return _mm512_cvtepi32_ps(_mm512_cvtepi8_epi32(_mm_loadu_si128((const void *)in))) * scale;
}

static inline void store_scaled(float *out, const uint8_t *in, float scale) {
    _mm512_storeu_ps(out, scaled(in, scale));
}

static inline void stream_scaled(float *out, const uint8_t *in, float scale) {
    _mm512_stream_ps(out, scaled(in, scale));
}
