#include "python/arrays.h"

const struct element bool_element = {.type = NPY_BOOL, .bytes = sizeof(bool)};
const struct element int64_element = {.type = NPY_INT64, .bytes = sizeof(int64_t)};
const struct element double_element = {.type = NPY_FLOAT64, .bytes = sizeof(double)};

static void free_buffer(PyObject *owner) {
    pacenv_free(PyCapsule_GetPointer(owner, NULL));
}

// Whether ours is the only reference. Without the GIL, a plain count may be out of date.
static bool is_unused(PyObject *owner) {
#ifdef Py_GIL_DISABLED
    return PyUnstable_Object_IsUniquelyReferenced(owner);
#else
    return Py_REFCNT(owner) == 1;
#endif
}

// The index of a buffer that may be written, or -1.
static int spare_buffer(struct buffers *buffers, size_t bytes) {
    for (int i = 0; i < BUFFERS && buffers->owners[i]; i++)
        if (buffers->overwrites || is_unused(buffers->owners[i]))
            return i;

    if (!fits_in_memory((double)bytes, "the result"))
        return -1;
    void *data = pacenv_allocate(bytes);
    PyObject *owner = data ? PyCapsule_New(data, NULL, free_buffer) : PyErr_NoMemory();
    if (!owner) {
        pacenv_free(data);
        return -1;
    }
    // The buffer that makes way lives on for as long as its array does.
    const int index = buffers->oldest;
    buffers->oldest = (index + 1) % BUFFERS;
    Py_XDECREF(buffers->owners[index]);
    buffers->owners[index] = owner;
    buffers->data[index] = data;
    return index;
}

PyObject *new_array(const struct element *element, struct leading leading,
                    struct buffers *buffers) {
    npy_intp shape[NPY_MAXDIMS + MAX_ELEMENT_AXES];
    const int axes = leading.axes + element->axes;
    for (int axis = 0; axis < axes; axis++)
        shape[axis] =
            axis < leading.axes ? leading.shape[axis] : element->shape[axis - leading.axes];
    if (!buffers)
        return fits_in_memory((double)leading.count * (double)element->bytes, "the result")
                   ? PyArray_SimpleNew(axes, shape, element->type)
                   : NULL;

    const int index = spare_buffer(buffers, leading.count * element->bytes);
    PyObject *array =
        index < 0 ? NULL
                  : PyArray_SimpleNewFromData(axes, shape, element->type, buffers->data[index]);
    if (array &&
        PyArray_SetBaseObject((PyArrayObject *)array, Py_NewRef(buffers->owners[index])) < 0)
        Py_CLEAR(array);
    return array;
}

void buffers_clear(struct buffers *buffers) {
    for (int i = 0; i < BUFFERS; i++)
        Py_CLEAR(buffers->owners[i]);
    buffers->oldest = 0;
}
