#include "dispatch/target.h"

#ifdef __x86_64__
BEGIN_TARGET(AVX2_FEATURES)
#include "lanes/avx2.h"

#include "munchkin/ops.h"
END_TARGET

const struct game_ops munchkin_avx2_ops = MUNCHKIN_OPS;
#endif
