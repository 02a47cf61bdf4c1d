// Fetches the next block of a large batch while this one is played.
//
// The rules touch a block in no order that the processor could foresee. It can wait for only a few
// lines at once, and more hints than that stall it or are dropped. So the games ask for a portion
// every few dozen nanoseconds, from within their ticks.
#pragma once

#include "batch/game.h"
#include "lanes/lanes.h"

enum { LINE_BYTES = 64, PORTION_BYTES = 16 * LANES }; // 32 portions cover a block of arcade games.

static inline bool has_portions(const struct prefetch *prefetch) {
    return prefetch && prefetch->next < prefetch->end;
}

static inline void prefetch_portion(struct prefetch *prefetch) {
    if (!has_portions(prefetch))
        return;
#pragma GCC unroll 16
    for (int i = 0; i < PORTION_BYTES; i += LINE_BYTES)
        __builtin_prefetch(prefetch->next + i, 0, 2);
    prefetch->next += PORTION_BYTES;
}
