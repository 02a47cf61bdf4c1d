// Ways through a Munchkin maze. They pass through the box, since one can always wait for it to
// turn.
#pragma once

#include "munchkin/maze/maze.h"

enum { UNREACHABLE = CELLS }; // No shortest way has as many steps.

enum { ROUTE_DIRECTION_BITS = 2 };

// The shortest ways from one cell to all others. Of equal ones, the first step goes right, down,
// left or up, in that order.
struct munchkin_routes {
    uint8_t to[CELLS]; // The number of steps, above the direction of the first.
};

static inline int route_steps(const struct munchkin_routes *routes, int cell) {
    return routes->to[cell] >> ROUTE_DIRECTION_BITS;
}

static inline int route_direction(const struct munchkin_routes *routes, int cell) {
    return routes->to[cell] % DIRECTION_COUNT;
}

void munchkin_find_routes(const struct munchkin_maze *maze, int from, struct munchkin_routes *);

// Whether every cell can be reached without a key.
bool munchkin_is_connected(const struct munchkin_maze *maze);

// A key or a corner that the player can never reach, or NO_CELL if the maze can be cleared.
int munchkin_out_of_reach(const struct munchkin_maze *maze);
