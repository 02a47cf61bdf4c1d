// Finding routes. The 63 cells fit in one word, so a whole wave front takes its step with a few
// shifts. A lane here is a cell, and not a game. The including file has chosen the lanes.
#pragma once

#include <limits.h>

#include "lanes/lanes.h"
#include "munchkin/maze/cells.h"

static const cell_set all_cells = ((cell_set)1 << CELLS) - 1;

// The cells that can be left in each direction.
struct exits {
    cell_set going[DIRECTION_COUNT];
};

static inline struct exits find_exits(const struct munchkin_maze *maze) {
    _Static_assert(offsetof(struct munchkin_maze, ways) == 0, "and one more byte may be read");
    struct exits exits = {0};
    for (int first = 0; first < CELLS; first += LANES) {
        const bytes ways = load_bytes((const uint8_t *)maze + first);
        for (int way = 0; way < DIRECTION_COUNT; way++)
            exits.going[way] |= lanes_of(has(ways, direction_bit[way])) << first & all_cells;
    }
    return exits;
}

// Where one step leads from any of some cells.
static inline cell_set step_from(const struct exits *exits, cell_set cells) {
    const cell_set left_mouth = only_cell(TUNNEL_ROW * COLS),
                   right_mouth = left_mouth << (COLS - 1);
    const cell_set right = cells & exits->going[RIGHT], left = cells & exits->going[LEFT];
    return (right & ~right_mouth) << 1 | (right & right_mouth) >> (COLS - 1) |
           (left & ~left_mouth) >> 1 | (left & left_mouth) << (COLS - 1) |
           (cells & exits->going[DOWN]) << COLS | (cells & exits->going[UP]) >> COLS;
}

// Bit b of a cell's route is whether it is in `bits[b]`.
static inline void write_routes(const cell_set bits[CHAR_BIT], struct munchkin_routes *routes) {
    for (int first = 0; first < CELLS; first += LANES) {
        bytes group = {0};
        for (int bit = 0; bit < CHAR_BIT; bit++)
            group |= pick(mask_of(bits[bit] >> first), 1 << bit, 0);
        store_bytes(&routes->to[first], group);
    }
}

static void find_routes(const struct munchkin_maze *maze, int from,
                        struct munchkin_routes *routes) {
    const struct exits exits = find_exits(maze);
    // Wave w holds the cells with a shortest way whose first step is direction w or a lower one.
    cell_set waves[DIRECTION_COUNT], first_steps = 0;
    for (int way = 0; way < DIRECTION_COUNT; way++)
        waves[way] = first_steps |= (exits.going[way] >> from & 1)
                                    << munchkin_neighbours[from][way];

    // Every cell that is still unseen counts a step. In a Gray code that flips only one bit.
    cell_set bits[CHAR_BIT] = {0}, *const step_bits = bits + ROUTE_DIRECTION_BITS;
    cell_set unseen = all_cells & ~only_cell(from);
    // `front` is the newest part of the last wave. Working it out apart shortens the chain of
    // steps that wait for one another.
    cell_set front = first_steps & unseen;
    for (unsigned steps = 1; front; steps++) {
        step_bits[__builtin_ctz(steps)] ^= unseen;
        unseen ^= front;
        front = step_from(&exits, front) & unseen;
#pragma GCC unroll 1 // So that it becomes one vector of four waves.
        for (int way = 0; way < DIRECTION_COUNT; way++)
            waves[way] |= step_from(&exits, waves[way]) & unseen;
    }
    cell_set binary = 0;
    for (int bit = CHAR_BIT - 1; bit >= ROUTE_DIRECTION_BITS; bit--) {
        binary ^= bits[bit];
        bits[bit] = binary | unseen | only_cell(NO_CELL); // UNREACHABLE has every bit set.
    }
    bits[0] = waves[RIGHT] ^ waves[DOWN] ^ waves[LEFT] ^ waves[UP];
    bits[1] = waves[DOWN] ^ waves[UP];
    write_routes(bits, routes);
}
