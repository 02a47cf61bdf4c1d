// Path finding on a grid. The order of neighbours and the handling of ties are fixed, so that a
// search has one right path and one right count. Nothing here allocates.
#pragma once

#include <stddef.h>

#include "search/grid.h"
#include "search/heap.h"

enum search_algorithm { SEARCH_BFS, SEARCH_DFS, SEARCH_UCS, SEARCH_ASTAR, SEARCH_WAVE };

enum {
    SEARCH_ALGORITHM_COUNT = SEARCH_WAVE + 1,
    SEARCH_MAX_CELLS = 1 << 28, // A cell and a step must fit an int32_t together.
    SEARCH_SMALL_CELLS = 1024,
    SEARCH_NO_STEP = -1,
};

// Cells can wait more than once, but only once for each side that two of them share.
#define SEARCH_MAX_WAITING(cells) (2 * (size_t)(cells))

// Scratch arrays that need no clearing. They have an element per cell unless they say otherwise.
struct search_workspace {
    int8_t *open;              // The grid's cells, zeroed as they close.
    uint8_t *came_by;          // enum search_step.
    int32_t *list;             // SEARCH_MAX_WAITING. A queue or a stack, and at last the path.
    int32_t *distances;        // Only for the wave, which leaves its labels here.
    int64_t *spent;            // Only for UCS and A*.
    struct heap_entry *queued; // SEARCH_MAX_WAITING. Only for UCS and A*.
};

struct search_query {
    enum search_algorithm algorithm;
    int32_t start;
    int32_t goal;   // Or SEARCH_NO_CELL, to explore all that can be reached.
    bool diagonals; // Only for the wave.
};

struct search_result {
    const int32_t *path; // From the start to the goal. It lies in the workspace.
    int32_t length;      // In cells; 0 if there is no path.
    int32_t expanded;    // Cells closed before the goal.
};

struct search_result search_path(const struct search_grid *grid, struct search_query query,
                                 const struct search_workspace *workspace);

// For grids of at most SEARCH_SMALL_CELLS, with the workspace on the stack. Returns the length.
int32_t search_small_path(const struct search_grid *grid, enum search_algorithm algorithm,
                          int32_t start, int32_t goal, int32_t path[SEARCH_SMALL_CELLS]);

// The enum search_step that begins that path, or SEARCH_NO_STEP.
int search_first_step(const struct search_grid *grid, enum search_algorithm algorithm,
                      int32_t start, int32_t goal);
