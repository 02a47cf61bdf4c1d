// The methods of Batch that set up, reset, look at, clone and restore its slots.

#include "python/batch.h"

// A private copy of a mask with an element for each slot.
static PyObject *read_mask(const struct batch_object *self, PyArrayObject *mask, const char *name) {
    if (PyArray_TYPE(mask) != NPY_BOOL)
        return PyErr_Format(PyExc_TypeError, "%s must be bool, not %S", name, PyArray_DESCR(mask));
    if (PyArray_NDIM(mask) != 1 || PyArray_DIM(mask, 0) != self->count)
        return wrong_shape(mask, name, "(%zd,)", self->count);
    PyObject *copy = new_array(&bool_element, self->slots, NULL);
    for (npy_intp slot = 0; copy && slot < self->count; slot++)
        ((bool *)data_of(copy))[slot] = *(const uint8_t *)PyArray_GETPTR1(mask, slot) != 0;
    return copy;
}

// Slots as a number, a list of numbers or a mask. None stands for all, and leaves the indices NULL.
static PyObject *read_slots(const struct batch_object *self, PyObject *object,
                            pacenv_slots *slots) {
    *slots = (pacenv_slots){NULL, self->slots.count};
    if (object == Py_None)
        Py_RETURN_NONE;
    OWNED PyArrayObject *given = read_array(object);
    if (!given)
        return NULL;
    const bool is_mask = PyArray_TYPE(given) == NPY_BOOL && PyArray_NDIM(given) == 1 &&
                         PyArray_DIM(given, 0) == self->count;
    if (!is_mask && PyArray_SIZE(given) && (PyArray_NDIM(given) > 1 || !PyArray_ISINTEGER(given)))
        return PyErr_Format(
            PyExc_TypeError,
            "slots must be a list of integers or a mask of shape (%zd,), not %S with %d axes",
            self->count, PyArray_DESCR(given), PyArray_NDIM(given));
    if (!fits_in_memory((double)PyArray_SIZE(given) * sizeof(int64_t), "so many slots"))
        return NULL;
    OWNED PyObject *listed = is_mask ? PyArray_Nonzero(given) : Py_NewRef((PyObject *)given);
    PyObject *indices =
        listed ? PyArray_FROM_OTF(listed, NPY_INT64,
                                  NPY_ARRAY_CARRAY | NPY_ARRAY_ENSURECOPY | NPY_ARRAY_FORCECAST)
               : NULL;
    if (indices)
        *slots = (pacenv_slots){data_of(indices), (size_t)PyArray_SIZE((PyArrayObject *)indices)};
    return indices;
}

static PyObject *read_weights(const struct batch_object *self, PyObject *object) {
    const npy_intp count = (npy_intp)self->game->description->maze_count;
    OWNED PyArrayObject *given = read_array(object);
    if (!given)
        return NULL;
    if (!PyArray_ISINTEGER(given) && !PyArray_ISFLOAT(given) && !PyArray_ISBOOL(given))
        return PyErr_Format(PyExc_TypeError, "maze_weights must be numbers, not %S",
                            PyArray_DESCR(given));
    if (PyArray_NDIM(given) != 1 || PyArray_DIM(given, 0) != count)
        return wrong_shape(given, "maze_weights", "(%zd,)", count);
    return PyArray_FROM_OTF((PyObject *)given, NPY_FLOAT64,
                            NPY_ARRAY_CARRAY | NPY_ARRAY_ENSURECOPY | NPY_ARRAY_FORCECAST);
}

PyObject *configure_method(struct batch_object *self, PyObject *arguments) {
    PyObject *given_slots, *maze, *level, *lives, *given_weights, *ghosts, *given_cunning;
    if (!PyArg_ParseTuple(arguments, "OOOOOOO:configure", &given_slots, &maze, &level, &lives,
                          &given_weights, &ghosts, &given_cunning))
        return NULL;
    pacenv_slots slots;
    pacenv_mind minds[PACENV_GHOSTS];
    double cunning;
    const bool fixes_cunning = given_cunning != Py_Ellipsis && given_cunning != Py_None;
    pacenv_changes changes = {.ghosts = ghosts != Py_None ? minds : NULL,
                              .cunning = fixes_cunning ? &cunning : NULL,
                              .cunning_by_level = given_cunning == Py_None};
    OWNED PyObject *indices = read_slots(self, given_slots, &slots);
    OWNED PyObject *numbers =
        indices ? read_start(maze, level, lives, slots.count, &changes.start) : NULL;
    OWNED PyObject *weights =
        numbers && given_weights != Py_None ? read_weights(self, given_weights) : NULL;
    changes.maze_weights = data_of(weights);
    if (PyErr_Occurred() || (changes.ghosts && !read_minds(ghosts, minds)) ||
        (fixes_cunning && !read_real(given_cunning, "cunning", &cunning)) ||
        !CALL(pacenv_batch_configure, self->batch, slots.indices ? &slots : NULL, &changes))
        return NULL;
    return Py_NewRef(weights ? weights : Py_None);
}

PyObject *configuration_method(struct batch_object *self, PyObject *unused) {
    (void)unused;
    static const struct element row = {NPY_INT64,
                                       1,
                                       {sizeof(pacenv_configuration) / sizeof(int64_t)},
                                       sizeof(pacenv_configuration)};
    OWNED PyObject *out = new_array(&row, self->slots, NULL);
    return out && CALL(pacenv_batch_configuration, self->batch, data_of(out)) ? Py_NewRef(out)
                                                                              : NULL;
}

PyObject *reset_method(struct batch_object *self, PyObject *arguments) {
    PyObject *seed, *given_mask, *rng, *maze, *level, *lives;
    int single;
    if (!PyArg_ParseTuple(arguments, "pOOOOOO:reset", &single, &seed, &given_mask, &rng, &maze,
                          &level, &lives))
        return NULL;
    const size_t count = self->slots.count;
    pacenv_reset request = {0};
    OWNED PyObject *seeded = NULL;
    OWNED PyObject *states = read_numbers(rng, "rng", count, 1, &request.rng);
    OWNED PyObject *numbers = states ? read_start(maze, level, lives, count, &request.start) : NULL;
    OWNED PyArrayObject *mask = numbers && given_mask != Py_None ? read_array(given_mask) : NULL;
    OWNED PyObject *chosen = mask ? read_mask(self, mask, "reset_mask") : NULL;
    OWNED PyObject *seeds =
        !PyErr_Occurred() && seed != Py_None ? read_seeds(seed, count, &seeded) : NULL;
    if (PyErr_Occurred())
        return NULL;
    request.chosen = data_of(chosen);
    request.seeds = data_of(seeds);
    request.seeded = data_of(seeded);

    if (single && count == 1) {
        OWNED PyObject *observation = single_observation(self);
        if (!observation || !CALL(pacenv_batch_reset, self->batch, &request, &self->single.output))
            return NULL;
        return Py_BuildValue("ON", observation,
                             scalar_info(&self->single, self->schema, self->columns));
    }
    RESULTS(results);
    if (!make_output(self, &results, BUFFERS_OUTPUT) ||
        !CALL(pacenv_batch_reset, self->batch, &request, &results.output))
        return NULL;
    const struct info_masks masks = masks_for(self, request.chosen);
    return Py_BuildValue("ON", results.arrays[COLUMN_OBSERVATIONS],
                         results_info(&results, self->schema, &masks));
}

PyObject *view_method(struct batch_object *self, PyObject *arguments) {
    PyObject *name, *given_count;
    int view;
    int64_t count = 1;
    if (!PyArg_ParseTuple(arguments, "OO:view", &name, &given_count) ||
        !read_choice(name, "obs_type", view_names, &view) ||
        (given_count != Py_None && !read_integer(given_count, "count", &count)))
        return NULL;
    const npy_intp length = Py_MAX(0, Py_MIN(count, self->count));
    OWNED PyObject *out =
        new_array(&self->schema->views[view],
                  (struct leading){given_count != Py_None, &length, (size_t)length}, NULL);
    return out && CALL(pacenv_batch_view, self->batch, view, count, data_of(out)) ? Py_NewRef(out)
                                                                                  : NULL;
}

PyObject *clone_method(struct batch_object *self, PyObject *unused) {
    (void)unused;
    OWNED PyObject *out =
        new_array(&self->schema->snapshot, self->slots, &self->buffers[BUFFERS_SNAPSHOTS]);
    return out && CALL_RELEASING(self->long_calls, pacenv_batch_clone, self->batch, data_of(out))
               ? Py_NewRef(out)
               : NULL;
}

// `count` rows, or one for all. The library checks its own copy of each, so they need not be
// private.
static PyObject *read_snapshots(const struct batch_object *self, PyObject *object, size_t count,
                                pacenv_states *snapshots) {
    OWNED PyArrayObject *given = read_array(object);
    if (!given)
        return NULL;
    const int axes = PyArray_NDIM(given);
    const size_t rows = axes == 2 ? (size_t)PyArray_DIM(given, 0) : 1;
    if (PyArray_TYPE(given) != NPY_UINT8)
        return PyErr_Format(PyExc_TypeError, "snapshots must be uint8, not %S",
                            PyArray_DESCR(given));
    if (axes < 1 || axes > 2 || (rows != 1 && rows != count))
        return wrong_shape(given, "snapshots", "(%zu, bytes) or (bytes,)", count);
    const size_t width = (size_t)PyArray_DIM(given, axes - 1);
    if (width > self->schema->snapshot.bytes * PACENV_MAX_STACK)
        return PyErr_Format(PyExc_ValueError,
                            "these rows are longer than any snapshot of this game");
    PyObject *array = PyArray_ISCARRAY_RO(given) ? Py_NewRef((PyObject *)given)
                      : fits_in_memory((double)PyArray_SIZE(given), "these snapshots")
                          ? PyArray_NewCopy(given, NPY_CORDER)
                          : NULL;
    *snapshots = (pacenv_states){data_of(array), width, rows == 1 ? 0 : width};
    return array;
}

PyObject *restore_method(struct batch_object *self, PyObject *arguments) {
    PyObject *given_snapshots, *given_slots, *seed;
    int single, shared_streams;
    if (!PyArg_ParseTuple(arguments, "pOOOp:restore", &single, &given_snapshots, &given_slots,
                          &seed, &shared_streams))
        return NULL;
    pacenv_slots slots;
    pacenv_states snapshots = {0};
    OWNED PyObject *indices = read_slots(self, given_slots, &slots);
    OWNED PyObject *rows =
        indices ? read_snapshots(self, given_snapshots, slots.count, &snapshots) : NULL;
    OWNED PyObject *seeds = rows && seed != Py_None ? read_seeds(seed, slots.count, NULL) : NULL;
    OWNED PyObject *observations =
        PyErr_Occurred() ? NULL
        : single && self->count == 1
            ? single_observation(self)
            : new_array(&self->schema->observation, self->slots, &self->buffers[BUFFERS_OUTPUT]);
    if (!observations)
        return NULL;
    // As in a reset, an integer s gives slot i the seed s + i.
    const bool one_seed = seeds && PyObject_Size(seed) < 0;
    PyErr_Clear();
    for (size_t i = 0; one_seed && slots.indices && i < slots.count; i++)
        ((uint64_t *)data_of(seeds))[i] += (uint64_t)slots.indices[i] - i;

    const pacenv_restore request = {slots.indices ? &slots : NULL, data_of(seeds), shared_streams};
    const pacenv_output output = {.observations = data_of(observations)};
    return CALL_RELEASING(self->long_calls, pacenv_batch_restore, self->batch, snapshots, &request,
                          &output)
               ? Py_NewRef(observations)
               : NULL;
}
