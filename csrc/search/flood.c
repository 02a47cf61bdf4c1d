#include "search/flood.h"

#include <string.h>

int32_t search_flood(const struct search_grid *grid, int neighbours, int32_t source, int32_t target,
                     int32_t *distances, int32_t *queue) {
    memset(distances, SEARCH_UNREACHED, sizeof *distances * grid->width * grid->height);
    int32_t head = 0, tail = 0;
    distances[source] = 0;
    queue[tail++] = source;
    while (head < tail && (target == SEARCH_NO_CELL || distances[target] == SEARCH_UNREACHED)) {
        int32_t cell = queue[head++];
        for (int step = 0; step < neighbours; step++) {
            int32_t next = search_neighbour(grid, cell, step);
            if (grid->cells[next] && distances[next] == SEARCH_UNREACHED) {
                distances[next] = distances[cell] + 1;
                queue[tail++] = next;
            }
        }
    }
    return head;
}
