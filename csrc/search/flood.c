#include "search/flood.h"

#include <string.h>

static inline int32_t spread(struct search_grid grid, int neighbours, int32_t source,
                             const int32_t *last_label, int32_t *distances, int32_t *queue) {
    int32_t head = 0, tail = 0;
    distances[source] = 0;
    queue[tail++] = source;
    for (; head < tail && distances[queue[head]] != *last_label; head++) {
        int32_t cell = queue[head], label = distances[cell] + 1;
#pragma GCC unroll 8
        for (int step = 0; step < neighbours; step++) {
            // Arithmetic, because a branch on walls would be mispredicted about once a cell.
            int32_t next = search_neighbour(&grid, cell, step);
            int32_t fresh = (grid.cells[next] != 0) & (distances[next] == SEARCH_UNREACHED);
            distances[next] += fresh * (label - SEARCH_UNREACHED);
            queue[tail] = next;
            tail += fresh;
        }
    }
    return head;
}

int32_t search_flood(const struct search_grid *grid, int neighbours, int32_t source, int32_t target,
                     int32_t *distances, int32_t *queue) {
    static const int32_t never = SEARCH_UNREACHED;
    memset(distances, SEARCH_UNREACHED, sizeof *distances * grid->width * grid->height);
    if (!grid->cells[source])
        return 0;
    const int32_t *last_label = target == SEARCH_NO_CELL ? &never : &distances[target];
    if (neighbours == SEARCH_SIDES)
        return spread(*grid, SEARCH_SIDES, source, last_label, distances, queue);
    return spread(*grid, SEARCH_SIDES_AND_CORNERS, source, last_label, distances, queue);
}
