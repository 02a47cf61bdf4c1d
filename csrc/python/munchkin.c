// Munchkin's world and mazes.

#include "python/binding.h"

#include "munchkin/world.h"

static const char *const mode_names[] = {
    [MODE_CLASSIC] = "classic", [MODE_ARCADE] = "arcade", NULL};

static bool read_maze(PyObject *text, struct munchkin_maze *maze) {
    if (!PyUnicode_Check(text)) {
        PyErr_Format(PyExc_TypeError, "a maze's text must be a str, not %R", Py_TYPE(text));
        return false;
    }
    // A lone surrogate is let through, for the reader to refuse with its line and column.
    PyObject *bytes = PyUnicode_AsEncodedString(text, "utf-8", "surrogatepass");
    if (!bytes)
        return false;
    pacenv_error error;
    const bool ok =
        munchkin_read_maze(maze, PyBytes_AsString(bytes), (size_t)PyBytes_Size(bytes), &error);
    Py_DECREF(bytes);
    if (!ok)
        PyErr_SetString(PyExc_ValueError, error.message);
    return ok;
}

static bool is_word(PyObject *object, const char *word) {
    return PyUnicode_Check(object) && PyUnicode_CompareWithASCIIString(object, word) == 0;
}

static bool read_source(PyObject *maze, struct munchkin_options *options) {
    options->source = is_word(maze, "random")     ? SOURCE_RANDOM
                      : is_word(maze, "sequence") ? SOURCE_SEQUENCE
                                                  : SOURCE_FIXED;
    return options->source != SOURCE_FIXED || read_maze(maze, &options->maze);
}

PyObject *munchkin_world_py(PyObject *module, PyObject *arguments) {
    PyObject *mazes, *mode_name, *invisible_flag, *cunning;
    int mode;
    bool invisible;
    double share = 0;
    if (!PyArg_ParseTuple(arguments, "O!OOO:munchkin_world", &PyTuple_Type, &mazes, &mode_name,
                          &invisible_flag, &cunning) ||
        (cunning != Py_None && !read_number(cunning, "cunning", 0, 1, &share)) ||
        !read_choice(mode_name, "mode", mode_names, &mode) ||
        !read_flag(invisible_flag, "invisible", &invisible))
        return NULL;
    const Py_ssize_t count = PyTuple_Size(mazes);
    if (count < 1 || count > MUNCHKIN_MAX_MAZES)
        return PyErr_Format(PyExc_ValueError, "maze must list 1 to %d mazes, not %zd",
                            MUNCHKIN_MAX_MAZES, count);
    struct munchkin_options *options = allocate((size_t)count, sizeof *options);
    bool ok = options != NULL;
    for (Py_ssize_t i = 0; ok && i < count; i++) {
        options[i] = (struct munchkin_options){.mode = mode,
                                               .invisible = invisible,
                                               .cunning_fixed = cunning != Py_None,
                                               .cunning = (uint8_t)lround(share * 100)};
        ok = read_source(PyTuple_GetItem(mazes, i), &options[i]);
    }
    PyObject *world = ok ? wrap_world(module, munchkin_world_create(options, (int)count)) : NULL;
    PyMem_Free(options);
    return world;
}

PyObject *check_munchkin_maze_py(PyObject *module, PyObject *text) {
    (void)module;
    struct munchkin_maze maze;
    return read_maze(text, &maze) ? Py_NewRef(Py_None) : NULL;
}

static PyObject *maze_to_text(const struct munchkin_maze *maze) {
    char text[MUNCHKIN_TEXT_BYTES];
    munchkin_write_maze(maze, text);
    return PyUnicode_FromString(text);
}

PyObject *generate_munchkin_maze_py(PyObject *module, PyObject *seed_object) {
    (void)module;
    long long seed;
    if (!read_integer(seed_object, "seed", 0, UINT32_MAX, &seed))
        return NULL;
    struct munchkin_maze maze;
    munchkin_generate_maze(&maze, (uint32_t)seed);
    return maze_to_text(&maze);
}

// Takes over `text`, which may be NULL after a failure.
static bool add_maze(PyObject *mazes, const char *name, PyObject *text) {
    const bool ok = text && PyDict_SetItemString(mazes, name, text) == 0;
    Py_XDECREF(text);
    return ok;
}

PyObject *munchkin_presets_py(PyObject *module, PyObject *unused) {
    (void)module, (void)unused;
    PyObject *mazes = PyDict_New();
    bool ok = mazes != NULL;
    for (int i = 0; ok && i < MUNCHKIN_PRESETS; i++)
        ok = add_maze(mazes, munchkin_presets[i].name,
                      PyUnicode_FromString(munchkin_presets[i].text));
    if (!ok || !add_maze(mazes, "empty", maze_to_text(&munchkin_bare_maze)))
        Py_CLEAR(mazes);
    return mazes;
}
