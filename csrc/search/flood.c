#include "search/flood.h"

#include "search/queue.h"

// While the wave runs, walls bear the least label and unreached cells, read as unsigned, the
// greatest. A step is then a minimum, with no branch on walls to mispredict.
enum { WALL_LABEL = 0 };

static inline int32_t spread(struct search_grid grid, int neighbours, const int32_t *last_label,
                             int32_t *distances, struct queue queue) {
    int32_t expanded = 0;
    for (; queue.head < queue.tail; expanded++) {
        int32_t cell = queue_take(&queue);
        if (distances[cell] == *last_label)
            break;
        uint32_t label = distances[cell] + 1;
#pragma GCC unroll 8
        for (int step = 0; step < neighbours; step++) {
            int32_t next = search_neighbour(&grid, cell, step);
            uint32_t old = distances[next];
            distances[next] = (int32_t)(old < label ? old : label);
            queue.items[queue.tail] = next;
            queue.tail += old == (uint32_t)SEARCH_UNREACHED;
        }
    }
    return expanded;
}

__attribute__((flatten)) int32_t search_flood(const struct search_grid *grid, int neighbours,
                                              int32_t source, int32_t target, int32_t *distances,
                                              int32_t *queue) {
    static const int32_t never = SEARCH_UNREACHED;
    const int8_t *cells = grid->cells;
    int32_t count = grid->width * grid->height;
    for (int32_t cell = 0; cell < count; cell++)
        distances[cell] = cells[cell] ? SEARCH_UNREACHED : WALL_LABEL;

    distances[source] = 0;
    queue[0] = source;
    struct queue waiting = {queue, 0, cells[source] != 0};
    const int32_t *last = target != SEARCH_NO_CELL && cells[target] ? &distances[target] : &never;
    // The usual case gets a copy in which a step is one addition.
    struct search_grid flat = *grid;
    flat.wraps = false;
    int32_t expanded = neighbours != SEARCH_SIDES
                           ? spread(*grid, SEARCH_SIDES_AND_CORNERS, last, distances, waiting)
                       : grid->wraps ? spread(*grid, SEARCH_SIDES, last, distances, waiting)
                                     : spread(flat, SEARCH_SIDES, last, distances, waiting);

    for (int32_t cell = 0; cell < count; cell++)
        distances[cell] |= cells[cell] ? 0 : SEARCH_UNREACHED;
    return expanded;
}
