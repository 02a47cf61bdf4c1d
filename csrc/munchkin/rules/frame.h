// The rules of play: what happens in a frame.
#pragma once

#include "munchkin/rules/game.h"

// Plays a frame, and counts its events in a lane of `events`. The round is over if it sets
// `ending`.
void munchkin_frame(const struct munchkin_world *world, struct munchkin *game, pacenv_action action,
                    struct game_events *events, size_t lane);
