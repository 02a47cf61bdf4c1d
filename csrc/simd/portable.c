#include "lanes/portable.h"
#include "simd/kernels.h"

const struct instruction_set portable_set = INSTRUCTION_SET("portable");
