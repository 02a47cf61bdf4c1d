// pacenv_find_path: puts a wall round the caller's grid, searches it, and takes the wall off the
// answer.

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "api/checks.h"
#include "search/search.h"

_Static_assert((int)PACENV_BFS == SEARCH_BFS && (int)PACENV_WAVE == SEARCH_WAVE, "the same order");
_Static_assert(PACENV_MAX_CELLS <= SEARCH_MAX_CELLS / 4, "the wall at most triples a large grid");

static pacenv_status check_cell(const pacenv_path_query *query, const int64_t *cell,
                                const char *name, pacenv_error *error) {
    if (!cell ||
        (cell[0] >= 0 && cell[0] < query->rows && cell[1] >= 0 && cell[1] < query->columns))
        return PACENV_OK;
    return fail_argument(error,
                         "%s (%" PRId64 ", %" PRId64
                         ") is outside the grid, whose shape is (%" PRId64 ", %" PRId64 ")",
                         name, cell[0], cell[1], query->rows, query->columns);
}

static pacenv_status check_query(const pacenv_path_query *query, pacenv_error *error) {
    if (query->rows < 1 || query->columns < 1 || query->rows > PACENV_MAX_CELLS / query->columns)
        return fail_argument(error,
                             "grid must have 1 to %d cells, not shape (%" PRId64 ", %" PRId64 ")",
                             PACENV_MAX_CELLS, query->rows, query->columns);
    if (!query->costs == !query->open)
        return fail_argument(error, "a query needs either costs or open cells");
    TRY(check_range(query->algorithm, "algorithm", 0, PACENV_ALGORITHM_COUNT - 1, error));
    if (query->neighbours != 4 && (query->neighbours != 8 || query->algorithm != PACENV_WAVE))
        return fail_argument(error,
                             "neighbours must be 4, or 8 with algorithm='wave', not %" PRId64,
                             query->neighbours);
    TRY(check_cell(query, query->start, "start", error));
    return check_cell(query, query->goal, "goal", error);
}

// Carves an array out of one allocation. With a NULL `memory`, it only adds up the sizes.
static void *carve(uint8_t *memory, size_t *used, bool needed, size_t bytes) {
    const size_t start = *used;
    *used += needed ? (bytes + 7) / 8 * 8 : 0;
    return memory && needed ? memory + start : NULL;
}

static size_t lay_out(uint8_t *memory, const pacenv_path_query *query, struct search_grid *grid,
                      struct search_workspace *work) {
    const size_t cells = (size_t)grid->width * (size_t)grid->height,
                 waiting = SEARCH_MAX_WAITING(cells);
    const bool wave = query->algorithm == PACENV_WAVE;
    const bool weighs = query->algorithm == PACENV_UCS || query->algorithm == PACENV_ASTAR;
    size_t used = 0;
    grid->cells = carve(memory, &used, true, cells);
    grid->costs = carve(memory, &used, weighs && query->costs, cells * sizeof *grid->costs);
    work->list = carve(memory, &used, true, waiting * sizeof *work->list);
    work->distances = carve(memory, &used, wave, cells * sizeof *work->distances);
    work->open = carve(memory, &used, !wave, cells);
    work->came_by = carve(memory, &used, !wave, cells);
    work->spent = carve(memory, &used, weighs, cells * sizeof *work->spent);
    work->queued = carve(memory, &used, weighs, waiting * sizeof *work->queued);
    return used;
}

static pacenv_status fill_grid(const pacenv_path_query *query, const struct search_grid *grid,
                               pacenv_error *error) {
    const size_t columns = (size_t)query->columns, width = (size_t)grid->width;
    memset((int8_t *)grid->cells, 0, width * (size_t)grid->height);
    for (size_t row = 0; row < (size_t)query->rows; row++) {
        const size_t first = (row + 1) * width + 1;
        int8_t *restrict cells = (int8_t *)grid->cells + first;
        if (query->open) {
            const uint8_t *open = (const uint8_t *)query->open + row * columns;
            for (size_t column = 0; column < columns; column++)
                cells[column] = (int8_t)(open[column] != 0);
            continue;
        }
        const double *costs = query->costs + row * columns;
        for (size_t column = 0; column < columns; column++) {
            if (!isfinite(costs[column]))
                return fail_argument(error, "grid[%zu, %zu] is %g; use 0 for a wall", row, column,
                                     costs[column]);
            cells[column] = (int8_t)(costs[column] != 0);
        }
        if (grid->costs)
            memcpy((double *)grid->costs + first, costs, columns * sizeof *costs);
    }
    return PACENV_OK;
}

static int32_t walled_cell(const struct search_grid *grid, const int64_t *cell) {
    return cell ? (int32_t)((cell[0] + 1) * grid->width + cell[1] + 1) : SEARCH_NO_CELL;
}

static pacenv_status search(const pacenv_path_query *query, const struct search_grid *grid,
                            const struct search_workspace *work, pacenv_path *path,
                            pacenv_error *error) {
    TRY(fill_grid(query, grid, error));
    const struct search_query walled = {(enum search_algorithm)query->algorithm,
                                        walled_cell(grid, query->start),
                                        walled_cell(grid, query->goal), query->neighbours == 8};
    const struct search_result result = search_path(grid, walled, work);
    int64_t *cells = malloc((2 * (size_t)result.length + 1) * sizeof *cells);
    if (!cells)
        return fail_memory(error);
    for (int32_t i = 0; i < result.length; i++) {
        cells[2 * i] = result.path[i] / grid->width - 1;
        cells[2 * i + 1] = result.path[i] % grid->width - 1;
    }
    *path = (pacenv_path){cells, (size_t)result.length, (size_t)result.expanded};
    for (int64_t row = 0; query->distances && work->distances && row < query->rows; row++)
        memcpy(query->distances + row * query->columns,
               work->distances + (row + 1) * grid->width + 1,
               (size_t)query->columns * sizeof *query->distances);
    return PACENV_OK;
}

pacenv_status pacenv_find_path(const pacenv_path_query *query, pacenv_path *path,
                               pacenv_error *error) {
    REQUIRE(query);
    REQUIRE(path);
    *path = (pacenv_path){0};
    TRY(check_query(query, error));
    struct search_grid grid = {.height = (int32_t)query->rows + 2,
                               .width = (int32_t)query->columns + 2};
    struct search_workspace work = {0};
    uint8_t *memory = malloc(lay_out(NULL, query, &grid, &work));
    if (!memory)
        return fail_memory(error);
    lay_out(memory, query, &grid, &work);
    const pacenv_status status = search(query, &grid, &work, path, error);
    free(memory);
    return status;
}
