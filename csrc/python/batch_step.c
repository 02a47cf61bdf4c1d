// Batch.step, step_one and rollout.

#include "python/batch_object.h"

// A rollout looks for Ctrl-C after about this many frames, which take some milliseconds.
enum { FRAMES_BETWEEN_SIGNAL_CHECKS = 1 << 20 };

// Narrows to bytes, and gathers the bits that were cut off. Negative numbers count as large ones.
#define NARROW(type)                                                                               \
    static bool narrow_##type(const type *restrict wide, size_t count, uint8_t *restrict out) {    \
        type bits = 0;                                                                             \
        for (size_t i = 0; i < count; i++) {                                                       \
            bits |= wide[i];                                                                       \
            out[i] = (uint8_t)wide[i];                                                             \
        }                                                                                          \
        return bits == (uint8_t)bits;                                                              \
    }
NARROW(uint8_t)
NARROW(uint16_t)
NARROW(uint32_t)
NARROW(uint64_t)

static bool narrow(PyArrayObject *array, uint8_t *out) {
    const void *data = PyArray_DATA(array);
    const size_t count = (size_t)PyArray_SIZE(array), size = (size_t)PyArray_ITEMSIZE(array);
    const bool fits = size == 1   ? narrow_uint8_t(data, count, out)
                      : size == 2 ? narrow_uint16_t(data, count, out)
                      : size == 4 ? narrow_uint32_t(data, count, out)
                                  : narrow_uint64_t(data, count, out);
    uint8_t largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = out[i] > largest ? out[i] : largest;
    return fits && largest < PACENV_ACTION_COUNT;
}

static bool copy_actions(PyArrayObject *given, uint8_t *out) {
    PyArrayObject *array =
        (PyArrayObject *)(PyArray_ISCARRAY_RO(given)
                              ? Py_NewRef((PyObject *)given)
                              : PyArray_FROM_OTF((PyObject *)given, PyArray_TYPE(given),
                                                 NPY_ARRAY_CARRAY_RO));
    if (!array)
        return false;
    const bool ok = narrow(array, out);
    PyObject *low = ok ? NULL : PyArray_Min(array, NPY_RAVEL_AXIS, NULL);
    PyObject *high = low ? PyArray_Max(array, NPY_RAVEL_AXIS, NULL) : NULL;
    if (high)
        PyErr_Format(PyExc_ValueError, "actions must be from 0 to %d, not from %S to %S",
                     PACENV_ACTION_COUNT - 1, low, high);
    Py_XDECREF(low);
    Py_XDECREF(high);
    Py_DECREF(array);
    return ok;
}

// Actions of shape ([steps,] games[, players]).
static PyArrayObject *read_actions(const struct batch_object *self, PyObject *object,
                                   bool has_steps) {
    PyArrayObject *array = read_integer_array(object, "actions");
    if (!array)
        return NULL;
    const size_t count = self->options.count;
    const int players = self->world->players;
    if (PyArray_NDIM(array) == has_steps + 1 + (players > 1) &&
        (size_t)PyArray_DIM(array, has_steps) == count &&
        (players == 1 || PyArray_DIM(array, has_steps + 1) == players))
        return array;
    const char *steps = has_steps ? "steps, " : "";
    if (players > 1)
        wrong_shape(array, "actions", "(%s%zu, %d)", steps, count, players);
    else
        wrong_shape(array, "actions", "(%s%zu%s)", steps, count, has_steps ? "" : ",");
    Py_DECREF(array);
    return NULL;
}

static bool all_can_step(const struct batch_object *self) {
    const bool manual = self->options.autoreset == PACENV_AUTORESET_DISABLED;
    const Py_ssize_t slot = manual ? batch_first_ended(self->batch) : -1;
    if (slot >= 0 && self->options.count == 1)
        raise_gymnasium_error("ResetNeeded", "the episode has ended: call reset() first");
    else if (slot >= 0)
        raise_gymnasium_error("ResetNeeded", "slot %zd's episode has ended: reset it first", slot);
    return slot < 0;
}

PyObject *step_method(struct batch_object *self, PyObject *argument) {
    PyArrayObject *actions = all_can_step(self) ? read_actions(self, argument, false) : NULL;
    const bool valid = actions && copy_actions(actions, self->actions);
    Py_XDECREF((PyObject *)actions);
    if (!valid)
        return NULL;

    const bool same_step = self->options.autoreset == PACENV_AUTORESET_SAME_STEP;
    struct sight_arrays seen = {0}, final = {0};
    struct outcome outcome;
    struct output *outputs = self->outputs;
    PyObject *rewards = output_array(&outputs[OUTPUT_REWARDS], false, &outcome.rewards);
    PyObject *terminated =
        rewards ? output_array(&outputs[OUTPUT_TERMINATED], false, &outcome.terminated) : NULL;
    PyObject *truncated =
        terminated ? output_array(&outputs[OUTPUT_TRUNCATED], false, &outcome.truncated) : NULL;
    PyObject *info = NULL, *result = NULL;
    if (truncated && sight_prepare(self, OUTPUT_SIGHT, &seen) &&
        (!same_step || sight_prepare(self, OUTPUT_FINAL_SIGHT, &final))) {
        PyThreadState *thread = PyEval_SaveThread();
        batch_step(self->batch, self->actions, &outcome, &seen.sight, &final.sight);
        PyEval_RestoreThread(thread);
        info = sight_info(self, &seen, NULL);
    }
    if (info && (!same_step || add_final_info(self, info, &final, &outcome)))
        result = PyTuple_Pack(5, seen.arrays[0], rewards, terminated, truncated, info);
    Py_XDECREF(rewards);
    Py_XDECREF(terminated);
    Py_XDECREF(truncated);
    Py_XDECREF(info);
    sight_clear(&seen);
    sight_clear(&final);
    return result;
}

// The single environment's step. Making arrays of one element would take longer than playing.
PyObject *step_one_method(struct batch_object *self, PyObject *argument) {
    if (self->options.count != 1 || self->world->players != 1 ||
        self->options.autoreset != PACENV_AUTORESET_DISABLED) {
        PyErr_SetString(PyExc_ValueError, "a single environment has one game and one player");
        return NULL;
    }
    long long action;
    if (!all_can_step(self) ||
        !read_integer(argument, "action", 0, PACENV_ACTION_COUNT - 1, &action))
        return NULL;
    *self->actions = (uint8_t)action;

    double reward;
    bool terminated, truncated;
    int64_t values[INFO_VALUES];
    struct sight sight = {NULL, &values[0], &values[1], &values[2]};
    PyObject *observation = output_array(&self->outputs[OUTPUT_SIGHT], true, &sight.observations);
    if (!observation)
        return NULL;
    PyThreadState *thread = PyEval_SaveThread();
    batch_step(self->batch, self->actions, &(struct outcome){&reward, &terminated, &truncated},
               &sight, NULL);
    PyEval_RestoreThread(thread);

    PyObject *info = PyDict_New();
    for (int i = 0; info && i < INFO_VALUES; i++) {
        PyObject *value = PyLong_FromLongLong(values[i]);
        if (!value || PyDict_SetItem(info, self->info_keys[i], value) < 0)
            Py_CLEAR(info);
        Py_XDECREF(value);
    }
    PyObject *number = info ? PyFloat_FromDouble(reward) : NULL;
    PyObject *result = number
                           ? PyTuple_Pack(5, observation, number, terminated ? Py_True : Py_False,
                                          truncated ? Py_True : Py_False, info)
                           : NULL;
    Py_DECREF(observation);
    Py_XDECREF(number);
    Py_XDECREF(info);
    return result;
}

// After a signal, every game has taken the same number of the steps.
static bool roll_out(struct batch_object *self, const uint8_t *actions, size_t steps,
                     const struct outcome *outcome) {
    const size_t count = self->options.count;
    const int most_frames = self->options.frameskip + self->options.noop_max; // If it resets.
    const size_t frames_per_step = (count + MAX_LANES) * (size_t)most_frames;
    const size_t stretch = FRAMES_BETWEEN_SIGNAL_CHECKS / frames_per_step + 1;
    for (size_t done = 0; done < steps; done += stretch) {
        if (PyErr_CheckSignals() < 0)
            return false;
        const size_t at = done * count;
        PyThreadState *thread = PyEval_SaveThread();
        batch_rollout(self->batch, actions + at * (size_t)self->world->players,
                      steps - done < stretch ? steps - done : stretch,
                      &(struct outcome){outcome->rewards + at, outcome->terminated + at,
                                        outcome->truncated + at});
        PyEval_RestoreThread(thread);
    }
    return true;
}

static void *data_of(PyObject *tuple, Py_ssize_t index) {
    return PyArray_DATA((PyArrayObject *)PyTuple_GetItem(tuple, index));
}

PyObject *rollout_method(struct batch_object *self, PyObject *argument) {
    PyArrayObject *given = read_actions(self, argument, true);
    if (!given)
        return NULL;
    npy_intp shape[2] = {PyArray_DIM(given, 0), PyArray_DIM(given, 1)};
    const size_t size = (size_t)PyArray_SIZE(given);
    const double outcome_bytes = sizeof(double) + 2 * sizeof(bool);
    const double needed = (double)size + (double)shape[0] * (double)shape[1] * outcome_bytes;
    uint8_t *actions = fits_in_memory(needed, "this rollout") ? allocate(size, 1) : NULL;
    PyObject *result = NULL;
    if (actions && copy_actions(given, actions))
        result = Py_BuildValue("NNN", PyArray_SimpleNew(2, shape, NPY_FLOAT64),
                               PyArray_SimpleNew(2, shape, NPY_BOOL),
                               PyArray_SimpleNew(2, shape, NPY_BOOL));
    if (result &&
        !roll_out(self, actions, (size_t)shape[0],
                  &(struct outcome){data_of(result, 0), data_of(result, 1), data_of(result, 2)}))
        Py_CLEAR(result);
    PyMem_Free(actions);
    Py_DECREF(given);
    return result;
}
