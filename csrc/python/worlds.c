// Worlds as Python objects.

#include "python/binding.h"

static const char capsule_name[] = "pacenv._core.World";

static void destroy_world(PyObject *capsule) {
    struct world *world = PyCapsule_GetPointer(capsule, capsule_name);
    world->destroy(world);
}

PyObject *wrap_world(PyObject *module, struct world *world) {
    if (!world)
        return PyErr_NoMemory();
    PyObject *capsule = PyCapsule_New(world, capsule_name, destroy_world);
    if (!capsule) {
        world->destroy(world);
        return NULL;
    }
    const struct module_state *state = PyModule_GetState(module);
    PyCapsule_SetContext(capsule, (void *)state->simd);
    return capsule;
}

const struct world *unwrap_world(PyObject *capsule, const struct instruction_set **simd) {
    if (!PyCapsule_IsValid(capsule, capsule_name)) {
        PyErr_Format(PyExc_TypeError, "expected a world, not %R", capsule);
        return NULL;
    }
    *simd = PyCapsule_GetContext(capsule);
    return PyCapsule_GetPointer(capsule, capsule_name);
}

PyObject *fields_to_dtype(const pacenv_field *fields, size_t size) {
    if (!fields)
        Py_RETURN_NONE;
    Py_ssize_t count = 0;
    while (fields[count].name)
        count++;
    PyObject *names = PyList_New(count), *formats = PyList_New(count), *offsets = PyList_New(count);
    PyObject *spec = Py_BuildValue("{sNsNsNsn}", "names", names, "formats", formats, "offsets",
                                   offsets, "itemsize", (Py_ssize_t)size);
    if (!spec)
        return NULL;
    for (Py_ssize_t i = 0; i < count && !PyErr_Occurred(); i++) {
        PyList_SetItem(names, i, PyUnicode_FromString(fields[i].name));
        PyList_SetItem(formats, i, PyUnicode_FromString(fields[i].format));
        PyList_SetItem(offsets, i, PyLong_FromSize_t(fields[i].offset));
    }
    PyArray_Descr *dtype = NULL;
    if (!PyErr_Occurred())
        PyArray_DescrConverter(spec, &dtype);
    Py_DECREF(spec);
    return (PyObject *)dtype;
}
