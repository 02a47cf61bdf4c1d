// Everything that is compiled per instruction set. The including file has chosen the lanes.
#pragma once

#include "arcade/ops.h"
#include "batch/tasks.h"
#include "dispatch/instruction_sets.h"

// Munchkin is compiled in files of its own, so that the two games' names cannot clash.
extern const struct game_ops munchkin_avx512_ops, munchkin_avx2_ops, munchkin_neon_ops,
    munchkin_portable_ops;

#define INSTRUCTION_SET(name, munchkin_ops)                                                        \
    { name, &batch_kernel, &arcade_ops, &(munchkin_ops) }
