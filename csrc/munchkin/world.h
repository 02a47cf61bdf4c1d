// Munchkin with its options.
#pragma once

#include "munchkin/rules/game.h"

// Reads the config's mazes, of which there are 1 to PACENV_MAX_MAZES, and then makes the world.
// Gives NULL with the cause in `error`, which is not NULL.
struct world *munchkin_world_open(const struct game_ops *ops, const pacenv_config *config,
                                  const struct minds *minds, pacenv_error *error);

extern const pacenv_constant munchkin_constants[];
