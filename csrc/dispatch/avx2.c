#include "dispatch/target.h"

#ifdef __x86_64__
BEGIN_TARGET("avx2,bmi,bmi2,popcnt")
#include "lanes/avx2.h"

#include "dispatch/kernels.h"
END_TARGET

const struct instruction_set avx2_set = INSTRUCTION_SET("avx2");
#endif
