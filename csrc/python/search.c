// find_path: puts a wall round the caller's grid, searches it, and takes the wall off the answer.
#include "python/binding.h"

#include "search/search.h"

// The caller's grid inside a border of wall, and the memory to search it.
struct walled {
    struct search_grid grid;
    struct search_workspace work;
};

static void walled_free(const struct walled *walled) {
    const struct search_workspace *work = &walled->work;
    free((void *)walled->grid.cells);
    free((void *)walled->grid.costs);
    free(work->open);
    free(work->came_by);
    free(work->list);
    free(work->distances);
    free(work->spent);
    free(work->queued);
}

static bool walled_allocate(struct walled *walled, enum search_algorithm algorithm) {
    struct search_grid *grid = &walled->grid;
    struct search_workspace *work = &walled->work;
    size_t cells = (size_t)grid->width * grid->height;
    grid->cells = calloc(cells, sizeof *grid->cells);
    work->list = malloc(SEARCH_MAX_WAITING(cells) * sizeof *work->list);
    if (!grid->cells || !work->list)
        return false;
    if (algorithm == SEARCH_WAVE) {
        work->distances = malloc(cells * sizeof *work->distances);
        return work->distances;
    }
    work->open = malloc(cells * sizeof *work->open);
    work->came_by = malloc(cells * sizeof *work->came_by);
    if (algorithm == SEARCH_BFS || algorithm == SEARCH_DFS)
        return work->open && work->came_by;
    grid->costs = malloc(cells * sizeof *grid->costs);
    work->spent = malloc(cells * sizeof *work->spent);
    work->queued = malloc(SEARCH_MAX_WAITING(cells) * sizeof *work->queued);
    return work->open && work->came_by && grid->costs && work->spent && work->queued;
}

// An array that borrows the part of `data`, an element per cell, that lies within the border.
static PyArrayObject *inside(const struct search_grid *grid, const void *data, int type,
                             npy_intp element_bytes) {
    npy_intp shape[] = {grid->height - 2, grid->width - 2};
    npy_intp strides[] = {grid->width * element_bytes, element_bytes};
    char *first = (char *)data + strides[0] + strides[1];
    return (PyArrayObject *)PyArray_New(&PyArray_Type, 2, shape, type, strides, first, 0,
                                        NPY_ARRAY_WRITEABLE, NULL);
}

// NumPy does the copying, so every dtype, byte order and stride is understood.
static bool fill(const struct search_grid *grid, const void *data, int type, npy_intp element_bytes,
                 PyArrayObject *source) {
    PyArrayObject *view = inside(grid, data, type, element_bytes);
    bool filled = view && PyArray_CopyInto(view, source) == 0;
    Py_XDECREF((PyObject *)view);
    return filled;
}

static bool read_cell(const struct search_grid *grid, PyObject *pair, int32_t *cell) {
    int row, col;
    if (!PyArg_Parse(pair, "(ii)", &row, &col))
        return false;
    if (row < 0 || row >= grid->height - 2 || col < 0 || col >= grid->width - 2) {
        PyErr_Format(PyExc_ValueError, "cell (%d, %d) is outside the grid", row, col);
        return false;
    }
    *cell = (row + 1) * grid->width + col + 1;
    return true;
}

static PyObject *path_array(const struct search_grid *grid, struct search_result result) {
    npy_intp shape[] = {result.length, 2};
    PyObject *array = PyArray_SimpleNew(2, shape, NPY_INTP);
    if (!array)
        return NULL;
    npy_intp *out = PyArray_DATA((PyArrayObject *)array);
    for (int32_t i = 0; i < result.length; i++) {
        *out++ = result.path[i] / grid->width - 1;
        *out++ = result.path[i] % grid->width - 1;
    }
    return array;
}

static PyObject *distance_array(const struct walled *walled) {
    if (!walled->work.distances)
        Py_RETURN_NONE;
    PyArrayObject *view = inside(&walled->grid, walled->work.distances, NPY_INT32, sizeof(int32_t));
    PyObject *copy = view ? PyArray_NewCopy(view, NPY_CORDER) : NULL;
    Py_XDECREF((PyObject *)view);
    return copy;
}

static PyObject *run(struct walled *walled, PyArrayObject *source, struct search_query query) {
    const struct search_grid *grid = &walled->grid;
    if (!walled_allocate(walled, query.algorithm))
        return PyErr_NoMemory();
    if (!fill(grid, grid->cells, NPY_BOOL, sizeof *grid->cells, source) ||
        (grid->costs && !fill(grid, grid->costs, NPY_DOUBLE, sizeof *grid->costs, source)))
        return NULL;

    PyThreadState *thread = PyEval_SaveThread();
    struct search_result result = search_path(grid, query, &walled->work);
    PyEval_RestoreThread(thread);

    PyObject *path = path_array(grid, result);
    PyObject *distances = path ? distance_array(walled) : NULL;
    return Py_BuildValue("NiN", path, result.expanded, distances);
}

PyObject *find_path_py(PyObject *module, PyObject *arguments) {
    (void)module;
    PyArrayObject *source;
    PyObject *start, *goal;
    int algorithm, diagonals;
    if (!PyArg_ParseTuple(arguments, "O!OOip", &PyArray_Type, &source, &start, &goal, &algorithm,
                          &diagonals))
        return NULL;
    if (algorithm < 0 || algorithm >= SEARCH_ALGORITHM_COUNT)
        return PyErr_Format(PyExc_ValueError, "unknown algorithm %d", algorithm);
    if (PyArray_NDIM(source) != 2 || PyArray_SIZE(source) == 0 ||
        PyArray_SIZE(source) > SEARCH_MAX_CELLS / 4) // The border at most triples a large grid.
        return PyErr_Format(PyExc_ValueError, "grid must be 2-D, with 1 to %d cells",
                            SEARCH_MAX_CELLS / 4);

    struct walled walled = {.grid = {.height = (int32_t)PyArray_DIM(source, 0) + 2,
                                     .width = (int32_t)PyArray_DIM(source, 1) + 2}};
    struct search_query query = {algorithm, .goal = SEARCH_NO_CELL, .diagonals = diagonals};
    if (!read_cell(&walled.grid, start, &query.start) ||
        (goal != Py_None && !read_cell(&walled.grid, goal, &query.goal)))
        return NULL;
    PyObject *answer = run(&walled, source, query);
    walled_free(&walled);
    return answer;
}
