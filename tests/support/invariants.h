// What is true of every state that play can reach. Each function names what is not, or gives NULL.
#pragma once

#include "worlds.h"

// The record must have passed the world's own check.
const char *arcade_fault(const struct world *world, const struct record *game);
const char *munchkin_fault(const struct munchkin *game);

// Between two states of one level, while the events counted so many dots or Munchies `eaten`.
const char *arcade_step_fault(const struct record *before, const struct record *after, int eaten);
const char *munchkin_step_fault(const struct munchkin *before, const struct munchkin *after,
                                int eaten);

// These two hold for any state that the world's check lets in, however absurd.
const char *features_fault(const float *features, size_t count);
const char *masks_fault(const uint8_t *masks, size_t players);
