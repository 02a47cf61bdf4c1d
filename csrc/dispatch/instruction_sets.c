#include "dispatch/instruction_sets.h"

extern const struct instruction_set avx512_set, avx2_set, neon_set, portable_set;

int available_instruction_sets(const struct instruction_set *sets[MAX_INSTRUCTION_SETS]) {
    int count = 0;
#ifdef __x86_64__
    // The built-in also asks whether the operating system saves the wide registers.
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    if (avx2 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi"))
        sets[count++] = &avx512_set;
    if (avx2)
        sets[count++] = &avx2_set;
#elif defined(__aarch64__)
    sets[count++] = &neon_set;
#endif
    sets[count++] = &portable_set;
    return count;
}
