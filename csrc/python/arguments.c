// From Python values to checked C values.

#include "python/binding.h"

#include <stdarg.h>
#include <unistd.h>

static bool wrong_type(PyObject *object, const char *name, const char *wanted) {
    PyObject *type = PyType_GetName(Py_TYPE(object));
    if (type)
        PyErr_Format(PyExc_TypeError, "%s must be %s, not %U", name, wanted, type);
    Py_XDECREF(type);
    return false;
}

// Puts our own words to a TypeError that a conversion raised, and lets any other error pass.
static bool conversion_failed(PyObject *object, const char *name, const char *wanted) {
    if (!PyErr_ExceptionMatches(PyExc_TypeError))
        return false;
    PyErr_Clear();
    return wrong_type(object, name, wanted);
}

PyObject *read_index(PyObject *object, const char *name) {
    if (PyBool_Check(object)) {
        wrong_type(object, name, "an integer");
        return NULL;
    }
    PyObject *index = PyNumber_Index(object);
    if (!index)
        conversion_failed(object, name, "an integer");
    return index;
}

bool read_integer(PyObject *object, const char *name, long long low, long long high,
                  long long *value) {
    PyObject *index = read_index(object, name);
    if (!index)
        return false;
    int overflow;
    *value = PyLong_AsLongLongAndOverflow(index, &overflow);
    const bool ok = !overflow && *value >= low && *value <= high;
    if (!ok)
        PyErr_Format(PyExc_ValueError, "%s must be from %lld to %lld, not %S", name, low, high,
                     index);
    Py_DECREF(index);
    return ok;
}

bool read_number(PyObject *object, const char *name, double low, double high, double *value) {
    *value = PyFloat_AsDouble(object);
    if (*value == -1 && PyErr_Occurred()) {
        if (!PyErr_ExceptionMatches(PyExc_OverflowError))
            return conversion_failed(object, name, "a number");
        PyErr_Clear(); // An integer beyond every double is out of range too.
    } else if (*value >= low && *value <= high) {
        return true;
    }
    char range[64];
    snprintf(range, sizeof range, "from %g to %g", low, high);
    PyErr_Format(PyExc_ValueError, "%s must be %s, not %R", name, range, object);
    return false;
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

bool read_choice(PyObject *object, const char *name, const char *const *choices, int *index) {
    for (int i = 0; PyUnicode_Check(object) && choices[i]; i++)
        if (PyUnicode_CompareWithASCIIString(object, choices[i]) == 0) {
            *index = i;
            return true;
        }
    PyObject *tuple = names_to_tuple(choices);
    if (tuple)
        PyErr_Format(PyExc_ValueError, "%s must be one of %R, not %R", name, tuple, object);
    Py_XDECREF(tuple);
    return false;
}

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
    PyObject *expected = PyUnicode_FromFormatV(wanted, arguments);
    va_end(arguments);
    PyObject *shape =
        expected ? PyArray_IntTupleFromIntp(PyArray_NDIM(array), PyArray_DIMS(array)) : NULL;
    if (shape)
        PyErr_Format(PyExc_ValueError, "%s must have shape %U, not %R", name, expected, shape);
    Py_XDECREF(expected);
    Py_XDECREF(shape);
    return NULL;
}

PyObject *read_sequence(PyObject *object, const char *name, size_t count) {
    const Py_ssize_t length = PyObject_Size(object);
    PyObject *items = (size_t)length == count ? PySequence_Tuple(object) : NULL;
    if (items && PyTuple_Size(items) == length)
        return items;
    if (!PyErr_Occurred())
        PyErr_Format(PyExc_ValueError, "%s needs a value for each of the %zu slots, but lists %zd",
                     name, count, length);
    Py_XDECREF(items);
    return NULL;
}

bool is_sequence(PyObject *object) {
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

uint32_t *read_per_slot(PyObject *object, const char *name, size_t count, uint32_t low,
                        uint32_t high) {
    PyObject *items = NULL;
    long long value = 0;
    bool ok = is_sequence(object) ? (items = read_sequence(object, name, count)) != NULL
                                  : read_integer(object, name, low, high, &value);
    uint32_t *values = ok ? allocate(count, sizeof *values) : NULL;
    for (size_t i = 0; values && ok && i < count; i++) {
        ok = !items || read_integer(PyTuple_GetItem(items, (Py_ssize_t)i), name, low, high, &value);
        values[i] = (uint32_t)value;
    }
    Py_XDECREF(items);
    if (ok)
        return values;
    PyMem_Free(values);
    return NULL;
}

void *allocate(size_t count, size_t size) {
    void *memory = PyMem_Calloc(count, size);
    return memory ? memory : PyErr_NoMemory();
}

// In a container, to pass its control group's limit is to be killed, whatever the host has.
static double usable_memory(void) {
    static const char *const limits[] = {"/sys/fs/cgroup/memory.max",
                                         "/sys/fs/cgroup/memory/memory.limit_in_bytes"};
    double memory = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        FILE *file = fopen(limits[i], "re");
        double limit;
        if (file && fscanf(file, "%lf", &limit) == 1 && limit < memory)
            memory = limit;
        if (file)
            fclose(file);
    }
    return memory;
}

bool fits_in_memory(double bytes, const char *what) {
    enum { MEBIBYTE = 1 << 20, SURELY_THERE = 64 * MEBIBYTE };
    if (bytes < SURELY_THERE)
        return true;
    const double memory = usable_memory();
    if (bytes <= memory)
        return true;
    PyErr_Format(PyExc_MemoryError, "%s would take %llu MiB, and this machine has %llu MiB", what,
                 (unsigned long long)(bytes / MEBIBYTE), (unsigned long long)(memory / MEBIBYTE));
    return false;
}
