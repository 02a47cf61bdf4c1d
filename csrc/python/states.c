// The methods of Game that take games as values. They keep nothing, so threads may share a Game.

#include "python/game.h"

#define SELF ((struct game_object *)self)

// The states of a call. The library checks its own copy of each, so these need not be private.
struct given_states {
    PyObject *array;
    pacenv_states rows;
    struct leading leading;
    npy_intp shape[NPY_MAXDIMS];
};

static void given_clear(struct given_states *given) {
    Py_XDECREF(given->array);
}

#define GIVEN(name)                                                                                \
    __attribute__((cleanup(given_clear))) struct given_states name;                                \
    name.array = NULL;                                                                             \
    name.leading = (struct leading){0};                                                            \
    name.rows = (pacenv_states) {                                                                  \
        0                                                                                          \
    }

// `axes` are all but the last of the array's.
static bool take_leading(struct given_states *given, PyArrayObject *array, int axes) {
    memcpy(given->shape, PyArray_DIMS(array), (size_t)axes * sizeof *given->shape);
    given->leading =
        (struct leading){axes, given->shape, (size_t)PyArray_MultiplyList(given->shape, axes)};
    return fits_in_memory((double)given->leading.count * sizeof(int64_t), "so many states");
}

// Reads rows in place if they are evenly spaced, as in a slice or a broadcast.
static bool read_states(PyObject *object, struct given_states *given) {
    OWNED PyArrayObject *array = read_array(object);
    if (!array)
        return false;
    if (PyArray_TYPE(array) != NPY_UINT8)
        return PyErr_Format(PyExc_TypeError, "states must be uint8, not %S", PyArray_DESCR(array));
    const int axes = PyArray_NDIM(array) - 1;
    if (axes < 0)
        return wrong_shape(array, "states", "(..., bytes)");
    if (!take_leading(given, array, axes))
        return false;

    const npy_intp *strides = PyArray_STRIDES(array), width = PyArray_DIM(array, axes);
    npy_intp stride = axes ? strides[axes - 1] : width;
    bool even = strides[axes] == 1 && stride >= 0;
    for (int axis = 0; axis + 1 < axes; axis++)
        even &= strides[axis] == strides[axis + 1] * given->shape[axis + 1];
    if (even)
        given->array = Py_NewRef((PyObject *)array);
    else if (fits_in_memory((double)PyArray_SIZE(array), "these states"))
        given->array = PyArray_NewCopy(array, NPY_CORDER);
    given->rows =
        (pacenv_states){data_of(given->array), (size_t)width, (size_t)(even ? stride : width)};
    return given->array;
}

PyObject *game_reset(PyObject *self, PyObject *arguments) {
    PyArrayObject *given_seeds;
    PyObject *maze, *level, *lives;
    GIVEN(games);
    if (!PyArg_ParseTuple(arguments, "O!OOO:reset", &PyArray_Type, &given_seeds, &maze, &level,
                          &lives) ||
        !take_leading(&games, given_seeds, PyArray_NDIM(given_seeds)))
        return NULL;
    const struct schema *schema = &SELF->schema;
    const size_t count = games.leading.count;
    pacenv_start start;
    RESULTS(results);
    OWNED PyObject *states = new_array(&schema->snapshot, games.leading, NULL);
    OWNED PyObject *flat = states ? PyArray_Ravel(given_seeds, NPY_CORDER) : NULL;
    OWNED PyObject *seeds = flat ? read_seeds(flat, count, NULL) : NULL;
    OWNED PyObject *numbers = seeds ? read_start(maze, level, lives, count, &start) : NULL;
    if (!numbers ||
        !results_make(&results, schema, 1 << COLUMN_OBSERVATIONS, games.leading, NULL) ||
        !CALL(pacenv_states_reset, SELF->game, count, data_of(seeds), &start, data_of(states),
              &results.output))
        return NULL;
    return PyTuple_Pack(2, states, results.arrays[COLUMN_OBSERVATIONS]);
}

// The caller's array at this place of `out`, or a new one if `out` is None.
static PyObject *out_array(PyObject *out, Py_ssize_t index, const struct element *element,
                           struct leading leading) {
    if (out == Py_None)
        return new_array(element, leading, NULL);
    PyArrayObject *array = (PyArrayObject *)PyTuple_GetItem(out, index);
    if (array && PyArray_Check((PyObject *)array) && PyArray_TYPE(array) == element->type &&
        PyArray_ISCARRAY(array) && (size_t)PyArray_NBYTES(array) == leading.count * element->bytes)
        return Py_NewRef((PyObject *)array);
    PyErr_Clear();
    return PyErr_Format(
        PyExc_ValueError,
        "out[%zd] must be a writable, contiguous array with the size and dtype of its result",
        index);
}

// The actions as bytes, with an axis of players if there are several.
static PyObject *read_actions(PyObject *object, struct leading leading, int players, bool strict) {
    OWNED PyArrayObject *given = read_integer_array(object, "actions");
    if (!given)
        return NULL;
    if (PyArray_NDIM(given) != leading.axes + (players > 1) ||
        !PyArray_CompareLists(PyArray_DIMS(given), leading.shape, leading.axes) ||
        (players > 1 && PyArray_DIM(given, leading.axes) != players)) {
        OWNED PyObject *shape = PyArray_IntTupleFromIntp(leading.axes, leading.shape);
        return shape ? wrong_shape(given, "actions", players > 1 ? "%R + (%d,)" : "%R", shape,
                                   players)
                     : NULL;
    }
    OWNED PyObject *actions =
        new_array(&(struct element){NPY_UINT8, 1, {players}, (size_t)players}, leading, NULL);
    return actions && narrow_actions(given, strict, data_of(actions)) ? Py_NewRef(actions) : NULL;
}

PyObject *game_step(PyObject *self, PyObject *arguments) {
    PyObject *given_states, *given_actions, *given_seeds, *out;
    int autoreset, strict;
    GIVEN(given);
    if (!PyArg_ParseTuple(arguments, "OOOppO:step", &given_states, &given_actions, &given_seeds,
                          &autoreset, &strict, &out) ||
        !read_states(given_states, &given))
        return NULL;
    const struct schema *schema = &SELF->schema;
    const struct leading leading = given.leading;
    RESULTS(results);
    OWNED PyObject *states = out_array(out, 0, &schema->snapshot, leading);
    OWNED PyObject *observations = states ? out_array(out, 1, &schema->observation, leading) : NULL;
    OWNED PyObject *final = !observations ? NULL
                            : autoreset   ? out_array(out, 2, &schema->observation, leading)
                                          : Py_NewRef(observations);
    OWNED PyObject *actions =
        final ? read_actions(given_actions, leading, SELF->description->players, strict) : NULL;
    OWNED PyObject *rewards = actions ? new_array(&double_element, leading, NULL) : NULL;
    OWNED PyObject *terminated = rewards ? new_array(&bool_element, leading, NULL) : NULL;
    OWNED PyObject *truncated = terminated ? new_array(&bool_element, leading, NULL) : NULL;
    OWNED PyObject *refused = truncated && !strict ? new_array(&bool_element, leading, NULL) : NULL;
    OWNED PyObject *seeds = !PyErr_Occurred() && given_seeds != Py_None
                                ? read_seeds(given_seeds, leading.count, NULL)
                                : NULL;
    if (PyErr_Occurred() ||
        !results_make(&results, schema, schema->columns & ~(1 << COLUMN_OBSERVATIONS), leading,
                      NULL))
        return NULL;

    // The info is that of the step itself, whether or not a reset follows.
    results.output.observations = data_of(final);
    const pacenv_output after_reset = {.observations = data_of(observations)};
    const pacenv_step_extras extras = {data_of(seeds), autoreset,
                                       autoreset ? &results.output : NULL, data_of(refused)};
    const pacenv_outcome outcome = {data_of(rewards), data_of(terminated), data_of(truncated)};
    if (!CALL(pacenv_states_step, SELF->game, leading.count, given.rows, data_of(actions), &extras,
              data_of(states), &outcome, autoreset ? &after_reset : &results.output))
        return NULL;
    OWNED PyObject *info = results_info(&results, schema, NULL);
    if (!info || (autoreset && PyDict_SetItemString(info, "final_observation", final) < 0) ||
        (refused && PyDict_SetItemString(info, "error", refused) < 0))
        return NULL;
    return PyTuple_Pack(6, states, observations, rewards, terminated, truncated, info);
}

PyObject *game_observe(PyObject *self, PyObject *arguments) {
    PyObject *states;
    GIVEN(given);
    if (!PyArg_ParseTuple(arguments, "O:observe", &states) || !read_states(states, &given))
        return NULL;
    OWNED PyObject *observations = new_array(&SELF->schema.observation, given.leading, NULL);
    const pacenv_output output = {.observations = data_of(observations)};
    return observations &&
                   CALL(pacenv_states_observe, SELF->game, given.leading.count, given.rows, &output)
               ? Py_NewRef(observations)
               : NULL;
}

PyObject *game_view(PyObject *self, PyObject *arguments) {
    PyObject *states, *name;
    int view;
    GIVEN(given);
    if (!PyArg_ParseTuple(arguments, "OO:view", &states, &name) ||
        !read_choice(name, "obs_type", view_names, &view) || !read_states(states, &given))
        return NULL;
    OWNED PyObject *out = new_array(&SELF->schema.views[view], given.leading, NULL);
    return out && CALL(pacenv_states_view, SELF->game, given.leading.count, given.rows, view,
                       data_of(out))
               ? Py_NewRef(out)
               : NULL;
}

PyObject *game_reseed(PyObject *self, PyObject *arguments) {
    PyObject *states, *given_seeds;
    GIVEN(given);
    if (!PyArg_ParseTuple(arguments, "OO:reseed", &states, &given_seeds) ||
        !read_states(states, &given))
        return NULL;
    OWNED PyObject *out = new_array(&SELF->schema.snapshot, given.leading, NULL);
    OWNED PyObject *seeds = out ? read_seeds(given_seeds, given.leading.count, NULL) : NULL;
    return seeds && CALL(pacenv_states_reseed, SELF->game, given.leading.count, given.rows,
                         data_of(seeds), data_of(out))
               ? Py_NewRef(out)
               : NULL;
}

// Reads one argument of an edit, and keeps its array alive in `owners`.
static bool take_numbers(PyObject *owners, PyObject *object, const char *name, size_t count,
                         size_t width, pacenv_numbers *numbers) {
    OWNED PyObject *array = read_numbers(object, name, count, width, numbers);
    return array && PyList_Append(owners, array) == 0;
}

static bool take_dots(PyObject *owners, PyObject *object, const pacenv_description *description,
                      size_t count, pacenv_position *position) {
    if (object == Py_None)
        return true;
    const size_t size =
        (size_t)description->dots_shape[0] * (size_t)Py_MAX(description->dots_shape[1], 1);
    OWNED PyObject *dots =
        PyArray_FROM_OTF(object, NPY_BOOL, NPY_ARRAY_CARRAY | NPY_ARRAY_ENSURECOPY);
    if (!dots)
        return false;
    const size_t given = (size_t)PyArray_SIZE((PyArrayObject *)dots);
    if (given != size && given != count * size)
        return wrong_shape((PyArrayObject *)dots, "dots", "(%zu,) or (%zu,)", size, count * size);
    position->dots = data_of(dots);
    position->dots_step = given == size ? 0 : size;
    return PyList_Append(owners, dots) == 0;
}

PyObject *game_edit(PyObject *self, PyObject *arguments) {
    PyObject *states, *pacman, *enemies, *dots, *level, *lives, *score, *fright;
    GIVEN(given);
    if (!PyArg_ParseTuple(arguments, "OOO!OOOOO:edit", &states, &pacman, &PyTuple_Type, &enemies,
                          &dots, &level, &lives, &score, &fright) ||
        !read_states(states, &given))
        return NULL;
    const size_t count = given.leading.count;
    pacenv_position position = {0};
    OWNED PyObject *out = new_array(&SELF->schema.snapshot, given.leading, NULL);
    OWNED PyObject *owners = out ? PyList_New(0) : NULL;
    bool ok = owners && take_numbers(owners, pacman, "pacman", count, 3, &position.pacman) &&
              take_numbers(owners, level, "level", count, 1, &position.level) &&
              take_numbers(owners, lives, "lives", count, 1, &position.lives) &&
              take_numbers(owners, score, "score", count, 1, &position.score) &&
              take_numbers(owners, fright, "fright_ticks", count, 1, &position.fright_ticks) &&
              take_dots(owners, dots, SELF->description, count, &position);
    for (Py_ssize_t i = 0; ok && i < Py_MIN(PyTuple_Size(enemies), PACENV_MAX_ENEMIES); i++)
        ok = take_numbers(owners, PyTuple_GetItem(enemies, i), "ghosts", count, 3,
                          &position.enemies[i]);
    return ok && CALL(pacenv_states_edit, SELF->game, count, given.rows, &position, data_of(out))
               ? Py_NewRef(out)
               : NULL;
}
