// What the files of the extension share. Include it first: Python.h must precede other headers.
//
// The binding converts arguments, makes arrays and releases the GIL. Whether a value is allowed is
// for the library to say. Every function here gives false or NULL with an exception set.
#pragma once

#include <Python.h>

#define NPY_NO_DEPRECATED_API NPY_2_0_API_VERSION
#define NPY_TARGET_VERSION NPY_2_0_API_VERSION
#define PY_ARRAY_UNIQUE_SYMBOL pacenv_numpy_api
#ifndef IMPORTS_NUMPY
#define NO_IMPORT_ARRAY
#endif
#include <numpy/arrayobject.h>

#include <stdlib.h>
#include <string.h>

#include "pacenv.h"

// Marks a variable that holds a reference or NULL, to be released when it goes out of scope.
#define OWNED __attribute__((cleanup(release_reference)))

static inline void release_reference(void *variable) {
    PyObject *object;
    memcpy(&object, variable, sizeof(PyObject *));
    Py_XDECREF(object);
}

static inline void *data_of(PyObject *array) {
    return array ? PyArray_DATA((PyArrayObject *)array) : NULL;
}

// Calls a function of pacenv.h, adding its last argument, and raises if it fails. CALL releases the
// GIL meanwhile, which for the shortest calls would cost more than it could gain.
#define CALL(...) CALL_RELEASING(true, __VA_ARGS__)
#define CALL_RELEASING(releases, function, ...)                                                    \
    __extension__({                                                                                \
        pacenv_error error_;                                                                       \
        PyThreadState *thread_ = (releases) ? PyEval_SaveThread() : NULL;                          \
        const pacenv_status status_ = function(__VA_ARGS__, &error_);                              \
        if (thread_)                                                                               \
            PyEval_RestoreThread(thread_);                                                         \
        !status_ || raise_error(&error_);                                                          \
    })

// Raises the exception that goes with the error's status, and gives NULL.
void *raise_error(const pacenv_error *error);

// Raises an exception that a Python module defines, and gives NULL.
void *raise_from(const char *module, const char *type, const char *message);

bool fits_in_memory(double bytes, const char *what);

// Stores `value` in a dict and releases it. It may be NULL after a failure.
bool put(PyObject *dict, const char *key, PyObject *value);

// --- Arguments. A refusal names the argument. ---

bool read_integer(PyObject *object, const char *name, int64_t *value);
bool read_real(PyObject *object, const char *name, double *value);
bool read_flag(PyObject *object, const char *name, bool *value);

// Lists of names end with NULL.
extern const char *const view_names[], *const mind_names[], *const algorithm_names[];
PyObject *names_to_tuple(const char *const *names);
bool read_choice(PyObject *object, const char *name, const char *const *choices, int *index);
bool read_game(PyObject *object, pacenv_game_id *game);
bool read_minds(PyObject *tuple, pacenv_mind minds[PACENV_GHOSTS]);

// The functions below give a new array that no other code can reach, so that it cannot change
// between the library's check and its use.

// One integer, or one for each of `count` games; None leaves `numbers` empty and gives None. With a
// `width` above 1 it takes that many for each game, in a flat array.
PyObject *read_numbers(PyObject *object, const char *name, size_t count, size_t width,
                       pacenv_numbers *numbers);

// The same for each of the three members of `start`, whose arrays it gives as a tuple.
PyObject *read_start(PyObject *maze, PyObject *level, PyObject *lives, size_t count,
                     pacenv_start *start);

// `count` uint64 seeds. An integer s stands for s, s + 1 and so on. Unless `seeded` is NULL, a list
// may hold None, and `*seeded` is then set to an array that marks the other entries.
PyObject *read_seeds(PyObject *object, size_t count, PyObject **seeded);

// The object as a plain ndarray, in whatever layout it has. A subclass's hooks could change an
// array's shape after we have checked it.
PyArrayObject *read_array(PyObject *object);
PyArrayObject *read_integer_array(PyObject *object, const char *name);

// Copies integers into bytes. One that does not fit is refused if `strict`, and else becomes 255.
bool narrow_actions(PyArrayObject *actions, bool strict, uint8_t *out);

// Raises a ValueError that sets the array's shape beside the one `wanted`, and gives NULL.
void *wrong_shape(PyArrayObject *array, const char *name, const char *wanted, ...);

// --- The module's contents. Their signatures and documentation are in pacenv/_core.pyi. ---

struct module_state {
    PyObject *game_type;
    const char *instruction_set;
};

extern PyType_Spec game_spec, batch_spec;
extern PyMethodDef maze_functions[], path_functions[];
