// The primitives of lanes.h for AVX2: 32 lanes.
#pragma once

#include <immintrin.h>

enum { LANES = 32, SCALED_RUN = 8 };
#define HAVE_LOOKUP_1024 0

#include "lanes/vector_masks.h"

static inline bytes bytes_min(bytes a, bytes b) {
    return (bytes)_mm256_min_epu8((__m256i)a, (__m256i)b);
}

static inline bytes least_signed(bytes a, bytes b) {
    return (bytes)_mm256_min_epi8((__m256i)a, (__m256i)b);
}

static inline bytes bytes_max(bytes a, bytes b) {
    return (bytes)_mm256_max_epu8((__m256i)a, (__m256i)b);
}

// gcc would negate a comparison with a second one. It folds the negation of an opaque mask into the
// next operation.
static inline mask bytes_equal(bytes a, bytes b) {
    mask equal = (mask)(a == b);
    __asm__("" : "+x"(equal));
    return equal;
}

static inline mask bytes_at_most(bytes a, bytes b) {
    return bytes_equal(bytes_min(a, b), a);
}

static inline mask bytes_share(bytes a, bytes b) {
    return ~bytes_equal(a & b, (bytes){0});
}

static inline bytes blend(mask where, bytes a, bytes b) {
    // With the intrinsic, gcc would first compare the mask with 0.
    bytes picked;
    __asm__("vpblendvb %3, %2, %1, %0" : "=x"(picked) : "x"(b), "xm"(a), "x"(where));
    return picked;
}

static inline lane_set lanes_of(mask where) {
    return (uint32_t)_mm256_movemask_epi8((__m256i)where);
}

static inline mask mask_from(uint64_t bits, int first) {
    const __m256i own_byte = _mm256_setr_epi64x(0, EACH_BYTE, 2 * EACH_BYTE, 3 * EACH_BYTE);
    const bytes spread = (bytes)_mm256_shuffle_epi8(
        _mm256_set1_epi64x((long long)bits), (__m256i)((bytes)own_byte + (uint8_t)(first / 8)));
    return bytes_share(spread, (bytes)_mm256_set1_epi64x((long long)RISING_BITS));
}

static inline bool any(mask where) {
    return lanes_of(where) != 0;
}

static inline bytes lookup(const uint8_t *table, int size, bytes index) {
    bytes found = {0};
    for (int first = 0; first < size; first += 16) {
        // With the intrinsic, gcc would load a constant table and then shuffle it into both halves.
        __m256i part;
        __asm__("vbroadcasti128 %1, %0" : "=x"(part) : "m"(*(const uint8_t(*)[16])(table + first)));
        const bytes entry = (bytes)_mm256_shuffle_epi8(part, (__m256i)index);
        // The shift puts bit 4 of the index where the blend looks for its mask.
        const mask later = size == 32 ? (mask)_mm256_slli_epi16((__m256i)index, 3)
                                      : (mask)index > (int8_t)(first - 1);
        found = first ? bytes_pick(later, entry, found) : entry;
    }
    return found;
}

static inline bytes zip_low(bytes a, bytes b) {
    return (bytes)_mm256_unpacklo_epi8((__m256i)a, (__m256i)b);
}

static inline bytes zip_high(bytes a, bytes b) {
    return (bytes)_mm256_unpackhi_epi8((__m256i)a, (__m256i)b);
}

static inline bytes load_apart(const uint8_t *from, size_t gap) {
    return (bytes)_mm256_loadu2_m128i((const void *)(from + gap), (const void *)from);
}

static inline void store_apart(uint8_t *to, size_t gap, bytes v) {
    _mm256_storeu2_m128i((void *)(to + gap), (void *)to, (__m256i)v);
}

static inline bytes deal_halves(bytes v) {
    return (bytes)_mm256_permute4x64_epi64((__m256i)v, _MM_SHUFFLE(3, 1, 2, 0));
}

static inline bytes order_quads(bytes v) {
    return (bytes)_mm256_permutevar8x32_epi32((__m256i)v,
                                              _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

static inline uint32_t least_quad(bytes v) {
    __m128i rest =
        _mm_min_epu8(_mm256_castsi256_si128((__m256i)v), _mm256_extracti128_si256((__m256i)v, 1));
    rest = _mm_min_epu8(rest, _mm_srli_si128(rest, 8));
    return (uint32_t)_mm_cvtsi128_si32(_mm_min_epu8(rest, _mm_srli_si128(rest, 4)));
}

static inline __m256 scaled(const uint8_t *in, float scale) {
    return _mm256_cvtepi32_ps(_mm256_cvtepi8_epi32(_mm_loadl_epi64((const void *)in))) * scale;
}

static inline void store_scaled(float *out, const uint8_t *in, float scale) {
    _mm256_storeu_ps(out, scaled(in, scale));
}

static inline void stream_scaled(float *out, const uint8_t *in, float scale) {
    _mm256_stream_ps(out, scaled(in, scale));
}
