#include "dispatch/target.h"

#ifdef __aarch64__
#include "lanes/neon.h"

#include "dispatch/kernels.h"

const struct instruction_set neon_set = INSTRUCTION_SET("neon", munchkin_neon_ops);
#endif
