// Making the arcade game's world.
#pragma once

#include "arcade/rules/world.h"

// Builds the config's mazes, of which there are 1 to PACENV_MAX_MAZES, and then the world. Gives
// NULL with the cause in `error`, which is not NULL. `ops` are for one instruction set.
struct world *arcade_world_open(const struct game_ops *ops, const pacenv_config *config,
                                const struct minds *minds, pacenv_error *error);

extern const pacenv_constant arcade_constants[];
