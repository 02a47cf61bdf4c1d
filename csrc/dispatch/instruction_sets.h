// The hot code is compiled once per instruction set. This is the list to choose from at run time.
#pragma once

#include <stdbool.h>

struct batch_kernel;
struct game_ops;

struct instruction_set {
    const char *name;
    const struct batch_kernel *batch;
    const struct game_ops *arcade, *munchkin;
};

enum { MAX_INSTRUCTION_SETS = 3 };

// Lists those that this processor and its operating system support, fastest first, and counts them.
int available_instruction_sets(const struct instruction_set *sets[MAX_INSTRUCTION_SETS]);
