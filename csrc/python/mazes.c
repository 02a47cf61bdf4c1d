// Checking and generating mazes.

#include "python/binding.h"

#include "arcade/maze/maze.h"
#include "munchkin/maze/generator.h"
#include "munchkin/maze/list.h"
#include "munchkin/maze/maze.h"
#include "munchkin/maze/presets.h"
#include "munchkin/maze/text.h"

static PyObject *check_maze(PyObject *module, PyObject *text) {
    (void)module;
    Py_ssize_t length;
    const char *bytes = PyUnicode_AsUTF8AndSize(text, &length);
    pacenv_error error;
    return !bytes                                      ? NULL
           : maze_check(bytes, (size_t)length, &error) ? Py_NewRef(Py_None)
                                                       : raise_error(&error);
}

static PyObject *check_munchkin_maze(PyObject *module, PyObject *text) {
    (void)module;
    OWNED PyObject *bytes = PyUnicode_AsEncodedString(text, "utf-8", "surrogatepass");
    struct munchkin_maze maze;
    pacenv_error error;
    return !bytes ? NULL
           : munchkin_read_maze(&maze, PyBytes_AsString(bytes), (size_t)PyBytes_Size(bytes), &error)
               ? Py_NewRef(Py_None)
               : raise_error(&error);
}

static PyObject *maze_to_text(const struct munchkin_maze *maze) {
    char text[MUNCHKIN_TEXT_BYTES];
    munchkin_write_maze(maze, text);
    return PyUnicode_FromString(text);
}

static PyObject *generate_munchkin_maze(PyObject *module, PyObject *seed_object) {
    (void)module;
    int64_t seed;
    if (!read_integer(seed_object, "seed", &seed))
        return NULL;
    if (seed != (uint32_t)seed)
        return PyErr_Format(PyExc_ValueError, "seed must be from 0 to 4294967295");
    struct munchkin_maze maze;
    munchkin_generate_maze(&maze, (uint32_t)seed);
    return maze_to_text(&maze);
}

static PyObject *munchkin_maze_presets(PyObject *module, PyObject *unused) {
    (void)module, (void)unused;
    OWNED PyObject *mazes = PyDict_New();
    bool ok = mazes != NULL;
    for (int i = 0; ok && i < MUNCHKIN_PRESETS; i++)
        ok = put(mazes, munchkin_presets[i].name, PyUnicode_FromString(munchkin_presets[i].text));
    return ok && put(mazes, "empty", maze_to_text(&munchkin_bare_maze)) ? Py_NewRef(mazes) : NULL;
}

static PyObject *arcade_maze(PyObject *module, PyObject *unused) {
    (void)module, (void)unused;
    return PyUnicode_FromString(maze_arcade_text);
}

PyMethodDef maze_functions[] = {
    {"arcade_maze", arcade_maze, METH_NOARGS, NULL},
    {"check_maze", check_maze, METH_O, NULL},
    {"check_munchkin_maze", check_munchkin_maze, METH_O, NULL},
    {"generate_munchkin_maze", generate_munchkin_maze, METH_O, NULL},
    {"munchkin_presets", munchkin_maze_presets, METH_NOARGS, NULL},
    {0},
};
