// A Batch's life, and the guard around its methods.

#include "python/batch_object.h"

#include <stdarg.h>

#include "batch/snapshot.h"

PyObject *raise_gymnasium_error(const char *name, const char *format, ...) {
    PyObject *module = PyImport_ImportModule("gymnasium.error");
    PyObject *type = module ? PyObject_GetAttrString(module, name) : NULL;
    if (type) {
        va_list arguments;
        va_start(arguments, format);
        PyErr_FormatV(type, format, arguments);
        va_end(arguments);
    }
    Py_XDECREF(module);
    Py_XDECREF(type);
    return NULL;
}

static void describe_outputs(struct batch_object *self, bool copy) {
    const struct batch_options *options = &self->options;
    const size_t count = options->count;
    struct output *outputs = self->outputs;
    for (int i = 0; i < OUTPUT_COUNT; i++)
        outputs[i] = output_of(NPY_BOOL, sizeof(bool), count);
    for (int i = 0; i < SIGHT_ARRAYS; i++)
        outputs[OUTPUT_SIGHT + i] = outputs[OUTPUT_FINAL_SIGHT + i] =
            i ? output_of(NPY_INT64, sizeof(int64_t), count)
              : output_of_view(self->world, options->observation, count, options->stack);
    outputs[OUTPUT_REWARDS] = output_of(NPY_FLOAT64, sizeof(double), count);
    for (int i = 0; i < OUTPUT_COUNT; i++)
        outputs[i].overwrites = !copy;

    outputs[OUTPUT_SNAPSHOTS] = output_of(NPY_UINT8, 1, count);
    output_widen(&outputs[OUTPUT_SNAPSHOTS], (npy_intp)snapshot_bytes(self->world, options->stack));
}

static bool open_batch(struct batch_object *self, PyObject *world, PyObject *keywords) {
    const struct instruction_set *simd;
    self->world = unwrap_world(world, &simd);
    if (!self->world)
        return false;
    self->world_owner = Py_NewRef(world);

    bool copy;
    struct slot_options slots;
    if (!read_batch_options(keywords, self->world, &self->options, &copy, &slots))
        return false;
    describe_outputs(self, copy);
    // A caller still holds one step's observations while the next are written.
    const size_t needed = batch_bytes(simd->batch, self->world, &self->options) +
                          (copy ? 2 : 1) * self->outputs[OUTPUT_SIGHT].bytes;
    if (!fits_in_memory((double)needed, "so many games with their observations"))
        return false;

    self->actions = allocate(self->options.count, (size_t)self->world->players);
    struct game_setup *setups =
        self->actions ? read_setups(&slots, self->world, self->options.count) : NULL;
    if (!setups)
        return false;
    self->batch = batch_create(simd->batch, self->world, &self->options, setups);
    PyMem_Free(setups);
    return self->batch || PyErr_NoMemory();
}

static PyObject *batch_new(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    PyObject *world;
    if (!PyArg_ParseTuple(arguments, "O:Batch", &world))
        return NULL;
    struct batch_object *self = (struct batch_object *)PyType_GenericAlloc(type, 0);
    if (!self)
        return NULL;
    self->info_keys = ((struct module_state *)PyType_GetModuleState(type))->info_keys;
    atomic_flag_clear(&self->busy);
    if (!open_batch(self, world, keywords))
        Py_CLEAR(self);
    return (PyObject *)self;
}

// The world stays, as the attributes describe it.
static PyObject *close_method(struct batch_object *self, PyObject *unused) {
    (void)unused;
    batch_destroy(self->batch);
    self->batch = NULL;
    PyMem_Free(self->actions);
    self->actions = NULL;
    for (int i = 0; i < OUTPUT_COUNT; i++)
        output_clear(&self->outputs[i]);
    Py_RETURN_NONE;
}

static void batch_dealloc(PyObject *object) {
    struct batch_object *self = (struct batch_object *)object;
    PyTypeObject *type = Py_TYPE(object);
    Py_DECREF(close_method(self, NULL));
    Py_XDECREF(self->world_owner);
    PyObject_Free(object);
    Py_DECREF(type);
}

static PyObject *describe_method(struct batch_object *self, PyObject *unused) {
    (void)unused;
    const struct world *world = self->world;
    const struct output *seen = &self->outputs[OUTPUT_SIGHT];
    // clang-format off
    return Py_BuildValue("{sNsNsNsNsNsNsisn}",
        "observation_shape", PyArray_IntTupleFromIntp(seen->axes - 1, seen->shape + 1),
        "observation_dtype", PyArray_DescrFromType(seen->type),
        "state_dtype", fields_to_dtype(world->views[PACENV_VIEW_STATE].fields, view_bytes(world, PACENV_VIEW_STATE)),
        "inspection_dtype", fields_to_dtype(world->views[PACENV_VIEW_INSPECTION].fields, view_bytes(world, PACENV_VIEW_INSPECTION)),
        "overlay_dtype", fields_to_dtype(world->views[PACENV_VIEW_OVERLAY].fields, view_bytes(world, PACENV_VIEW_OVERLAY)),
        "events", names_to_tuple(world->event_names),
        "players", world->players,
        "num_envs", (Py_ssize_t)self->options.count);
    // clang-format on
}

static PyObject *started_method(struct batch_object *self, PyObject *unused) {
    (void)unused;
    return PyBool_FromLong(self->started && self->batch);
}

enum need { NEEDS_NOTHING, NEEDS_OPEN, NEEDS_GAMES };

// The flag also stops Python code that runs within a call, such as an __array__, from re-entering.
static PyObject *guard(PyObject *object, batch_method *method, PyObject *argument, enum need need) {
    struct batch_object *self = (struct batch_object *)object;
    if (atomic_flag_test_and_set_explicit(&self->busy, memory_order_acquire)) {
        PyErr_SetString(PyExc_RuntimeError, "this environment is in use by another call or thread");
        return NULL;
    }
    PyObject *result;
    if (need >= NEEDS_OPEN && !self->batch)
        result = raise_gymnasium_error("ClosedEnvironmentError", "this environment is closed");
    else if (need >= NEEDS_GAMES && !self->started)
        result = raise_gymnasium_error("ResetNeeded", "no game has begun: call reset() first");
    else
        result = method(self, argument);
    atomic_flag_clear_explicit(&self->busy, memory_order_release);
    return result;
}

#define METHODS(METHOD)                                                                            \
    METHOD(describe, METH_NOARGS, NEEDS_NOTHING)                                                   \
    METHOD(started, METH_NOARGS, NEEDS_NOTHING)                                                    \
    METHOD(close, METH_NOARGS, NEEDS_NOTHING)                                                      \
    METHOD(reset, METH_VARARGS, NEEDS_OPEN)                                                        \
    METHOD(restore, METH_O, NEEDS_OPEN)                                                            \
    METHOD(step, METH_O, NEEDS_GAMES)                                                              \
    METHOD(step_one, METH_O, NEEDS_GAMES)                                                          \
    METHOD(rollout, METH_O, NEEDS_GAMES)                                                           \
    METHOD(view, METH_VARARGS, NEEDS_GAMES)                                                        \
    METHOD(clone, METH_NOARGS, NEEDS_GAMES)

#define DEFINE_GUARDED(name, flags, need)                                                          \
    static PyObject *guarded_##name(PyObject *self, PyObject *argument) {                          \
        return guard(self, name##_method, argument, need);                                         \
    }
METHODS(DEFINE_GUARDED)

#define LIST_GUARDED(name, flags, need) {#name, guarded_##name, flags, NULL},
static PyMethodDef methods[] = {METHODS(LIST_GUARDED){0}};

static PyType_Slot slots[] = {
    {Py_tp_new, batch_new},
    {Py_tp_dealloc, batch_dealloc},
    {Py_tp_methods, methods},
    {0},
};

PyType_Spec batch_spec = {
    .name = "pacenv._core.Batch",
    .basicsize = sizeof(struct batch_object),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE,
    .slots = slots,
};
