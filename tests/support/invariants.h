// What is true of every step and every observation. What is true of every state is checked by the
// game's own `load`. Each function names a fault, or gives NULL.
#pragma once

#include "worlds.h"

// Between two states of one level, while the events counted so many dots or Munchies `eaten`.
const char *arcade_step_fault(const struct record *before, const struct record *after, int eaten);
const char *munchkin_step_fault(const struct munchkin *before, const struct munchkin *after,
                                int eaten);

const char *features_fault(const float *features, size_t count);
const char *masks_fault(const uint8_t *masks, size_t players);
