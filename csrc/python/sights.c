// Observations and infos, in the form that Gymnasium's SyncVectorEnv gives them.

#include "python/batch_object.h"

bool sight_prepare(struct batch_object *self, enum output_name first, struct sight_arrays *out) {
    void *pointers[SIGHT_ARRAYS] = {&out->sight.observations, &out->sight.score, &out->sight.lives,
                                    &out->sight.level};
    for (int i = 0; i < SIGHT_ARRAYS; i++) {
        out->arrays[i] = output_array(&self->outputs[first + i], false, pointers[i]);
        if (!out->arrays[i])
            return false;
    }
    return true;
}

void sight_clear(struct sight_arrays *arrays) {
    for (int i = 0; i < SIGHT_ARRAYS; i++)
        Py_CLEAR(arrays->arrays[i]);
}

static PyObject *info_mask(struct batch_object *self, int value, const bool *present) {
    npy_intp count = (npy_intp)self->options.count;
    bool *marks = NULL;
    // Partial masks are rare, and must not overwrite the full ones when outputs are reused.
    PyObject *mask = present
                         ? PyArray_SimpleNew(1, &count, NPY_BOOL)
                         : output_array(&self->outputs[OUTPUT_INFO_MASKS + value], false, &marks);
    if (mask && present)
        memcpy(PyArray_DATA((PyArrayObject *)mask), present, (size_t)count);
    else if (mask)
        memset(marks, true, (size_t)count);
    return mask;
}

PyObject *sight_info(struct batch_object *self, const struct sight_arrays *seen,
                     const bool *present) {
    PyObject *info = PyDict_New();
    for (int value = 0; info && value < INFO_VALUES; value++) {
        PyObject *array = seen->arrays[1 + value];
        int64_t *numbers = PyArray_DATA((PyArrayObject *)array);
        for (size_t slot = 0, count = present ? self->options.count : 0; slot < count; slot++)
            numbers[slot] &= -(int64_t)present[slot];
        PyObject *mask = info_mask(self, value, present);
        if (!mask || PyDict_SetItem(info, self->info_keys[value], array) < 0 ||
            PyDict_SetItem(info, self->info_keys[INFO_VALUES + value], mask) < 0)
            Py_CLEAR(info);
        Py_XDECREF(mask);
    }
    return info;
}

// An object array with a copy of each marked slot's observation, and None elsewhere.
static PyObject *final_observations(PyObject *observations, const bool *ended, npy_intp count) {
    PyObject *finals = PyArray_Empty(1, &count, PyArray_DescrFromType(NPY_OBJECT), 0);
    PyObject **items = finals ? PyArray_DATA((PyArrayObject *)finals) : NULL;
    for (npy_intp slot = 0; finals && slot < count; slot++) {
        if (!ended[slot])
            continue;
        PyObject *row = PySequence_GetItem(observations, slot);
        Py_DECREF(items[slot]);
        items[slot] = row ? PyArray_NewCopy((PyArrayObject *)row, NPY_CORDER) : NULL;
        Py_XDECREF(row);
        if (!items[slot])
            Py_CLEAR(finals);
    }
    return finals;
}

// Takes over `value`, which may be NULL with an exception.
static bool put(PyObject *info, const char *key, PyObject *value) {
    const bool ok = value && PyDict_SetItemString(info, key, value) == 0;
    Py_XDECREF(value);
    return ok;
}

bool add_final_info(struct batch_object *self, PyObject *info, const struct sight_arrays *final,
                    const struct outcome *outcome) {
    const size_t count = self->options.count;
    if (!memchr(outcome->terminated, true, count) && !memchr(outcome->truncated, true, count))
        return true;
    bool *restrict ended = allocate(count, sizeof *ended);
    if (!ended)
        return false;
    for (size_t slot = 0; slot < count; slot++)
        ended[slot] = outcome->terminated[slot] | outcome->truncated[slot];
    const bool ok =
        put(info, "final_obs", final_observations(final->arrays[0], ended, (npy_intp)count)) &&
        put(info, "_final_obs", info_mask(self, 0, ended)) &&
        put(info, "final_info", sight_info(self, final, ended)) &&
        put(info, "_final_info", info_mask(self, 0, ended));
    PyMem_Free(ended);
    return ok;
}
