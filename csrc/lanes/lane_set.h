// A set of lanes as plain bits: how code that is not compiled per instruction set names games.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MAX_LANES = 64 };

typedef uint64_t lane_set;

static inline lane_set only_lane(uint64_t lane) {
    return (lane_set)1 << lane;
}

// Lanes 0 to count - 1, for a count of 1 to MAX_LANES.
static inline lane_set first_lanes(int count) {
    return ~(lane_set)0 >> (MAX_LANES - count);
}

// Runs its body with `lane` set to each member of `set`, in rising order.
#define FOR_EACH_LANE(lane, set)                                                                   \
    for (lane_set lane##_rest = (set), lane;                                                       \
         lane##_rest && (lane = (unsigned)__builtin_ctzll(lane##_rest), 1);                        \
         lane##_rest &= lane##_rest - 1)
