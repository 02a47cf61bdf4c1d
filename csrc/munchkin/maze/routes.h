// Ways through a Munchkin maze. They pass through the box, since one can always wait for it to
// turn.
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

void munchkin_find_routes(const struct munchkin_maze *maze, int from, struct munchkin_routes *);

// Bit c is cell c. NO_CELL has a bit too, which no function here sets.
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

// The cells whose shortest way from `from` has a number of steps in this range, inclusive.
cell_set munchkin_cells_at(const struct munchkin_maze *maze, int from, int least_steps,
                           int most_steps);

// Where Munchkin and the Munchers can go without a further key.
cell_set munchkin_reachable_cells(const struct munchkin_maze *maze);

// Whether every cell can be reached without a key.
bool munchkin_is_connected(const struct munchkin_maze *maze);

// A key or a corner that the player can never reach, or NO_CELL if the maze can be cleared.
int munchkin_out_of_reach(const struct munchkin_maze *maze);

// Whether the outer wall is whole, and every way can be walked in both directions.
bool munchkin_walls_are_sound(const struct munchkin_maze *maze);
