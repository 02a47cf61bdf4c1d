// Batch.reset.

#include "python/batch_object.h"

// A reset_request that owns its arrays.
struct request {
    bool *chosen, *seeded;
    uint64_t *seeds;
    uint32_t *random_states;
};

// Seeds count modulo 2^64.
static bool read_seed(PyObject *object, uint64_t *seed) {
    PyObject *index = read_index(object, "seed");
    if (!index)
        return false;
    int overflow;
    const long long small = PyLong_AsLongLongAndOverflow(index, &overflow);
    const bool negative = overflow ? overflow < 0 : small < 0;
    *seed = PyLong_AsUnsignedLongLongMask(index);
    Py_DECREF(index);
    if (negative)
        PyErr_SetString(PyExc_ValueError, "seed must not be negative");
    return !negative;
}

static bool read_seeds(PyObject *object, size_t count, struct request *request) {
    request->seeds = allocate(count, sizeof *request->seeds);
    if (!request->seeds)
        return false;
    if (!is_sequence(object)) {
        const bool ok = read_seed(object, request->seeds);
        for (size_t slot = 1; slot < count; slot++)
            request->seeds[slot] = request->seeds[0] + slot;
        return ok;
    }
    request->seeded = allocate(count, sizeof *request->seeded);
    PyObject *items = request->seeded ? read_sequence(object, "seed", count) : NULL;
    bool ok = items != NULL;
    for (size_t slot = 0; ok && slot < count; slot++) {
        PyObject *item = PyTuple_GetItem(items, (Py_ssize_t)slot);
        request->seeded[slot] = item != Py_None;
        ok = item == Py_None || read_seed(item, &request->seeds[slot]);
    }
    Py_XDECREF(items);
    return ok;
}

static bool read_mask(const struct batch_object *self, PyObject *object, struct request *request) {
    const size_t count = self->options.count;
    PyArrayObject *mask = read_array(object);
    if (!mask)
        return false;
    if (PyArray_TYPE(mask) != NPY_BOOL)
        PyErr_Format(PyExc_TypeError, "reset_mask must be bool, not %S", PyArray_DESCR(mask));
    else if (PyArray_NDIM(mask) != 1 || (size_t)PyArray_DIM(mask, 0) != count)
        wrong_shape(mask, "reset_mask", "(%zu,)", count);
    else
        request->chosen = allocate(count, sizeof *request->chosen);
    for (size_t slot = 0; request->chosen && slot < count; slot++)
        request->chosen[slot] = *(const uint8_t *)PyArray_GETPTR1(mask, (npy_intp)slot) != 0;
    Py_DECREF(mask);
    if (!request->chosen)
        return false;

    if (!memchr(request->chosen, true, count))
        PyErr_SetString(PyExc_ValueError, "reset_mask must choose at least one slot");
    else if (!self->started && memchr(request->chosen, false, count))
        raise_gymnasium_error("ResetNeeded", "the first reset must start all games, not some");
    return !PyErr_Occurred();
}

static bool read_request(const struct batch_object *self, PyObject *arguments,
                         struct request *request) {
    const size_t count = self->options.count;
    PyObject *seed, *mask, *rng;
    if (!PyArg_ParseTuple(arguments, "OOO:reset", &seed, &mask, &rng) ||
        (seed != Py_None && !read_seeds(seed, count, request)) ||
        (mask != Py_None && !read_mask(self, mask, request)))
        return false;
    if (rng != Py_None)
        request->random_states = read_per_slot(rng, "rng", count, 1, UINT32_MAX);
    return rng == Py_None || request->random_states;
}

PyObject *reset_method(struct batch_object *self, PyObject *arguments) {
    PyObject *result = NULL;
    struct request request = {0};
    struct sight_arrays seen = {0};
    if (read_request(self, arguments, &request) && sight_prepare(self, OUTPUT_SIGHT, &seen)) {
        PyThreadState *thread = PyEval_SaveThread();
        batch_reset(self->batch,
                    &(struct reset_request){request.chosen, request.seeds, request.seeded,
                                            request.random_states},
                    &seen.sight);
        PyEval_RestoreThread(thread);
        self->started = true;
        result = Py_BuildValue("ON", seen.arrays[0], sight_info(self, &seen, request.chosen));
    }
    sight_clear(&seen);
    PyMem_Free(request.chosen);
    PyMem_Free(request.seeded);
    PyMem_Free(request.seeds);
    PyMem_Free(request.random_states);
    return result;
}
