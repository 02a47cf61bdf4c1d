// Munchkin's worlds for tests and tools.
#pragma once

#include "dispatch/instruction_sets.h"
#include "munchkin/maze/text.h"
#include "munchkin/world.h"

// A bad maze ends the program. Each of `mazes` is a maze's text, "random" or "sequence".
struct world *make_munchkin(const struct instruction_set *set, enum munchkin_mode mode,
                            bool invisible, const char *const *mazes, int count);

// A slot's `maze` picks a preset, or after those "random" or "sequence".
struct world *make_varied_munchkin(const struct instruction_set *set, enum munchkin_mode mode,
                                   bool invisible);
