#include "python/outputs.h"

#include "batch/pages.h"

struct output output_of(int type, size_t element_bytes, size_t count) {
    return (struct output){
        .type = type, .axes = 1, .shape = {(npy_intp)count}, .bytes = element_bytes * count};
}

void output_widen(struct output *output, npy_intp length) {
    output->shape[output->axes++] = length;
    output->bytes *= (size_t)length;
}

struct output output_of_view(const struct world *world, pacenv_view view, size_t count, int stack) {
    struct output output = view == PACENV_VIEW_FEATURES
                               ? output_of(NPY_FLOAT32, sizeof(float), count)
                           : view == PACENV_VIEW_MASKS ? output_of(NPY_BOOL, 1, count)
                                                       : output_of(NPY_UINT8, 1, count);
    if (stack > 1)
        output_widen(&output, stack);
    for (int axis = 0; axis < PACENV_MAX_AXES && world->views[view].axes[axis]; axis++)
        output_widen(&output, world->views[view].axes[axis]);
    return output;
}

static void free_buffer(PyObject *owner) {
    free(PyCapsule_GetPointer(owner, NULL));
}

// Whether ours is the only reference. Without the GIL, a plain count may be out of date.
static bool is_unused(PyObject *owner) {
#if defined Py_GIL_DISABLED && PY_VERSION_HEX >= 0x030E0000
    return PyUnstable_Object_IsUniquelyReferenced(owner);
#else
    return Py_REFCNT(owner) == 1;
#endif
}

// The index of a buffer that may be written, or -1 with an exception.
static int spare_buffer(struct output *output) {
    for (int i = 0; i < OUTPUT_BUFFERS && output->buffers[i].owner; i++)
        if (output->overwrites || is_unused(output->buffers[i].owner))
            return i;

    if (!fits_in_memory((double)output->bytes, "the result"))
        return -1;
    void *data = NULL, *memory = allocate_pages(output->bytes, &data);
    PyObject *owner = memory ? PyCapsule_New(memory, NULL, free_buffer) : PyErr_NoMemory();
    if (!owner) {
        free(memory);
        return -1;
    }
    // The buffer that makes way lives on for as long as its array does.
    const int index = output->oldest;
    output->oldest = (index + 1) % OUTPUT_BUFFERS;
    Py_XDECREF(output->buffers[index].owner);
    output->buffers[index].owner = owner;
    output->buffers[index].data = data;
    return index;
}

PyObject *output_array(struct output *output, bool unbatched, void *data) {
    const int index = spare_buffer(output);
    if (index < 0)
        return NULL;
    void *buffer = output->buffers[index].data;
    memcpy(data, &buffer, sizeof buffer);
    PyObject *array = PyArray_SimpleNewFromData(output->axes - unbatched, output->shape + unbatched,
                                                output->type, buffer);
    if (array &&
        PyArray_SetBaseObject((PyArrayObject *)array, Py_NewRef(output->buffers[index].owner)) < 0)
        Py_CLEAR(array);
    return array;
}

void output_clear(struct output *output) {
    for (int i = 0; i < OUTPUT_BUFFERS; i++)
        Py_CLEAR(output->buffers[i].owner);
    output->oldest = 0;
}
