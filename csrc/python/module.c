// The module pacenv._core.

#define IMPORTS_NUMPY
#include "python/binding.h"

#ifdef __clang__
#define COMPILER "clang " __clang_version__
#else
#define COMPILER "gcc " __VERSION__
#endif

// Takes the fastest instruction set, or the one that PACENV_SIMD names.
static bool choose_instruction_set(PyObject *module, struct module_state *state) {
    const char *names[8] = {0};
    for (size_t i = 0; i + 1 < sizeof names / sizeof *names; i++)
        names[i] = pacenv_instruction_set((int)i);
    const char *forced = getenv("PACENV_SIMD");
    OWNED PyObject *wanted = PyUnicode_DecodeFSDefault(forced && *forced ? forced : names[0]);
    int index;
    if (!wanted || !read_choice(wanted, "on this processor, PACENV_SIMD", names, &index))
        return false;
    state->instruction_set = names[index];
    return PyModule_AddObjectRef(module, "SIMD", wanted) == 0 &&
           PyModule_Add(module, "SIMD_AVAILABLE", names_to_tuple(names)) == 0;
}

// A dict from (group, name) to the value.
static PyObject *constants_of(pacenv_game_id game) {
    OWNED PyObject *table = PyDict_New();
    for (const pacenv_constant *constant = pacenv_constants(game); table && constant->group;
         constant++) {
        OWNED PyObject *key = Py_BuildValue("ss", constant->group, constant->name);
        OWNED PyObject *value = key ? PyLong_FromLong(constant->value) : NULL;
        if (!value || PyDict_SetItem(table, key, value) < 0)
            return NULL;
    }
    return Py_XNewRef(table);
}

static bool add_constants(PyObject *module) {
#define ADD(name) (PyModule_AddIntConstant(module, #name, PACENV_##name) == 0)
    return ADD(ACTION_NONE) && ADD(ACTION_UP) && ADD(ACTION_RIGHT) && ADD(ACTION_LEFT) &&
           ADD(ACTION_DOWN) && ADD(RIGHT) && ADD(DOWN) && ADD(LEFT) && ADD(UP) && ADD(MAX_MAZES) &&
           ADD(MAX_MAZE_BYTES) && ADD(MAX_CELLS) &&
           PyModule_AddStringConstant(module, "COMPILER", COMPILER) == 0 &&
           PyModule_Add(module, "NONE", PyLong_FromInt64(PACENV_NONE)) == 0 &&
           PyModule_Add(module, "MINDS", names_to_tuple(mind_names)) == 0 &&
           PyModule_Add(module, "ARCADE_CONSTANTS", constants_of(PACENV_ARCADE)) == 0 &&
           PyModule_Add(module, "MUNCHKIN_CONSTANTS", constants_of(PACENV_MUNCHKIN)) == 0;
}

static int exec_module(PyObject *module) {
    struct module_state *state = PyModule_GetState(module);
    const bool ok =
        PyArray_ImportNumPyAPI() == 0 && choose_instruction_set(module, state) &&
        add_constants(module) && PyModule_AddFunctions(module, maze_functions) == 0 &&
        PyModule_AddFunctions(module, path_functions) == 0 &&
        (state->game_type = PyType_FromModuleAndSpec(module, &game_spec, NULL)) &&
        PyModule_AddObjectRef(module, "Game", state->game_type) == 0 &&
        PyModule_Add(module, "Batch", PyType_FromModuleAndSpec(module, &batch_spec, NULL)) == 0;
    return ok ? 0 : -1;
}

static int traverse_module(PyObject *module, visitproc visit, void *arg) {
    Py_VISIT(((struct module_state *)PyModule_GetState(module))->game_type);
    return 0;
}

static int clear_module(PyObject *module) {
    Py_CLEAR(((struct module_state *)PyModule_GetState(module))->game_type);
    return 0;
}

static PyObject *usable_cores(PyObject *module, PyObject *unused) {
    (void)module, (void)unused;
    return PyLong_FromLong(pacenv_usable_cores());
}

static PyObject *check_memory(PyObject *module, PyObject *arguments) {
    (void)module;
    double bytes;
    const char *what;
    return PyArg_ParseTuple(arguments, "ds", &bytes, &what) && fits_in_memory(bytes, what)
               ? Py_NewRef(Py_None)
               : NULL;
}

static PyObject *lettering(PyObject *module, PyObject *arguments) {
    (void)module;
    const char *text;
    int bold;
    if (!PyArg_ParseTuple(arguments, "sp", &text, &bold))
        return NULL;
    const npy_intp shape[] = {PACENV_LETTER_HEIGHT,
                              (npy_intp)strlen(text) *
                                  (bold ? PACENV_BOLD_LETTER_WIDTH : PACENV_LETTER_WIDTH)};
    OWNED PyObject *out = PyArray_SimpleNew(2, shape, NPY_UINT8);
    return out && CALL(pacenv_draw_text, text, bold, data_of(out)) ? Py_NewRef(out) : NULL;
}

static PyMethodDef functions[] = {
    {"usable_cores", usable_cores, METH_NOARGS, NULL},
    {"check_memory", check_memory, METH_VARARGS, NULL},
    {"lettering", lettering, METH_VARARGS, NULL},
    {0},
};

static PyModuleDef_Slot slots[] = {
    {Py_mod_exec, exec_module},
#ifdef Py_GIL_DISABLED
    {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
    {0},
};

static struct PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "pacenv._core",
    .m_doc = "The native core of pacenv. Use it through the Gymnasium classes.",
    .m_size = sizeof(struct module_state),
    .m_methods = functions,
    .m_slots = slots,
    .m_traverse = traverse_module,
    .m_clear = clear_module,
};

PyMODINIT_FUNC PyInit__core(void) {
    return PyModuleDef_Init(&definition);
}
