// The module pacenv._core.

#define IMPORTS_NUMPY
#include "python/binding.h"

#include "arcade/world.h"
#include "munchkin/world.h"

#ifdef __clang__
#define COMPILER "clang " __clang_version__
#else
#define COMPILER "gcc " __VERSION__
#endif

static const char *const info_key_names[INFO_KEYS] = {"score",  "lives",  "level",
                                                      "_score", "_lives", "_level"};

// Takes the fastest instruction set, or the one that PACENV_SIMD names.
static int choose_instruction_set(PyObject *module, struct module_state *state) {
    const struct instruction_set *sets[MAX_INSTRUCTION_SETS];
    const char *names[MAX_INSTRUCTION_SETS + 1] = {0};
    const int count = available_instruction_sets(sets);
    for (int i = 0; i < count; i++)
        names[i] = sets[i]->name;

    const char *forced = getenv("PACENV_SIMD");
    PyObject *wanted = PyUnicode_DecodeFSDefault(forced && *forced ? forced : names[0]);
    PyObject *available = wanted ? names_to_tuple(names) : NULL;
    int index = 0;
    const bool ok = available &&
                    read_choice(wanted, "on this processor, PACENV_SIMD", names, &index) &&
                    PyModule_AddObjectRef(module, "SIMD", wanted) == 0 &&
                    PyModule_AddObjectRef(module, "SIMD_AVAILABLE", available) == 0;
    state->simd = sets[index];
    Py_XDECREF(wanted);
    Py_XDECREF(available);
    return ok ? 0 : -1;
}

static int add_constants(PyObject *module, const char *name, const pacenv_constant *constant) {
    PyObject *table = PyDict_New();
    for (; table && constant->group; constant++) {
        PyObject *key = Py_BuildValue("ss", constant->group, constant->name),
                 *value = PyLong_FromLong(constant->value);
        if (!key || !value || PyDict_SetItem(table, key, value) < 0)
            Py_CLEAR(table);
        Py_XDECREF(key);
        Py_XDECREF(value);
    }
    const int status = PyModule_AddObjectRef(module, name, table);
    Py_XDECREF(table);
    return status;
}

static int exec_module(PyObject *module) {
    if (add_constants(module, "ARCADE_CONSTANTS", arcade_constants) < 0 ||
        add_constants(module, "MUNCHKIN_CONSTANTS", munchkin_constants) < 0)
        return -1;
    struct module_state *state = PyModule_GetState(module);
    if (PyArray_ImportNumPyAPI() < 0 || choose_instruction_set(module, state) < 0)
        return -1;
    for (int i = 0; i < INFO_KEYS; i++) {
        state->info_keys[i] = PyUnicode_InternFromString(info_key_names[i]);
        if (!state->info_keys[i])
            return -1;
    }
    if (PyModule_AddStringConstant(module, "COMPILER", COMPILER) < 0 ||
        PyModule_AddStringConstant(module, "ARCADE_MAZE", maze_arcade_text) < 0)
        return -1;
    PyObject *type = PyType_FromModuleAndSpec(module, &batch_spec, NULL);
    const int status = type ? PyModule_AddType(module, (PyTypeObject *)type) : -1;
    Py_XDECREF(type);
    return status;
}

static void free_module(void *module) {
    struct module_state *state = PyModule_GetState(module);
    for (int i = 0; i < INFO_KEYS; i++)
        Py_CLEAR(state->info_keys[i]);
}

// Their signatures and documentation are in pacenv/_core.pyi.
static PyMethodDef functions[] = {
    {"arcade_world", arcade_world_py, METH_VARARGS, NULL},
    {"check_maze", check_maze_py, METH_O, NULL},
    {"munchkin_world", munchkin_world_py, METH_VARARGS, NULL},
    {"check_munchkin_maze", check_munchkin_maze_py, METH_O, NULL},
    {"generate_munchkin_maze", generate_munchkin_maze_py, METH_O, NULL},
    {"munchkin_presets", munchkin_presets_py, METH_NOARGS, NULL},
    {"find_path", find_path_py, METH_VARARGS, NULL},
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
    .m_free = free_module,
};

PyMODINIT_FUNC PyInit__core(void) {
    return PyModuleDef_Init(&definition);
}
