#include "search/search.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "search/flood.h"
#include "search/queue.h"

// A move is a cell above the step that enters it.
enum { MOVE_SHIFT = 2, MOVE_STEP = (1 << MOVE_SHIFT) - 1 };

// In `came_by`, for a cell that no step has entered yet.
enum { NOT_QUEUED = 0xFF };

struct outcome {
    bool found;
    int32_t expanded;
};

static struct outcome breadth_first(struct search_grid grid, struct search_query query,
                                    struct search_workspace work) {
    struct queue queue = {work.list, 0, 0};
    queue.items[queue.tail++] = query.start << MOVE_SHIFT;
    work.open[query.start] = 0;
    int32_t expanded = 0;
    for (; queue.head < queue.tail; expanded++) {
        int32_t move = queue_take(&queue), cell = move >> MOVE_SHIFT;
        work.came_by[cell] = move & MOVE_STEP;
        if (cell == query.goal)
            return (struct outcome){true, expanded};

            // Walls are too irregular to predict here, so all moves are written and open ones
            // counted.
#pragma GCC unroll 4
        for (int step = 0; step < SEARCH_SIDES; step++) {
            const int32_t next = search_neighbour(&grid, cell, step);
            queue.items[queue.tail] = next << MOVE_SHIFT | step;
            queue.tail += work.open[next] != 0;
        }
#pragma GCC unroll 4
        for (int step = 0; step < SEARCH_SIDES; step++)
            work.open[search_neighbour(&grid, cell, step)] = 0;
    }
    return (struct outcome){false, expanded};
}

static struct outcome depth_first(struct search_grid grid, struct search_query query,
                                  struct search_workspace work) {
    int32_t depth = 0, expanded = 0;
    work.list[depth++] = query.start << MOVE_SHIFT;
    while (depth > 0) {
        int32_t move = work.list[--depth], cell = move >> MOVE_SHIFT;
        if (!work.open[cell])
            continue;
        work.came_by[cell] = move & MOVE_STEP;
        if (cell == query.goal)
            return (struct outcome){true, expanded};
        work.open[cell] = 0;
        expanded++;
        // This follows one corridor at a time, so its branches are predicted.
#pragma GCC unroll 4
        for (int step = 0; step < SEARCH_SIDES; step++) {
            int32_t next = search_neighbour(&grid, cell, step);
            if (work.open[next])
                work.list[depth++] = next << MOVE_SHIFT | step;
        }
    }
    return (struct outcome){false, expanded};
}

static inline int32_t manhattan(const struct search_grid *grid, int32_t from, int32_t to) {
    int32_t across = abs(from % grid->width - to % grid->width);
    if (grid->wraps && across > grid->width / 2)
        across = grid->width - across;
    return across + abs(from / grid->width - to / grid->width);
}

// Turns the bits of a double into an integer that sorts as it does, and back.
static inline int64_t sortable(int64_t bits) {
    return bits < 0 ? INT64_MIN - bits : bits;
}

// Costs are summed as integers, which is faster. With real costs, those are sortable doubles.
static inline int64_t add_real(int64_t sum, double cost) {
    union {
        int64_t bits;
        double value;
    } real = {sortable(sum)};
    real.value += cost;
    return sortable(real.bits);
}

// UCS and A*. Closed cells never reopen, which is why negative costs cannot trap them.
static struct outcome best_first(struct search_grid grid, struct search_query query,
                                 struct search_workspace work) {
    memset(work.came_by, NOT_QUEUED, (size_t)grid.width * grid.height);
    struct heap heap = {work.queued, 0};
    heap_push(&heap, query.start, 0);
    work.spent[query.start] = 0;
    int32_t expanded = 0;
    while (heap.count > 0) {
        int32_t cell = heap_pop(&heap);
        if (!work.open[cell])
            continue;
        if (cell == query.goal)
            return (struct outcome){true, expanded};
        work.open[cell] = 0;
        expanded++;

        // Branches, even if some are mispredicted, let the next cell begin before this one is done.
#pragma GCC unroll 4
        for (int step = 0; step < SEARCH_SIDES; step++) {
            const int32_t next = search_neighbour(&grid, cell, step);
            if (!work.open[next])
                continue;
            const int64_t spent = grid.costs ? add_real(work.spent[cell], grid.costs[next])
                                             : work.spent[cell] + grid.cells[next];
            if (work.came_by[next] != NOT_QUEUED && !(spent < work.spent[next]))
                continue;
            work.came_by[next] = (uint8_t)step;
            work.spent[next] = spent;
            if (query.algorithm == SEARCH_ASTAR) {
                const int32_t left = manhattan(&grid, next, query.goal);
                heap_push(&heap, next, grid.costs ? add_real(spent, left) : spent + left);
            } else {
                heap_push(&heap, next, spent);
            }
        }
    }
    return (struct outcome){false, expanded};
}

static struct outcome wave(struct search_grid grid, struct search_query query,
                           struct search_workspace work) {
    int neighbours = query.diagonals ? SEARCH_SIDES_AND_CORNERS : SEARCH_SIDES;
    int32_t expanded =
        search_flood(&grid, neighbours, query.start, query.goal, work.distances, work.list);
    bool found = query.goal != SEARCH_NO_CELL && work.distances[query.goal] != SEARCH_UNREACHED;
    return (struct outcome){found, expanded};
}

// The tracing functions write the cells from the goal back to the start, downwards from `path`, and
// give the last one written.

static int32_t *trace_steps(struct search_grid grid, struct search_query query,
                            const uint8_t *came_by, int32_t *path) {
    int32_t cell = *--path = query.goal;
    while (cell != query.start) {
        // Along a straight run, the next cell need not wait for this one's entry.
        const int step = came_by[cell];
        do
            cell = *--path = search_neighbour(&grid, cell, step ^ 1); // The opposite step.
        while (cell != query.start && came_by[cell] == step);
    }
    return path;
}

static int32_t *trace_labels(struct search_grid grid, struct search_query query,
                             const int32_t *distances, int32_t *path) {
    int32_t cell = *--path = query.goal;
    for (int32_t label = distances[cell] - 1; label >= 0; label--) {
        // Sides come before corners, so without diagonals this ends before it tries one.
        int step = 0;
        while (distances[search_neighbour(&grid, cell, step)] != label)
            step++;
        cell = *--path = search_neighbour(&grid, cell, step);
    }
    return path;
}

static struct search_result find(const struct search_grid *grid, struct search_query query,
                                 const struct search_workspace *workspace) {
    int32_t cells = grid->width * grid->height;
    struct outcome outcome = {false, 0};
    if (query.algorithm == SEARCH_WAVE) {
        outcome = wave(*grid, query, *workspace);
    } else {
        memcpy(workspace->open, grid->cells, cells);
        if (grid->cells[query.start])
            outcome = query.algorithm == SEARCH_BFS   ? breadth_first(*grid, query, *workspace)
                      : query.algorithm == SEARCH_DFS ? depth_first(*grid, query, *workspace)
                                                      : best_first(*grid, query, *workspace);
    }

    int32_t *end = workspace->list + cells, *path = end;
    if (outcome.found)
        path = query.algorithm == SEARCH_WAVE
                   ? trace_labels(*grid, query, workspace->distances, end)
                   : trace_steps(*grid, query, workspace->came_by, end);
    return (struct search_result){path, (int32_t)(end - path), outcome.expanded};
}

// Grids that do not wrap get a copy of the searches with that folded in: a step is one addition.
__attribute__((flatten)) struct search_result
search_path(const struct search_grid *grid, struct search_query query,
            const struct search_workspace *workspace) {
    struct search_grid flat = *grid;
    flat.wraps = false;
    return grid->wraps ? find(grid, query, workspace) : find(&flat, query, workspace);
}

int32_t search_small_path(const struct search_grid *grid, enum search_algorithm algorithm,
                          int32_t start, int32_t goal, int32_t path[SEARCH_SMALL_CELLS]) {
    assert(grid->width * grid->height <= SEARCH_SMALL_CELLS);
    int8_t open[SEARCH_SMALL_CELLS];
    uint8_t came_by[SEARCH_SMALL_CELLS];
    int32_t list[SEARCH_MAX_WAITING(SEARCH_SMALL_CELLS)], distances[SEARCH_SMALL_CELLS];
    int64_t spent[SEARCH_SMALL_CELLS];
    struct heap_entry queued[SEARCH_MAX_WAITING(SEARCH_SMALL_CELLS)];
    struct search_workspace workspace = {open, came_by, list, distances, spent, queued};

    struct search_query query = {.algorithm = algorithm, .start = start, .goal = goal};
    struct search_result result = search_path(grid, query, &workspace);
    memcpy(path, result.path, sizeof *path * result.length);
    return result.length;
}

int search_first_step(const struct search_grid *grid, enum search_algorithm algorithm,
                      int32_t start, int32_t goal) {
    int32_t path[SEARCH_SMALL_CELLS];
    if (search_small_path(grid, algorithm, start, goal, path) > 1)
        for (int step = 0; step < SEARCH_SIDES; step++)
            if (search_neighbour(grid, start, step) == path[1])
                return step;
    return SEARCH_NO_STEP;
}
