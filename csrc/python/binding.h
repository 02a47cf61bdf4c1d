// What the files of the extension share. Include it first: Python.h must precede other headers.
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#define NPY_NO_DEPRECATED_API NPY_1_25_API_VERSION
#define NPY_TARGET_VERSION NPY_1_25_API_VERSION
#define PY_ARRAY_UNIQUE_SYMBOL pacenv_numpy_api
#ifndef IMPORTS_NUMPY
#define NO_IMPORT_ARRAY
#endif
#include <numpy/arrayobject.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "batch/game.h"
#include "dispatch/instruction_sets.h"

// The keys of an info dict: each value's, then each of their masks'.
enum { INFO_VALUES = 3, INFO_KEYS = 2 * INFO_VALUES };

struct module_state {
    const struct instruction_set *simd;
    PyObject *info_keys[INFO_KEYS];
};

// --- worlds.c: a game's binding makes a world, and Python hands it to a Batch. ---

// Takes over a world made for the module's instruction set. NULL means that memory ran out.
PyObject *wrap_world(PyObject *module, struct world *world);
const struct world *unwrap_world(PyObject *capsule, const struct instruction_set **simd);
PyObject *fields_to_dtype(const pacenv_field *fields, size_t size);

// --- arguments.c. Each gives false or NULL with an exception that names the argument. ---

PyObject *read_index(PyObject *object, const char *name); // An int of any size.
bool read_integer(PyObject *object, const char *name, long long low, long long high,
                  long long *value);
bool read_number(PyObject *object, const char *name, double low, double high, double *value);
bool read_flag(PyObject *object, const char *name, bool *value);

PyObject *names_to_tuple(const char *const *names);

// The index of a string among `choices`, which end with NULL.
bool read_choice(PyObject *object, const char *name, const char *const *choices, int *index);

// For arguments that are one value or a sequence of `count`, which read_sequence makes a tuple.
bool is_sequence(PyObject *object);
PyObject *read_sequence(PyObject *object, const char *name, size_t count);

// One integer or `count` of them, as `count`. Free the result with PyMem_Free.
uint32_t *read_per_slot(PyObject *object, const char *name, size_t count, uint32_t low,
                        uint32_t high);

// The object as a plain ndarray, in whatever layout it has. A subclass's hooks could change an
// array's shape after we have checked it.
PyArrayObject *read_array(PyObject *object);
PyArrayObject *read_integer_array(PyObject *object, const char *name);

// Raises a ValueError that sets the array's shape beside the one `wanted`, and gives NULL.
void *wrong_shape(PyArrayObject *array, const char *name, const char *wanted, ...);

// PyMem_Calloc that raises.
void *allocate(size_t count, size_t size);

// Raises a MemoryError unless the machine has this many bytes.
bool fits_in_memory(double bytes, const char *what);

// --- The module's contents. ---

extern PyType_Spec batch_spec;
PyObject *arcade_world_py(PyObject *module, PyObject *arguments);
PyObject *check_maze_py(PyObject *module, PyObject *text);
PyObject *munchkin_world_py(PyObject *module, PyObject *arguments);
PyObject *check_munchkin_maze_py(PyObject *module, PyObject *text);
PyObject *generate_munchkin_maze_py(PyObject *module, PyObject *seed_object);
PyObject *munchkin_presets_py(PyObject *module, PyObject *unused);
PyObject *find_path_py(PyObject *module, PyObject *arguments);
