// From the library's errors to Python's exceptions.

#include "python/binding.h"

static PyObject *import_type(const char *module_name, const char *type) {
    OWNED PyObject *module = PyImport_ImportModule(module_name);
    return module ? PyObject_GetAttrString(module, type) : NULL;
}

void *raise_from(const char *module, const char *type_name, const char *message) {
    OWNED PyObject *type = import_type(module, type_name);
    if (type)
        PyErr_SetString(type, message);
    return NULL;
}

void *raise_error(const pacenv_error *error) {
    if (error->status == PACENV_RESET_NEEDED)
        return raise_from("gymnasium.error", "ResetNeeded", error->message);
    // A message that quotes the caller's text may have been cut within a character.
    OWNED PyObject *message =
        PyUnicode_DecodeUTF8(error->message, (Py_ssize_t)strlen(error->message), "replace");
    if (message && error->status == PACENV_INVALID_MAZE) {
        OWNED PyObject *type = import_type("pacenv.errors", "MazeError");
        OWNED PyObject *arguments =
            type ? Py_BuildValue("Oii", message, error->line, error->column) : NULL;
        if (arguments)
            PyErr_SetObject(type, arguments);
    } else if (message) {
        PyErr_SetObject(
            error->status == PACENV_OUT_OF_MEMORY ? PyExc_MemoryError : PyExc_ValueError, message);
    }
    return NULL;
}

bool fits_in_memory(double bytes, const char *what) {
    pacenv_error error;
    return !pacenv_check_memory(bytes, what, &error) || raise_error(&error);
}
