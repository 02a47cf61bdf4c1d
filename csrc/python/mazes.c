// Checking, normalizing and generating mazes.

#include "python/binding.h"

// Reads a call's arguments, a game and a str. Gives the bytes that `text` points into.
static PyObject *read_game_and_text(PyObject *arguments, pacenv_game_id *game, pacenv_text *text) {
    PyObject *name, *string;
    if (!PyArg_ParseTuple(arguments, "OU", &name, &string) || !read_game(name, game))
        return NULL;
    // A lone surrogate is let through, for the reader to refuse with its line and column.
    PyObject *bytes = PyUnicode_AsEncodedString(string, "utf-8", "surrogatepass");
    if (bytes)
        *text = (pacenv_text){PyBytes_AsString(bytes), (size_t)PyBytes_Size(bytes)};
    return bytes;
}

static PyObject *check_maze(PyObject *module, PyObject *arguments) {
    (void)module;
    pacenv_game_id game;
    pacenv_text text;
    OWNED PyObject *bytes = read_game_and_text(arguments, &game, &text);
    return bytes && CALL(pacenv_maze_check, game, text) ? Py_NewRef(Py_None) : NULL;
}

static PyObject *normalize_maze(PyObject *module, PyObject *arguments) {
    (void)module;
    pacenv_game_id game;
    pacenv_text text;
    char out[PACENV_MAZE_TEXT_BYTES];
    OWNED PyObject *bytes = read_game_and_text(arguments, &game, &text);
    return bytes && CALL(pacenv_maze_normalize, game, text, out) ? PyUnicode_FromString(out) : NULL;
}

// An integer of any size as `*count` words, the lowest first. Free them with PyMem_Free.
static uint32_t *read_seed_words(PyObject *object, size_t *count) {
    enum { FORMAT = Py_ASNATIVEBYTES_LITTLE_ENDIAN | Py_ASNATIVEBYTES_UNSIGNED_BUFFER };
    if (!PyIndex_Check(object))
        return (void *)PyErr_Format(PyExc_TypeError, "seed must be an integer, not %T", object);
    OWNED PyObject *seed = PyNumber_Index(object);
    if (!seed)
        return NULL;
    int overflow;
    const long low = PyLong_AsLongAndOverflow(seed, &overflow);
    if ((overflow ? overflow : low) < 0)
        return (void *)PyErr_Format(PyExc_ValueError, "seed must not be negative");

    *count = (size_t)PyLong_AsNativeBytes(seed, NULL, 0, FORMAT) / sizeof(uint32_t) + 1;
    uint32_t *words = PyMem_Calloc(*count, sizeof *words);
    if (!words)
        return (void *)PyErr_NoMemory();
    PyLong_AsNativeBytes(seed, words, (Py_ssize_t)(*count * sizeof *words), FORMAT);
    for (size_t i = 0; PY_BIG_ENDIAN && i < *count; i++)
        words[i] = __builtin_bswap32(words[i]);
    return words;
}

static PyObject *generate_maze(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *name, *seed;
    pacenv_game_id game;
    if (!PyArg_ParseTuple(arguments, "OO", &name, &seed) || !read_game(name, &game))
        return NULL;
    size_t count = 0;
    uint32_t *words = read_seed_words(seed, &count);
    char out[PACENV_MAZE_TEXT_BYTES];
    const bool ok = words && CALL(pacenv_maze_generate, game, words, count, out);
    PyMem_Free(words);
    return ok ? PyUnicode_FromString(out) : NULL;
}

static PyObject *maze_presets(PyObject *module, PyObject *game_name) {
    (void)module;
    pacenv_game_id game;
    OWNED PyObject *presets = read_game(game_name, &game) ? PyDict_New() : NULL;
    if (!presets)
        return NULL;
    char text[PACENV_MAZE_TEXT_BYTES];
    const char *name;
    for (int i = 0; (name = pacenv_maze_preset(game, i, text)); i++)
        if (!put(presets, name, PyUnicode_FromString(text)))
            return NULL;
    return Py_NewRef(presets);
}

PyMethodDef maze_functions[] = {
    {"check_maze", check_maze, METH_VARARGS, NULL},
    {"normalize_maze", normalize_maze, METH_VARARGS, NULL},
    {"generate_maze", generate_maze, METH_VARARGS, NULL},
    {"maze_presets", maze_presets, METH_O, NULL},
    {0},
};
