// The wave of Lee's algorithm: labels cells with their distance in steps from a source.
#pragma once

#include "search/grid.h"

enum { SEARCH_UNREACHED = -1 };

// Spreads over 4 or 8 `neighbours`, a whole front at a time, until `target` has a label or the wave
// dies. The target may be SEARCH_NO_CELL. Both arrays have an element per cell. Returns how many
// cells passed the wave on.
int32_t search_flood(const struct search_grid *grid, int neighbours, int32_t source, int32_t target,
                     int32_t *distances, int32_t *queue);
