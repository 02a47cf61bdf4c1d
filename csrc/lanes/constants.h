// Every byte value as a vector. Left to itself, gcc builds each constant anew from a general
// register wherever it is used, which takes a twentieth of a step. From here it is a memory
// operand.
#pragma once

#include <stdalign.h>

#include "lanes/lane_set.h"

struct constant_vector {
    alignas(MAX_LANES) uint8_t lanes[MAX_LANES];
};

extern const struct constant_vector constant_vectors[256] __attribute__((visibility("hidden")));
