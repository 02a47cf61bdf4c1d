// The 63 cells fit in one word, so a whole wave front takes its step with a few shifts.

#include "munchkin/maze/routes.h"

#include <string.h>

static const cell_set all_cells = ((cell_set)1 << CELLS) - 1;

// The cells that can be left in each direction.
struct exits {
    cell_set going[DIRECTION_COUNT];
};

static struct exits find_exits(const struct munchkin_maze *maze) {
    enum { GROUP = 7 }; // Cells taken at a time, a byte for each.
    _Static_assert(CELLS % GROUP == 0, "no cell is left over");
    const uint64_t lowest_bits = 0x0101010101010101, gather_in_top_byte = 0x0102040810204080;
    struct exits exits = {0};
    for (int first = 0; first < CELLS; first += GROUP) {
        uint64_t ways = 0;
        for (int i = 0; i < GROUP; i++)
            ways |= (uint64_t)maze->ways[first + i] << 8 * i;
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

void munchkin_find_routes(const struct munchkin_maze *maze, int from,
                          struct munchkin_routes *routes) {
    const struct exits exits = find_exits(maze);
    memset(routes->to, UNREACHABLE * DIRECTION_COUNT, sizeof routes->to);
    routes->to[from] = 0;
    // One wave for each first step. A cell belongs to the wave that gets there first.
    cell_set fronts[DIRECTION_COUNT], unseen = all_cells & ~only_cell(from);
    for (int way = 0; way < DIRECTION_COUNT; way++)
        fronts[way] = (exits.going[way] >> from & 1) << munchkin_neighbours[from][way];
    for (int steps = 1;; steps++) {
        cell_set reached[DIRECTION_COUNT];
        const cell_set before = unseen;
        for (int way = 0; way < DIRECTION_COUNT; way++) {
            reached[way] = fronts[way] & unseen;
            unseen &= ~reached[way];
            fronts[way] = step_from(&exits, reached[way]);
        }
        if (unseen == before)
            return;
        const cell_set odd = reached[DOWN] | reached[UP], high = reached[LEFT] | reached[UP];
        for (cell_set rest = before ^ unseen; rest; rest &= rest - 1) {
            const int cell = __builtin_ctzll(rest);
            const int way = (int)((high >> cell & 1) * 2 + (odd >> cell & 1));
            routes->to[cell] = (uint8_t)(steps * DIRECTION_COUNT + way);
        }
    }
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
