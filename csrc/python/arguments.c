// From Python values to C values.

#include "python/binding.h"

#include <math.h>
#include <stdarg.h>

const char *const view_names[] = {[PACENV_VIEW_FEATURES] = "features",
                                  [PACENV_VIEW_STATE] = "state",
                                  [PACENV_VIEW_GRID] = "grid",
                                  [PACENV_VIEW_RGB] = "rgb",
                                  [PACENV_VIEW_GRAYSCALE] = "grayscale",
                                  [PACENV_VIEW_MASKS] = "masks",
                                  [PACENV_VIEW_INSPECTION] = "inspection",
                                  [PACENV_VIEW_OVERLAY] = "overlay",
                                  [PACENV_VIEW_COUNT] = NULL};

const char *const mind_names[] = {
    [PACENV_MIND_ARCADE] = "arcade", [PACENV_MIND_REMAKE] = "remake",
    [PACENV_MIND_RANDOM] = "random", [PACENV_MIND_MUNCHER] = "muncher",
    [PACENV_MIND_PLAYER] = "player", [PACENV_MIND_NONE] = "none",
    [PACENV_MIND_BFS] = "bfs",       [PACENV_MIND_DFS] = "dfs",
    [PACENV_MIND_UCS] = "ucs",       [PACENV_MIND_ASTAR] = "astar",
    [PACENV_MIND_WAVE] = "wave",     [PACENV_MIND_COUNT] = NULL};

static bool wrong_type(PyObject *object, const char *name, const char *wanted) {
    PyErr_Format(PyExc_TypeError, "%s must be %s, not %T", name, wanted, object);
    return false;
}

// Puts our own words to a TypeError that a conversion raised, and lets any other error pass.
static bool conversion_failed(PyObject *object, const char *name, const char *wanted) {
    if (!PyErr_ExceptionMatches(PyExc_TypeError))
        return false;
    PyErr_Clear();
    return wrong_type(object, name, wanted);
}

// An int of any size.
static PyObject *read_index(PyObject *object, const char *name) {
    PyObject *index = PyBool_Check(object) ? NULL : PyNumber_Index(object);
    if (PyBool_Check(object))
        wrong_type(object, name, "an integer");
    else if (!index)
        conversion_failed(object, name, "an integer");
    return index;
}

bool read_integer(PyObject *object, const char *name, int64_t *value) {
    OWNED PyObject *index = read_index(object, name);
    if (!index)
        return false;
    int overflow;
    *value = PyLong_AsLongLongAndOverflow(index, &overflow);
    if (overflow || *value == PACENV_NONE) // The library refuses these as too far out to quote.
        *value = overflow > 0 ? INT64_MAX : -INT64_MAX;
    return true;
}

bool read_real(PyObject *object, const char *name, double *value) {
    *value = PyFloat_AsDouble(object);
    if (*value != -1 || !PyErr_Occurred())
        return true;
    if (!PyErr_ExceptionMatches(PyExc_OverflowError))
        return conversion_failed(object, name, "a number");
    PyErr_Clear(); // An integer beyond every double.
    *value = INFINITY;
    return true;
}

bool read_flag(PyObject *object, const char *name, bool *value) {
    if (!PyBool_Check(object) && !PyArray_IsScalar(object, Bool))
        return wrong_type(object, name, "True or False");
    *value = PyObject_IsTrue(object);
    return true;
}

PyObject *names_to_tuple(const char *const *names) {
    Py_ssize_t count = 0;
    while (names[count])
        count++;
    PyObject *tuple = PyTuple_New(count);
    for (Py_ssize_t i = 0; tuple && i < count; i++) {
        PyObject *name = PyUnicode_FromString(names[i]);
        if (!name || PyTuple_SetItem(tuple, i, name) < 0)
            Py_CLEAR(tuple);
    }
    return tuple;
}

static bool is_word(PyObject *object, const char *word) {
    return PyUnicode_Check(object) && PyUnicode_EqualToUTF8(object, word);
}

bool read_choice(PyObject *object, const char *name, const char *const *choices, int *index) {
    for (*index = 0; choices[*index]; ++*index)
        if (is_word(object, choices[*index]))
            return true;
    OWNED PyObject *tuple = names_to_tuple(choices);
    if (tuple)
        PyErr_Format(PyExc_ValueError, "%s must be one of %R, not %R", name, tuple, object);
    return false;
}

bool read_game(PyObject *object, pacenv_game_id *game) {
    static const char *const names[] = {
        [PACENV_ARCADE] = "arcade", [PACENV_MUNCHKIN] = "munchkin", NULL};
    int index;
    const bool known = read_choice(object, "game", names, &index);
    *game = index;
    return known;
}

bool read_minds(PyObject *tuple, pacenv_mind minds[PACENV_GHOSTS]) {
    if (!PyTuple_Check(tuple) || PyTuple_Size(tuple) != PACENV_GHOSTS)
        return wrong_type(tuple, "ghosts", "a tuple of four minds");
    for (int ghost = 0, mind; ghost < PACENV_GHOSTS; ghost++) {
        // Python has spelled out that preset, but whoever mistypes it should see it offered.
        if (!read_choice(PyTuple_GetItem(tuple, ghost), "ghosts: a mind, if not 'search',",
                         mind_names, &mind))
            return false;
        minds[ghost] = mind;
    }
    return true;
}

bool put(PyObject *dict, const char *key, PyObject *value) {
    OWNED PyObject *owned = value;
    return owned && PyDict_SetItemString(dict, key, owned) == 0;
}

// --- Arrays ---

PyArrayObject *read_array(PyObject *object) {
    return (PyArrayObject *)(PyArray_CheckExact(object)
                                 ? Py_NewRef(object)
                                 : PyArray_FROM_OF(object, NPY_ARRAY_ENSUREARRAY));
}

PyArrayObject *read_integer_array(PyObject *object, const char *name) {
    PyArrayObject *array = read_array(object);
    if (array && !PyArray_ISINTEGER(array)) {
        PyErr_Format(PyExc_TypeError, "%s must be integers, not %S", name, PyArray_DESCR(array));
        Py_CLEAR(array);
    }
    return array;
}

void *wrong_shape(PyArrayObject *array, const char *name, const char *wanted, ...) {
    va_list arguments;
    va_start(arguments, wanted);
    OWNED PyObject *expected = PyUnicode_FromFormatV(wanted, arguments);
    va_end(arguments);
    OWNED PyObject *shape =
        expected ? PyArray_IntTupleFromIntp(PyArray_NDIM(array), PyArray_DIMS(array)) : NULL;
    if (shape)
        PyErr_Format(PyExc_ValueError, "%s must have shape %U, not %R", name, expected, shape);
    return NULL;
}

// The usual case takes one vectorised pass. Negative numbers count as large ones.
#define NARROW(type)                                                                               \
    static bool narrow_##type(const type *restrict wide, size_t count, uint8_t *restrict out) {    \
        type bits = 0;                                                                             \
        for (size_t i = 0; i < count; i++) {                                                       \
            bits |= wide[i];                                                                       \
            out[i] = (uint8_t)wide[i];                                                             \
        }                                                                                          \
        for (size_t i = 0; bits > INT8_MAX && i < count; i++)                                      \
            out[i] = wide[i] > INT8_MAX ? UINT8_MAX : out[i];                                      \
        return bits <= INT8_MAX;                                                                   \
    }
NARROW(uint8_t)
NARROW(uint16_t)
NARROW(uint32_t)
NARROW(uint64_t)

bool narrow_actions(PyArrayObject *actions, bool strict, uint8_t *out) {
    OWNED PyObject *array =
        PyArray_ISCARRAY_RO(actions)
            ? Py_NewRef((PyObject *)actions)
            : PyArray_FROM_OTF((PyObject *)actions, PyArray_TYPE(actions), NPY_ARRAY_CARRAY_RO);
    if (!array)
        return false;
    const size_t count = (size_t)PyArray_SIZE(actions), size = (size_t)PyArray_ITEMSIZE(actions);
    const bool fit = size == 1   ? narrow_uint8_t(data_of(array), count, out)
                     : size == 2 ? narrow_uint16_t(data_of(array), count, out)
                     : size == 4 ? narrow_uint32_t(data_of(array), count, out)
                                 : narrow_uint64_t(data_of(array), count, out);
    if (fit || !strict)
        return true;
    OWNED PyObject *low = PyArray_Min(actions, NPY_RAVEL_AXIS, NULL);
    OWNED PyObject *high = low ? PyArray_Max(actions, NPY_RAVEL_AXIS, NULL) : NULL;
    return high && PyErr_Format(PyExc_ValueError, "actions must be from 0 to %d, not from %S to %S",
                                PACENV_ACTION_COUNT - 1, low, high);
}

// --- One value, or one for each game ---

static bool is_sequence(PyObject *object) {
    if (PyLong_Check(object) || PyUnicode_Check(object) || PyBytes_Check(object))
        return false;
    // PyTorch's tensors do not count as sequences.
    if (!PySequence_Check(object) && !PyObject_HasAttrString(object, "__array__"))
        return false;
    // An array or a tensor without axes has no length.
    const bool sized = PyObject_Size(object) >= 0;
    PyErr_Clear();
    return sized;
}

static PyObject *new_vector(size_t count, int type) {
    const npy_intp length = (npy_intp)count;
    return fits_in_memory((double)count * sizeof(int64_t), "so many numbers")
               ? PyArray_SimpleNew(1, &length, type)
               : NULL;
}

// The `count` items of a sequence. A plain array of integers is converted at once to a copy of
// `type`, if that loses nothing. Anything else becomes a tuple.
static PyObject *read_items(PyObject *object, const char *name, size_t count, int type) {
    const Py_ssize_t length = PyObject_Size(object);
    if ((size_t)length != count)
        return PyErr_Occurred()
                   ? NULL
                   : PyErr_Format(PyExc_ValueError,
                                  "%s needs a value for each of the %zu slots, but lists %zd", name,
                                  count, length);
    if (!fits_in_memory((double)count * sizeof(int64_t), "so many numbers"))
        return NULL;
    PyArrayObject *array = (PyArrayObject *)object;
    if (PyArray_CheckExact(object) && PyArray_NDIM(array) == 1 && PyArray_ISINTEGER(array) &&
        (type == NPY_UINT64 || PyArray_CanCastSafely(PyArray_TYPE(array), type)))
        return PyArray_FROM_OTF(object, type,
                                NPY_ARRAY_CARRAY | NPY_ARRAY_ENSURECOPY | NPY_ARRAY_FORCECAST);
    PyObject *items = PySequence_Tuple(object);
    if (items && PyTuple_Size(items) != length) {
        Py_DECREF(items);
        return PyErr_Format(PyExc_ValueError, "%s changed its length while it was read", name);
    }
    return items;
}

PyObject *read_numbers(PyObject *object, const char *name, size_t count, size_t width,
                       pacenv_numbers *numbers) {
    *numbers = (pacenv_numbers){0};
    if (object == Py_None)
        Py_RETURN_NONE;
    const bool listed = is_sequence(object);
    const bool shared = width > 1 ? listed && PyObject_Size(object) == (Py_ssize_t)width : !listed;
    const size_t length = shared ? width : count * width;
    OWNED PyObject *items =
        listed || width > 1 ? read_items(object, name, length, NPY_INT64) : PyTuple_Pack(1, object);
    OWNED PyObject *array = !items                 ? NULL
                            : PyTuple_Check(items) ? new_vector(length, NPY_INT64)
                                                   : Py_NewRef(items);
    if (!array)
        return NULL;
    int64_t *values = data_of(array);
    for (size_t i = 0; i < length; i++)
        if (array == items)
            values[i] = Py_MAX(values[i], -INT64_MAX); // Never PACENV_NONE.
        else if (!read_integer(PyTuple_GetItem(items, (Py_ssize_t)i), name, &values[i]))
            return NULL;
    *numbers = (pacenv_numbers){values, shared ? 0 : width};
    return Py_NewRef(array);
}

PyObject *read_start(PyObject *maze, PyObject *level, PyObject *lives, size_t count,
                     pacenv_start *start) {
    static const int64_t drawn = PACENV_DRAWN_MAZE;
    const bool draws = is_word(maze, "random");
    OWNED PyObject *mazes = read_numbers(draws ? Py_None : maze, "maze", count, 1, &start->maze);
    OWNED PyObject *levels =
        mazes ? read_numbers(level, "start_level", count, 1, &start->start_level) : NULL;
    OWNED PyObject *all_lives =
        levels ? read_numbers(lives, "lives", count, 1, &start->lives) : NULL;
    if (draws)
        start->maze.data = &drawn;
    return all_lives ? PyTuple_Pack(3, mazes, levels, all_lives) : NULL;
}

static bool negative_seed(void) {
    PyErr_SetString(PyExc_ValueError, "seed must not be negative");
    return false;
}

// Seeds count modulo 2^64.
static bool read_seed(PyObject *object, uint64_t *seed) {
    OWNED PyObject *index = read_index(object, "seed");
    if (!index)
        return false;
    int overflow;
    const long long small = PyLong_AsLongLongAndOverflow(index, &overflow);
    *seed = PyLong_AsUnsignedLongLongMask(index);
    return (overflow ? overflow > 0 : small >= 0) || negative_seed();
}

PyObject *read_seeds(PyObject *object, size_t count, PyObject **seeded) {
    const bool listed = is_sequence(object);
    OWNED PyObject *items =
        listed ? read_items(object, "seed", count, NPY_UINT64) : Py_NewRef(Py_None);
    OWNED PyObject *array = !items                 ? NULL
                            : PyArray_Check(items) ? Py_NewRef(items)
                                                   : new_vector(count, NPY_UINT64);
    uint64_t *seeds = data_of(array), first = 0;
    if (!array || (!listed && !read_seed(object, &first)))
        return NULL;
    if (seeded && PyTuple_Check(items) && !(*seeded = new_vector(count, NPY_BOOL)))
        return NULL;
    bool *marks = seeded ? data_of(*seeded) : NULL;
    if (array == items) {
        uint64_t bits = 0;
        for (size_t i = 0; i < count; i++)
            bits |= seeds[i];
        return PyArray_ISSIGNED((PyArrayObject *)object) && bits >> 63 && !negative_seed()
                   ? NULL
                   : Py_NewRef(array);
    }
    for (size_t i = 0; i < count; i++) {
        PyObject *item = listed ? PyTuple_GetItem(items, (Py_ssize_t)i) : NULL;
        if (marks)
            marks[i] = item != Py_None;
        if (!listed)
            seeds[i] = first + i;
        else if ((!marks || marks[i]) && !read_seed(item, &seeds[i]))
            return NULL;
    }
    return Py_NewRef(array);
}
