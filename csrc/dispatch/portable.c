#include "lanes/portable.h"

#include "dispatch/kernels.h"

const struct instruction_set portable_set = INSTRUCTION_SET("portable", munchkin_portable_ops);
