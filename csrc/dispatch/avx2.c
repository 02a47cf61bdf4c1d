#include "dispatch/target.h"

#ifdef __x86_64__
BEGIN_TARGET(AVX2_FEATURES)
#include "lanes/avx2.h"

#include "dispatch/kernels.h"
END_TARGET

const struct instruction_set avx2_set = INSTRUCTION_SET("avx2", munchkin_avx2_ops);
#endif
