#include "dispatch/target.h"

#ifdef __x86_64__
BEGIN_TARGET(AVX512_FEATURES)
#include "lanes/avx512.h"

#include "dispatch/kernels.h"
END_TARGET

const struct instruction_set avx512_set = INSTRUCTION_SET("avx512", munchkin_avx512_ops);
#endif
