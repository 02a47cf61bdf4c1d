// The arcade game's world and mazes.

#include "python/binding.h"

#include "arcade/world.h"

static const char *const mind_names[PACENV_MIND_COUNT + 1] = {
    [PACENV_MIND_ARCADE] = "arcade", [PACENV_MIND_REMAKE] = "remake",
    [PACENV_MIND_RANDOM] = "random", [PACENV_MIND_MUNCHER] = "muncher",
    [PACENV_MIND_PLAYER] = "player", [PACENV_MIND_BFS] = "bfs",
    [PACENV_MIND_DFS] = "dfs",       [PACENV_MIND_UCS] = "ucs",
    [PACENV_MIND_ASTAR] = "astar",   [PACENV_MIND_NONE] = "none",
    [PACENV_MIND_WAVE] = "wave"};

static void *maze_error(const char *error) {
    return *error ? PyErr_Format(PyExc_ValueError, "%s", error) : PyErr_NoMemory();
}

PyObject *check_maze_py(PyObject *module, PyObject *text) {
    (void)module;
    Py_ssize_t length;
    const char *bytes = PyUnicode_AsUTF8AndSize(text, &length);
    pacenv_error error;
    if (!bytes)
        return NULL;
    return maze_check(bytes, (size_t)length, &error) ? Py_NewRef(Py_None)
                                                     : maze_error(error.message);
}

static struct maze *read_maze(PyObject *text) {
    Py_ssize_t length;
    const char *bytes = PyErr_CheckSignals() < 0 ? NULL : PyUnicode_AsUTF8AndSize(text, &length);
    pacenv_error error;
    if (!bytes)
        return NULL;
    struct maze *maze = maze_create(bytes, (size_t)length, &error);
    return maze ? maze : maze_error(error.message);
}

static bool read_minds(PyObject *const names[GHOST_COUNT], PyObject *cunning, struct minds *minds) {
    for (int ghost = 0; ghost < GHOST_COUNT; ghost++) {
        int mind;
        // Python has spelled out that preset, but whoever mistypes it should see it offered.
        if (!read_choice(names[ghost], "a ghost's mind, if not 'search',", mind_names, &mind))
            return false;
        minds->of_ghost[ghost] = mind;
    }
    double share = 0;
    if (cunning != Py_None && !read_number(cunning, "cunning", 0, 1, &share))
        return false;
    minds->cunning = cunning == Py_None ? CUNNING_BY_LEVEL : (int)lround(share * 100);
    return true;
}

PyObject *arcade_world_py(PyObject *module, PyObject *arguments) {
    PyObject *texts, *names[GHOST_COUNT], *cunning;
    struct minds minds;
    if (!PyArg_ParseTuple(arguments, "O!OOOOO:arcade_world", &PyTuple_Type, &texts, &names[BLINKY],
                          &names[PINKY], &names[INKY], &names[CLYDE], &cunning) ||
        !read_minds(names, cunning, &minds))
        return NULL;
    const Py_ssize_t count = PyTuple_Size(texts);
    if (count < 1 || count > ARCADE_MAX_MAZES)
        return PyErr_Format(PyExc_ValueError, "maze must list 1 to %d mazes, not %zd",
                            ARCADE_MAX_MAZES, count);

    struct maze *mazes[ARCADE_MAX_MAZES];
    for (Py_ssize_t made = 0; made < count; made++) {
        mazes[made] = read_maze(PyTuple_GetItem(texts, made));
        if (!mazes[made]) {
            while (made > 0)
                maze_destroy(mazes[--made]);
            return NULL;
        }
    }
    const struct module_state *state = PyModule_GetState(module);
    return wrap_world(module, arcade_world_create(state->simd->arcade, mazes, (int)count, &minds));
}
