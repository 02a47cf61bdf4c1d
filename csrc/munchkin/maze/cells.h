// What is known of all cells at once: the routes to them, and sets of them.
#pragma once

#include "munchkin/maze/maze.h"
#include "munchkin/maze/random.h"

enum { UNREACHABLE = CELLS }; // No shortest way has as many steps.

enum { ROUTE_DIRECTION_BITS = 2 };

// The shortest ways from one cell to all others. Of equal ones, the first step goes right, down,
// left or up, in that order.
struct munchkin_routes {
    // The number of steps, above the direction of the first. NO_CELL is UNREACHABLE.
    uint8_t to[CELLS + 1];
};

static inline int route_steps(const struct munchkin_routes *routes, int cell) {
    return routes->to[cell] >> ROUTE_DIRECTION_BITS;
}

// Bit c is cell c. NO_CELL has a bit too, which is normally clear.
typedef uint64_t cell_set;

static inline cell_set only_cell(int cell) {
    return (cell_set)1 << cell;
}

// One of a set that is not empty, from 32 random bits.
static inline int pick_cell(cell_set cells, uint32_t random) {
    for (int skip = random_below(random, __builtin_popcountll(cells)); skip > 0; skip--)
        cells &= cells - 1;
    return __builtin_ctzll(cells);
}
