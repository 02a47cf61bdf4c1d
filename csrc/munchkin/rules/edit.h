// Positions to order. docs/munchkin.md says what each part of an edit does.
#pragma once

#include "munchkin/rules/game.h"

// After a refusal the game is half changed.
pacenv_status munchkin_edit(const struct munchkin_world *world, struct munchkin *game,
                            const struct game_edit *edit, pacenv_error *error);
