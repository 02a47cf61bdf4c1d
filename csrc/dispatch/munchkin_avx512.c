#include "dispatch/target.h"

#ifdef __x86_64__
BEGIN_TARGET(AVX512_FEATURES)
#include "lanes/avx512.h"

#include "munchkin/ops.h"
END_TARGET

const struct game_ops munchkin_avx512_ops = MUNCHKIN_OPS;
#endif
