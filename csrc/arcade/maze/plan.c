// A seed must always give the same maze, so the draws keep their order and their options.
#include "arcade/maze/plan.h"

enum {
    USUAL_BLOCK_AREA = 8,
    MOST_BLOCK_AREA = 12,
    NO_COL = -1, // The rim itself.
};

// Block numbers. Tunnels cut the rim into up to three blocks.
enum { NO_BLOCK, RIM_BLOCK, HOUSE_BLOCK = RIM_BLOCK + 3, FIRST_INNER_BLOCK };

struct cell {
    int row, col;
};

struct block {
    int size;
    struct cell cells[PLAN_ROWS * PLAN_COLS];
};

static void choose_tunnels(struct maze_plan *plan, struct twister *random) {
    static const int counts[5] = {0, 1, 1, 1, 2};
    static const int single_rows[6] = {2, 3, 4, 5, 6, 7};
    static const int paired_rows[6][2] = {{2, 5}, {2, 6}, {2, 7}, {3, 6}, {3, 7}, {4, 7}};
    const int count = counts[twister_below(random, 5)], choice = twister_below(random, 6);
    for (int i = 0; i < count; i++)
        plan->has_tunnel[count == 1 ? single_rows[choice] : paired_rows[choice][i]] = true;
}

static void add_to_rim(struct maze_plan *plan, int row, int col) {
    PLAN_BLOCK(plan, row, col) = PLAN_BLOCK(plan, row, -1);
}

// A tunnel is the border between two blocks of the rim, like any other corridor.
static void lay_rim(struct maze_plan *plan) {
    for (int row = -1, block = RIM_BLOCK; row <= PLAN_ROWS; row++) {
        const bool tunnel = row >= 0 && plan->has_tunnel[row];
        block += tunnel;
        PLAN_BLOCK(plan, row, -1) = block;
        if (tunnel) {
            add_to_rim(plan, row - 1, PLAN_OUTER);
            add_to_rim(plan, row, PLAN_OUTER);
        }
    }
    for (int col = 0; col < PLAN_COLS; col++) {
        add_to_rim(plan, -1, col);
        add_to_rim(plan, PLAN_ROWS, col);
    }
}

// Stubs of rim break up the long corridors around the edge.
static void add_stubs(struct maze_plan *plan, struct twister *random) {
    enum { SIDE_STUBS = 2, SPACING = 2, SIDE_ROWS = PLAN_ROWS - 2 * SPACING };
    static const int top_cols[4] = {NO_COL, PLAN_MIDDLE, PLAN_MIDDLE, PLAN_HOUSE_SIDE};
    static const int bottom_cols[4] = {NO_COL, NO_COL, PLAN_MIDDLE, PLAN_HOUSE_SIDE};
    add_to_rim(plan, 0, top_cols[twister_below(random, 4)]);
    add_to_rim(plan, PLAN_ROWS - 1, bottom_cols[twister_below(random, 4)]);

    int order[SIDE_ROWS];
    twister_shuffle(random, SIDE_ROWS, order);
    for (int i = 0; i < SIDE_STUBS; i++) {
        const int row = SPACING + order[i];
        bool has_room = true;
        for (int near = row - SPACING; near <= row + SPACING; near++)
            has_room &= PLAN_BLOCK(plan, near, PLAN_OUTER) == NO_BLOCK;
        if (has_room)
            add_to_rim(plan, row, PLAN_OUTER);
    }
}

// Adds the cells of the block that a cell belongs to. Returns how many there are.
static int gather(struct block *block, const struct maze_plan *plan, struct cell member) {
    const int number = PLAN_BLOCK(plan, member.row, member.col), before = block->size;
    for (int row = 0; row < PLAN_ROWS; row++)
        for (int col = 0; col < PLAN_COLS; col++)
            if (PLAN_BLOCK(plan, row, col) == number)
                block->cells[block->size++] = (struct cell){row, col};
    return block->size - before;
}

// Whether a block, with its mirror image if they touch, is small and lies within one cross.
static bool has_good_shape(const struct block *block, int most_area) {
    static const int cell_areas[PLAN_COLS] = {3, 3, 2, 2}; // Relative.
    bool mirrored = false;
    int area = 0, mirror_area = 0;
    for (int i = 0; i < block->size; i++) {
        const int col = block->cells[i].col;
        mirrored |= col == PLAN_MIDDLE;
        area += cell_areas[col];
        mirror_area += col == PLAN_MIDDLE ? 0 : cell_areas[col];
    }
    if (area + mirrored * mirror_area > most_area)
        return false;

    for (int i = 0; i < block->size; i++) {
        const struct cell hub = block->cells[i];
        // The upright of a mirrored block's cross can only be in the middle.
        bool in_cross = !mirrored || hub.col == PLAN_MIDDLE;
        for (int j = 0; j < block->size; j++)
            in_cross &= block->cells[j].row == hub.row || block->cells[j].col == hub.col;
        if (in_cross)
            return true;
    }
    return false;
}

// Joins the blocks of two neighbouring cells, if the result has a good shape. A narrow cell that is
// a block by itself would be drawn as a pillar.
static void join(struct maze_plan *plan, const struct cell pair[2], bool pillars_only) {
    const int number = PLAN_BLOCK(plan, pair[0].row, pair[0].col);
    if (number == PLAN_BLOCK(plan, pair[1].row, pair[1].col))
        return;
    struct block block;
    block.size = 0;
    bool has_pillar = false;
    for (int i = 0; i < 2; i++)
        has_pillar |= gather(&block, plan, pair[i]) == 1 && pair[i].col >= PLAN_HOUSE_SIDE;
    if (pillars_only ? has_pillar && has_good_shape(&block, MOST_BLOCK_AREA)
                     : has_good_shape(&block, USUAL_BLOCK_AREA))
        for (int i = 0; i < block.size; i++)
            PLAN_BLOCK(plan, block.cells[i].row, block.cells[i].col) = number;
}

// Makes each free cell a block, and tries to join neighbours in a random order. A second, more
// generous pass takes in the pillars.
static void join_free_cells(struct maze_plan *plan, struct twister *random) {
    struct cell pairs[TWISTER_MAX_SHUFFLED][2];
    _Static_assert(2 * PLAN_ROWS * PLAN_COLS - PLAN_ROWS - PLAN_COLS <= TWISTER_MAX_SHUFFLED,
                   "all pairs fit");
    int count = 0;
    for (int row = 0; row < PLAN_ROWS; row++) {
        for (int col = 0; col < PLAN_COLS; col++) {
            if (PLAN_BLOCK(plan, row, col) != NO_BLOCK)
                continue;
            PLAN_BLOCK(plan, row, col) = FIRST_INNER_BLOCK + row * PLAN_COLS + col;
            const struct cell others[2] = {{row, col + 1}, {row + 1, col}};
            for (const struct cell *other = others; other < others + 2; other++) {
                const bool covers_start =
                    col == PLAN_MIDDLE && other->row == plan->house_row + PLAN_START_ROWS_DOWN;
                if (other->col == PLAN_COLS || covers_start ||
                    PLAN_BLOCK(plan, other->row, other->col) != NO_BLOCK)
                    continue;
                pairs[count][0] = (struct cell){row, col};
                pairs[count++][1] = *other;
            }
        }
    }
    int order[TWISTER_MAX_SHUFFLED];
    twister_shuffle(random, count, order);
    for (int i = 0; i < count; i++)
        join(plan, pairs[order[i]], false);
    for (int i = 0; i < count; i++)
        join(plan, pairs[order[i]], true);
}

void maze_plan_make(struct maze_plan *plan, struct twister *random) {
    static const int house_rows[3] = {3, 3, 4};
    *plan = (struct maze_plan){.house_row = house_rows[twister_below(random, 3)]};
    choose_tunnels(plan, random);
    lay_rim(plan);
    add_stubs(plan, random);
    for (int row = plan->house_row; row < plan->house_row + PLAN_HOUSE_ROWS; row++)
        PLAN_BLOCK(plan, row, PLAN_HOUSE_SIDE) = PLAN_BLOCK(plan, row, PLAN_MIDDLE) = HOUSE_BLOCK;
    join_free_cells(plan, random);
}
