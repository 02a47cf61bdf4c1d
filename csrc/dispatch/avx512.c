#include "dispatch/target.h"

#ifdef __x86_64__
BEGIN_TARGET("avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,bmi,bmi2,popcnt")
#include "lanes/avx512.h"

#include "dispatch/kernels.h"
END_TARGET

const struct instruction_set avx512_set = INSTRUCTION_SET("avx512");
#endif
