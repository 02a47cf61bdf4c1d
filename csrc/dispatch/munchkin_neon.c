#include "dispatch/target.h"

#ifdef __aarch64__
#include "lanes/neon.h"

#include "munchkin/ops.h"

const struct game_ops munchkin_neon_ops = MUNCHKIN_OPS;
#endif
