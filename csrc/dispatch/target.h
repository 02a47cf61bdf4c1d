// Compiles the functions between BEGIN_TARGET and END_TARGET for extra processor features. No file
// needs flags of its own, so any build system can take the sources as they are.
#pragma once

// The system's headers must be read before the target changes.
#include <limits.h>
#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

#define AVX2_FEATURES "avx2,bmi,bmi2,popcnt"
#ifndef AVX512_FEATURES // The tests may emulate them.
#define AVX512_FEATURES "avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,bmi,bmi2,popcnt"
#endif

#define PRAGMA(text) _Pragma(#text)

#ifdef __clang__
#define BEGIN_TARGET(features)                                                                     \
    PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define END_TARGET PRAGMA(clang attribute pop)
#else
#define BEGIN_TARGET(features) PRAGMA(GCC push_options) PRAGMA(GCC target(features))
#define END_TARGET PRAGMA(GCC pop_options)
#endif
