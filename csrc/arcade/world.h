// Making the arcade game's world.
#pragma once

#include "arcade/rules/world.h"

enum { ARCADE_MAX_MAZES = 4096 };

// Takes over the 1 to PACENV_MAX_MAZES mazes, even if it fails for want of memory and returns NULL.
// `ops` are the arcade's for one instruction set.
struct world *arcade_world_create(const struct game_ops *ops, struct maze *const *mazes, int count,
                                  const struct minds *minds);

// Builds the config's mazes, of which there are 1 to PACENV_MAX_MAZES, and then the world. Gives
// NULL with the cause in `error`, which is not NULL.
struct world *arcade_world_open(const struct game_ops *ops, const pacenv_config *config,
                                const struct minds *minds, pacenv_error *error);

extern const pacenv_constant arcade_constants[];
