// Batch.step, step_one and rollout.

#include "python/batch.h"

// Actions of shape ([steps,] games[, players]).
static PyArrayObject *read_actions(const struct batch_object *self, PyObject *object,
                                   bool has_steps) {
    OWNED PyArrayObject *array = read_integer_array(object, "actions");
    if (!array)
        return NULL;
    const int players = self->players;
    if (PyArray_NDIM(array) == has_steps + 1 + (players > 1) &&
        PyArray_DIM(array, has_steps) == self->count &&
        (players == 1 || PyArray_DIM(array, has_steps + 1) == players))
        return (PyArrayObject *)Py_NewRef((PyObject *)array);
    const char *steps = has_steps ? "steps, " : "";
    return players > 1 ? wrong_shape(array, "actions", "(%s%zd, %d)", steps, self->count, players)
                       : wrong_shape(array, "actions", "(%s%zd%s)", steps, self->count,
                                     has_steps ? "" : ",");
}

// An object array with a copy of each marked slot's observation, and None elsewhere.
static PyObject *final_observations(PyObject *observations, const bool *ended, npy_intp count) {
    OWNED PyObject *finals = PyArray_Empty(1, &count, PyArray_DescrFromType(NPY_OBJECT), 0);
    PyObject **items = data_of(finals);
    for (npy_intp slot = 0; finals && slot < count; slot++) {
        if (!ended[slot])
            continue;
        OWNED PyObject *row = PySequence_GetItem(observations, slot);
        PyObject *copy = row ? PyArray_NewCopy((PyArrayObject *)row, NPY_CORDER) : NULL;
        if (!copy)
            return NULL;
        Py_DECREF(items[slot]);
        items[slot] = copy;
    }
    return Py_XNewRef(finals);
}

// Adds final_obs and final_info for the episodes that ended, if any did.
static bool add_final_info(struct batch_object *self, PyObject *info, const struct results *final,
                           pacenv_outcome outcome) {
    const size_t count = self->slots.count;
    if (!memchr(outcome.terminated, true, count) && !memchr(outcome.truncated, true, count))
        return true;
    OWNED PyObject *array = new_array(&bool_element, self->slots, NULL);
    bool *restrict ended = data_of(array);
    for (size_t slot = 0; ended && slot < count; slot++)
        ended[slot] = outcome.terminated[slot] | outcome.truncated[slot];
    const struct info_masks masks = masks_for(self, ended);
    return ended &&
           put(info, "final_obs",
               final_observations(final->arrays[COLUMN_OBSERVATIONS], ended, self->count)) &&
           put(info, "_final_obs", Py_NewRef(array)) &&
           put(info, "final_info", results_info(final, self->schema, &masks)) &&
           put(info, "_final_info", info_mask(&masks, 0));
}

PyObject *step_method(struct batch_object *self, PyObject *argument) {
    OWNED PyArrayObject *actions = read_actions(self, argument, false);
    if (!actions || !narrow_actions(actions, true, self->actions))
        return NULL;
    RESULTS(results);
    RESULTS(final);
    OWNED PyObject *rewards =
        new_array(&double_element, self->slots, &self->buffers[BUFFERS_REWARDS]);
    OWNED PyObject *terminated =
        rewards ? new_array(&bool_element, self->slots, &self->buffers[BUFFERS_TERMINATED]) : NULL;
    OWNED PyObject *truncated =
        terminated ? new_array(&bool_element, self->slots, &self->buffers[BUFFERS_TRUNCATED])
                   : NULL;
    const pacenv_outcome outcome = {data_of(rewards), data_of(terminated), data_of(truncated)};
    if (!truncated || !make_output(self, &results, BUFFERS_OUTPUT) ||
        (self->same_step && !make_output(self, &final, BUFFERS_FINAL)) ||
        !CALL_RELEASING(self->long_calls, pacenv_batch_step, self->batch, self->actions, &outcome,
                        &results.output, self->same_step ? &final.output : NULL))
        return NULL;
    const struct info_masks masks = masks_for(self, NULL);
    OWNED PyObject *info = results_info(&results, self->schema, &masks);
    if (!info || (self->same_step && !add_final_info(self, info, &final, outcome)))
        return NULL;
    return PyTuple_Pack(5, results.arrays[COLUMN_OBSERVATIONS], rewards, terminated, truncated,
                        info);
}

static bool read_action(PyObject *object, uint8_t *action) {
    int64_t value;
    if (!read_integer(object, "action", &value))
        return false;
    *action = (uint8_t)value;
    return *action == value || PyErr_Format(PyExc_ValueError, "action must be from 0 to %d, not %R",
                                            PACENV_ACTION_COUNT - 1, object);
}

static bool read_player_actions(struct batch_object *self, PyObject *object) {
    if (self->players == 1)
        return read_action(object, self->actions);
    OWNED PyObject *items =
        PyObject_Size(object) == self->players ? PySequence_Tuple(object) : NULL;
    if (!items || PyTuple_Size(items) != self->players)
        return PyErr_Occurred() ? NULL
                                : PyErr_Format(PyExc_ValueError,
                                               "action needs an integer for each of the %d players",
                                               self->players);
    for (int player = 0; player < self->players; player++)
        if (!read_action(PyTuple_GetItem(items, player), &self->actions[player]))
            return false;
    return true;
}

PyObject *step_one_method(struct batch_object *self, PyObject *argument) {
    if (self->count != 1)
        return PyErr_Format(PyExc_ValueError, "a single environment has one game");
    if (!read_player_actions(self, argument))
        return NULL;
    double reward;
    bool terminated, truncated;
    OWNED PyObject *observation = single_observation(self);
    const pacenv_outcome outcome = {&reward, &terminated, &truncated};
    if (!observation || !CALL_RELEASING(self->long_calls, pacenv_batch_step, self->batch,
                                        self->actions, &outcome, &self->single.output, NULL))
        return NULL;
    OWNED PyObject *info = scalar_info(&self->single, self->schema, self->columns);
    OWNED PyObject *number = info ? PyFloat_FromDouble(reward) : NULL;
    return number ? PyTuple_Pack(5, observation, number, terminated ? Py_True : Py_False,
                                 truncated ? Py_True : Py_False, info)
                  : NULL;
}

// Runs Python's signal handlers, and says whether one has raised.
static bool interrupted(void *thread) {
    PyEval_RestoreThread(thread);
    const bool raised = PyErr_CheckSignals() < 0;
    PyEval_SaveThread();
    return raised;
}

PyObject *rollout_method(struct batch_object *self, PyObject *argument) {
    OWNED PyArrayObject *given = read_actions(self, argument, true);
    if (!given)
        return NULL;
    const npy_intp shape[2] = {PyArray_DIM(given, 0), self->count};
    const struct leading leading = {2, shape, (size_t)shape[0] * (size_t)shape[1]};
    const struct element row = {NPY_UINT8, 1, {self->players}, (size_t)self->players};
    if (!fits_in_memory((double)leading.count *
                            (double)(row.bytes + sizeof(double) + 2 * sizeof(bool)),
                        "this rollout"))
        return NULL;
    OWNED PyObject *actions = new_array(&row, leading, NULL);
    OWNED PyObject *rewards = actions && narrow_actions(given, true, data_of(actions))
                                  ? new_array(&double_element, leading, NULL)
                                  : NULL;
    OWNED PyObject *terminated = rewards ? new_array(&bool_element, leading, NULL) : NULL;
    OWNED PyObject *truncated = terminated ? new_array(&bool_element, leading, NULL) : NULL;
    const pacenv_outcome outcome = {data_of(rewards), data_of(terminated), data_of(truncated)};
    PyThreadState *thread = PyThreadState_Get();
    if (!truncated ||
        !CALL(pacenv_batch_rollout, self->batch, data_of(actions), (size_t)shape[0], &outcome,
              interrupted, thread) ||
        PyErr_Occurred())
        return NULL;
    return PyTuple_Pack(3, rewards, terminated, truncated);
}
