// The primitives of lanes.h for 64-bit Arm: 16 lanes.
#pragma once

#include <arm_neon.h>

enum { LANES = 16, SCALED_RUN = 16 };
#define HAVE_LOOKUP_1024 0
#define HAVE_BYTE_SHIFTS 1
#define HAVE_LOAD_QUADS 1
#define HAVE_PAIRWISE_LEAST 1

#include "lanes/vector_masks.h"

static inline mask bytes_equal(bytes a, bytes b) {
    return (mask)vceqq_u8(a, b);
}

static inline mask bytes_at_most(bytes a, bytes b) {
    return (mask)vcleq_u8(a, b);
}

// gcc would split the intrinsic in two to negate it. It folds the negation of an opaque mask into
// the next operation.
static inline mask bytes_share(bytes a, bytes b) {
    mask shared;
    __asm__("cmtst %0.16b, %1.16b, %2.16b" : "=w"(shared) : "w"(a), "w"(b));
    return shared;
}

static inline bytes blend(mask where, bytes a, bytes b) {
    return vbslq_u8((uint8x16_t)where, a, b);
}

static inline bytes bytes_min(bytes a, bytes b) {
    return vminq_u8(a, b);
}

static inline bytes least_signed(bytes a, bytes b) {
    return (bytes)vminq_s8((int8x16_t)a, (int8x16_t)b);
}

static inline bytes bytes_max(bytes a, bytes b) {
    return vmaxq_u8(a, b);
}

static inline uint8x16_t rising_bits(void) {
    return (uint8x16_t)vdupq_n_u64(RISING_BITS);
}

static inline lane_set lanes_of(mask where) {
    uint8x16_t bits = (uint8x16_t)where & rising_bits();
    for (int round = 0; round < 3; round++)
        bits = vpaddq_u8(bits, bits);
    return vgetq_lane_u16((uint16x8_t)bits, 0);
}

static inline mask mask_from(uint64_t bits, int first) {
    const uint8x16_t own_byte = (uint8x16_t)(uint64x2_t){0, EACH_BYTE} + (uint8_t)(first / 8);
    return bytes_share(vqtbl1q_u8((uint8x16_t)vdupq_n_u64(bits), own_byte), rising_bits());
}

static inline bool any(mask where) {
    const uint32x4_t quads = (uint32x4_t)where;
    return vgetq_lane_u64((uint64x2_t)vpmaxq_u32(quads, quads), 0) != 0;
}

static inline bytes lookup(const uint8_t *table, int size, bytes index) {
    return size == 16   ? vqtbl1q_u8(vld1q_u8(table), index)
           : size == 32 ? vqtbl2q_u8(vld1q_u8_x2(table), index)
                        : vqtbl4q_u8(vld1q_u8_x4(table), index);
}

static inline bytes zip_low(bytes a, bytes b) {
    return vzip1q_u8(a, b);
}

static inline bytes zip_high(bytes a, bytes b) {
    return vzip2q_u8(a, b);
}

static inline bytes deal_halves(bytes v) {
    return v;
}

static inline void load_quads(const void *from, bytes to[4]) {
    const uint8x16x4_t planes = vld4q_u8(from);
    // With a loop, gcc would pass them through memory.
    to[0] = planes.val[0];
    to[1] = planes.val[1];
    to[2] = planes.val[2];
    to[3] = planes.val[3];
}

static inline bytes pairwise_least(bytes a, bytes b) {
    return vpminq_u8(a, b);
}

// Each byte goes to the top of a word in one step, and the scale takes back that factor exactly.
static inline void store_scaled(float *out, const uint8_t *in, float scale) {
    const uint8x16_t run = vld1q_u8(in);
#pragma GCC unroll 4
    for (uint32_t i = 0; i < SCALED_RUN; i += 4) {
        const uint32x4_t to_top = ((uint32x4_t){0, 1, 2, 3} + i) << 24 | 0xFFFFFF;
        const int32x4_t wide = (int32x4_t)vqtbl1q_u8(run, (uint8x16_t)to_top);
        vst1q_f32(out + i, vcvtq_f32_s32(wide) * (scale * 0x1p-24F));
    }
}

#define stream_scaled store_scaled
#define load_apart(from, gap) load_bytes(from)
#define store_apart(to, gap, v) store_bytes(to, v)
