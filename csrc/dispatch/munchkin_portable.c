#include "lanes/portable.h"

#include "munchkin/ops.h"

const struct game_ops munchkin_portable_ops = MUNCHKIN_OPS;
