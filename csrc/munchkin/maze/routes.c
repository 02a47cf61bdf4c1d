// The 63 cells fit in one word, so a whole wave front takes its step with a few shifts.

#include "munchkin/maze/routes.h"

#include <limits.h>
#include <string.h>

// Between a byte and a bit for each cell, a multiplication converts a group of cells at a time.
enum { GROUP = 7 };
_Static_assert(CELLS % GROUP == 0, "no cell is left over");
static const uint64_t lowest_bits = 0x0101010101010101;

static const cell_set all_cells = ((cell_set)1 << CELLS) - 1;

// The cells that can be left in each direction.
struct exits {
    cell_set going[DIRECTION_COUNT];
};

static struct exits find_exits(const struct munchkin_maze *maze) {
    const uint64_t gather_in_top_byte = 0x0102040810204080;
    struct exits exits = {0};
    for (int first = 0; first < CELLS; first += GROUP) {
        uint64_t ways;
        memcpy(&ways, (const uint8_t *)maze + first, sizeof ways);
        ways &= UINT64_MAX >> CHAR_BIT;
        for (int way = 0; way < DIRECTION_COUNT; way++)
            exits.going[way] |= (ways >> way & lowest_bits) * gather_in_top_byte >> 56 << first;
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
static void write_routes(const cell_set bits[CHAR_BIT], struct munchkin_routes *routes) {
    const uint64_t spread_over_bytes = 0x0002040810204081;
    for (int first = 0; first < CELLS; first += GROUP) {
        uint64_t group = 0;
        for (int bit = 0; bit < CHAR_BIT; bit++)
            group |= ((bits[bit] >> first) % (1 << GROUP) * spread_over_bytes & lowest_bits) << bit;
        memcpy(&routes->to[first], &group, sizeof group);
    }
    routes->to[NO_CELL] = UNREACHABLE << ROUTE_DIRECTION_BITS;
}

void munchkin_find_routes(const struct munchkin_maze *maze, int from,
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
    for (unsigned steps = 1; waves[UP] & unseen; steps++) {
        step_bits[__builtin_ctz(steps)] ^= unseen;
        unseen &= ~waves[UP];
        for (int way = 0; way < DIRECTION_COUNT; way++)
            waves[way] |= step_from(&exits, waves[way]) & unseen;
    }
    cell_set binary = 0;
    for (int bit = CHAR_BIT - 1; bit >= ROUTE_DIRECTION_BITS; bit--) {
        binary ^= bits[bit];
        bits[bit] = binary | unseen; // UNREACHABLE has every bit set.
    }
    bits[0] = waves[RIGHT] ^ waves[DOWN] ^ waves[LEFT] ^ waves[UP];
    bits[1] = waves[DOWN] ^ waves[UP];
    write_routes(bits, routes);
}

cell_set munchkin_cells_at(const struct munchkin_maze *maze, int from, int least_steps,
                           int most_steps) {
    const struct exits exits = find_exits(maze);
    cell_set reached = only_cell(from), before = 0, too_near = 0;
    for (int steps = 0; steps < most_steps && reached != before; steps++) {
        before = reached;
        too_near = steps < least_steps ? reached : too_near;
        reached |= step_from(&exits, reached);
    }
    return reached & ~too_near & all_cells;
}

bool munchkin_is_connected(const struct munchkin_maze *maze) {
    return munchkin_reachable_cells(maze) == all_cells;
}

int munchkin_out_of_reach(const struct munchkin_maze *maze) {
    struct munchkin_maze opened = *maze;
    cell_set reached = munchkin_reachable_cells(&opened);
    for (int pass = 0; pass < KEYS; pass++) // One key may lie behind the other's doors.
        for (int key = 0; key < KEYS; key++)
            if (reached & only_cell(cell_of_key(&opened, key))) {
                munchkin_unlock(&opened, key);
                reached = munchkin_reachable_cells(&opened);
            }
    for (int key = 0; key < KEYS; key++)
        if (cell_of_key(&opened, key) != NO_CELL)
            return opened.keys[key];
    // Munchies never leave the part of the maze in which they start.
    for (int corner = 0; corner < CORNERS; corner++)
        if (!(reached & only_cell(munchkin_corners[corner])))
            return munchkin_corners[corner];
    return NO_CELL;
}
