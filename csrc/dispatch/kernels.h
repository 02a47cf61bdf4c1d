// Everything that is compiled per instruction set. The including file has chosen the lanes.
#pragma once

#include "arcade/ops.h"
#include "batch/tasks.h"
#include "dispatch/instruction_sets.h"

#define INSTRUCTION_SET(name)                                                                      \
    { name, &batch_kernel, &arcade_ops }
