// Runs the 64-lane build on a processor that has only AVX2. `make test-avx512` puts this header
// before the files that concern AVX-512, and SIMDe then stands in for the intrinsics.
#pragma once

#include <immintrin.h>
#include <simde/x86/avx512.h>

#define AVX512_FEATURES AVX2_FEATURES
#define __builtin_cpu_supports(feature) 1

// Including SIMDe's aliases would redefine the compiler's types, so the names are mapped here.
#define __m512 simde__m512
#define __m512i simde__m512i
#undef _mm512_broadcast_i32x4
#define _mm512_broadcast_i32x4 simde_mm512_broadcast_i32x4
#undef _mm512_broadcast_i64x4
#define _mm512_broadcast_i64x4 simde_mm512_broadcast_i64x4
#undef _mm512_castsi512_si256
#define _mm512_castsi512_si256 simde_mm512_castsi512_si256
#undef _mm512_cmple_epu8_mask
#define _mm512_cmple_epu8_mask simde_mm512_cmple_epu8_mask
#undef _mm512_extracti64x4_epi64
#define _mm512_extracti64x4_epi64 simde_mm512_extracti64x4_epi64
#undef _mm512_extracti32x4_epi32
#define _mm512_extracti32x4_epi32 simde_mm512_extracti32x4_epi32
#undef _mm512_inserti32x4
#define _mm512_inserti32x4 simde_mm512_inserti32x4
#undef _mm512_loadu_si512
#define _mm512_loadu_si512 simde_mm512_loadu_si512
#undef _mm512_mask_mov_epi8
#define _mm512_mask_mov_epi8 simde_mm512_mask_mov_epi8
#undef _mm512_max_epu8
#define _mm512_max_epu8 simde_mm512_max_epu8
#undef _mm512_min_epi8
#define _mm512_min_epi8 simde_mm512_min_epi8
#undef _mm512_min_epu8
#define _mm512_min_epu8 simde_mm512_min_epu8
#undef _mm512_permutex2var_epi8
#define _mm512_permutex2var_epi8 simde_mm512_permutex2var_epi8
#undef _mm512_permutexvar_epi32
#define _mm512_permutexvar_epi32 simde_mm512_permutexvar_epi32
#undef _mm512_permutexvar_epi64
#define _mm512_permutexvar_epi64 simde_mm512_permutexvar_epi64
#undef _mm512_permutexvar_epi8
#define _mm512_permutexvar_epi8 simde_mm512_permutexvar_epi8
#undef _mm512_setr_epi32
#define _mm512_setr_epi32 simde_mm512_setr_epi32
#undef _mm512_setr_epi64
#define _mm512_setr_epi64 simde_mm512_setr_epi64
#undef _mm512_shuffle_epi8
#define _mm512_shuffle_epi8 simde_mm512_shuffle_epi8
#undef _mm512_storeu_ps
#define _mm512_storeu_ps simde_mm512_storeu_ps
#undef _mm512_test_epi8_mask
#define _mm512_test_epi8_mask simde_mm512_test_epi8_mask
#undef _mm512_unpackhi_epi8
#define _mm512_unpackhi_epi8 simde_mm512_unpackhi_epi8
#undef _mm512_unpacklo_epi8
#define _mm512_unpacklo_epi8 simde_mm512_unpacklo_epi8

// SIMDe 0.7 lacks these.
typedef int8_t sixteen_bytes __attribute__((vector_size(16)));
typedef int32_t sixteen_words __attribute__((vector_size(64)));
#define _mm512_cmpeq_epu8_mask simde_mm512_cmpeq_epi8_mask
#define _mm512_stream_ps simde_mm512_store_ps
#define _mm512_cvtepi8_epi32(v)                                                                    \
    ((__m512i) __builtin_convertvector((sixteen_bytes)(v), sixteen_words))
#define _mm512_cvtepi32_ps(v) __builtin_convertvector((sixteen_words)(v), simde__m512)
