// Batch.view, clone and restore.

#include "python/batch_object.h"

#include "batch/snapshot.h"

PyObject *view_method(struct batch_object *self, PyObject *arguments) {
    PyObject *name, *games;
    int view;
    long long count;
    if (!PyArg_ParseTuple(arguments, "OO:view", &name, &games) ||
        !read_choice(name, "view", view_names, &view) ||
        !read_integer(games, "count", 1, (long long)self->options.count, &count))
        return NULL;
    if (!self->world->views[view].axes[0])
        return PyErr_Format(PyExc_ValueError, "this game has no %U", name);

    struct output output = output_of_view(self->world, view, (size_t)count, 1);
    uint8_t *data;
    PyObject *array = output_array(&output, false, &data);
    output_clear(&output);
    if (array) {
        PyThreadState *thread = PyEval_SaveThread();
        batch_view(self->batch, view, (size_t)count, data);
        PyEval_RestoreThread(thread);
    }
    return array;
}

PyObject *clone_method(struct batch_object *self, PyObject *unused) {
    (void)unused;
    uint8_t *data;
    PyObject *array = output_array(&self->outputs[OUTPUT_SNAPSHOTS], false, &data);
    if (array) {
        PyThreadState *thread = PyEval_SaveThread();
        batch_clone(self->batch, data);
        PyEval_RestoreThread(thread);
    }
    return array;
}

// A private copy with a row per slot, or one row for all: what has been checked must not change.
static PyArrayObject *copy_snapshots(const struct batch_object *self, PyObject *object) {
    PyArrayObject *given = read_array(object);
    if (!given)
        return NULL;
    const size_t count = self->options.count;
    const int axes = PyArray_NDIM(given);
    const size_t rows = axes == 2 ? (size_t)PyArray_DIM(given, 0) : 1;
    PyObject *copy = NULL;
    if (PyArray_TYPE(given) != NPY_UINT8)
        PyErr_Format(PyExc_TypeError, "snapshots must be uint8, not %S", PyArray_DESCR(given));
    else if (axes < 1 || axes > 2 || (rows != 1 && rows != count))
        wrong_shape(given, "snapshots", "(%zu, bytes) or (bytes,)", count);
    else if ((size_t)PyArray_DIM(given, axes - 1) > snapshot_bytes(self->world, BATCH_MAX_STACK))
        PyErr_SetString(PyExc_ValueError, "these rows are longer than any snapshot of this game");
    else if (fits_in_memory((double)PyArray_SIZE(given), "these snapshots"))
        copy = PyArray_FROM_OF((PyObject *)given, NPY_ARRAY_CARRAY | NPY_ARRAY_ENSURECOPY);
    Py_DECREF(given);
    return (PyArrayObject *)copy;
}

PyObject *restore_method(struct batch_object *self, PyObject *argument) {
    PyArrayObject *snapshots = copy_snapshots(self, argument);
    if (!snapshots)
        return NULL;
    const uint8_t *data = PyArray_DATA(snapshots);
    const size_t size = (size_t)PyArray_DIM(snapshots, PyArray_NDIM(snapshots) - 1);
    const size_t rows = PyArray_NDIM(snapshots) == 2 ? (size_t)PyArray_DIM(snapshots, 0) : 1;

    PyObject *result = NULL;
    struct sight_arrays seen = {0};
    if (sight_prepare(self, OUTPUT_SIGHT, &seen)) {
        PyThreadState *thread = PyEval_SaveThread();
        const char *fault = NULL;
        size_t row = 0;
        for (; row < rows && !fault; row++)
            fault = snapshot_check(self->world, data + row * size, size);
        if (!fault)
            batch_restore(self->batch, data, rows > 1 ? size : 0, &seen.sight);
        PyEval_RestoreThread(thread);
        self->started |= !fault;
        result = fault ? PyErr_Format(PyExc_ValueError, "cannot restore snapshot %zu: %s", row - 1,
                                      fault)
                       : Py_NewRef(seen.arrays[0]);
    }
    sight_clear(&seen);
    Py_DECREF(snapshots);
    return result;
}
