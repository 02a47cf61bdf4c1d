// find_path.

#include "python/arrays.h"

const char *const algorithm_names[] = {
    [PACENV_BFS] = "bfs",     [PACENV_DFS] = "dfs",   [PACENV_UCS] = "ucs",
    [PACENV_ASTAR] = "astar", [PACENV_WAVE] = "wave", [PACENV_ALGORITHM_COUNT] = NULL};

static bool read_cell(PyObject *object, const char *name, int64_t cell[2]) {
    PyObject *row, *column;
    if (PyArg_Parse(object, "(OO)", &row, &column))
        return read_integer(row, name, &cell[0]) && read_integer(column, name, &cell[1]);
    return false;
}

static PyObject *find_path(PyObject *module, PyObject *arguments) {
    (void)module;
    PyArrayObject *given;
    PyObject *start, *given_goal, *given_algorithm, *neighbours;
    pacenv_path_query query = {0};
    int64_t goal[2];
    int algorithm;
    if (!PyArg_ParseTuple(arguments, "O!OOOO", &PyArray_Type, &given, &start, &given_goal,
                          &given_algorithm, &neighbours) ||
        !read_choice(given_algorithm, "algorithm", algorithm_names, &algorithm) ||
        !read_integer(neighbours, "neighbours", &query.neighbours) ||
        !read_cell(start, "start", query.start) ||
        (given_goal != Py_None && !read_cell(given_goal, "goal", goal)))
        return NULL;
    if (PyArray_NDIM(given) != 2 || PyArray_SIZE(given) > PACENV_MAX_CELLS) // Too large to convert.
        return wrong_shape(given, "grid", "(rows, columns), with 1 to %d cells", PACENV_MAX_CELLS);
    query.rows = PyArray_DIM(given, 0);
    query.columns = PyArray_DIM(given, 1);
    query.goal = given_goal == Py_None ? NULL : goal;
    query.algorithm = algorithm;

    const bool weighs =
        PyArray_ISFLOAT(given) ||
        (!PyArray_ISBOOL(given) && (algorithm == PACENV_UCS || algorithm == PACENV_ASTAR));
    OWNED PyObject *grid = PyArray_FROM_OTF((PyObject *)given, weighs ? NPY_FLOAT64 : NPY_BOOL,
                                            NPY_ARRAY_CARRAY_RO | NPY_ARRAY_FORCECAST);
    OWNED PyObject *distances = !grid ? NULL
                                : algorithm == PACENV_WAVE
                                    ? PyArray_SimpleNew(2, PyArray_DIMS(given), NPY_INT32)
                                    : Py_NewRef(Py_None);
    if (!distances)
        return NULL;
    query.costs = weighs ? data_of(grid) : NULL;
    query.open = weighs ? NULL : data_of(grid);
    query.distances = algorithm == PACENV_WAVE ? data_of(distances) : NULL;
    pacenv_path path;
    if (!CALL(pacenv_find_path, &query, &path))
        return NULL;
    const npy_intp shape[] = {(npy_intp)path.length, 2};
    PyObject *cells = PyArray_SimpleNew(2, shape, NPY_INT64);
    if (cells)
        memcpy(data_of(cells), path.cells, path.length * 2 * sizeof *path.cells);
    free(path.cells);
    return Py_BuildValue("NnO", cells, (Py_ssize_t)path.expanded, distances);
}

PyMethodDef path_functions[] = {{"find_path", find_path, METH_VARARGS, NULL}, {0}};
