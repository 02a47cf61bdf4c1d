// A Batch's life, and the guard around its methods.

#include "python/batch.h"

enum { SHORT_CALL_BYTES = 2048 };

// The values of gymnasium.vector.AutoresetMode.
static const char *const autoreset_names[] = {[PACENV_AUTORESET_NEXT_STEP] = "NextStep",
                                              [PACENV_AUTORESET_SAME_STEP] = "SameStep",
                                              [PACENV_AUTORESET_DISABLED] = "Disabled",
                                              NULL};

static PyObject *batch_new(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    (void)keywords;
    const struct module_state *state = PyType_GetModuleState(type);
    PyObject *game, *given_count, *given_mode, *given_copy;
    int64_t count;
    int autoreset;
    bool copy;
    if (!PyArg_ParseTuple(arguments, "O!OOO:Batch", state->game_type, &game, &given_count,
                          &given_mode, &given_copy) ||
        !read_integer(given_count, "num_envs", &count) ||
        !read_choice(given_mode, "autoreset_mode", autoreset_names, &autoreset) ||
        !read_flag(given_copy, "copy", &copy))
        return NULL;

    OWNED PyObject *object = PyType_GenericAlloc(type, 0);
    struct batch_object *self = (struct batch_object *)object;
    if (!self)
        return NULL;
    atomic_flag_clear(&self->busy);
    self->game = (struct game_object *)Py_NewRef(game);
    self->schema = &self->game->schema;
    self->columns = self->schema->columns;
    scalar_results_init(&self->single, self->columns);
    self->players = self->game->description->players;
    self->count = (npy_intp)count;
    self->slots = (struct leading){1, &self->count, (size_t)count};
    self->same_step = autoreset == PACENV_AUTORESET_SAME_STEP;
    self->long_calls = count > 1 || self->schema->observation.bytes > SHORT_CALL_BYTES;
    for (int i = 0; i < BUFFERS_SNAPSHOTS; i++)
        self->buffers[i].overwrites = !copy;

    // A caller still holds one step's observations while the next are written.
    const double held_bytes =
        copy ? 2.0 * (double)count * (double)self->schema->observation.bytes : 0;
    if ((count <= PACENV_MAX_SLOTS &&
         !fits_in_memory(held_bytes, "so many games with their observations")) ||
        !CALL(pacenv_batch_create, self->game->game, count, autoreset, &self->batch))
        return NULL;
    self->actions = PyMem_Calloc((size_t)count, (size_t)self->players);
    return self->actions ? Py_NewRef(object) : PyErr_NoMemory();
}

static PyObject *close_method(struct batch_object *self, PyObject *unused) {
    (void)unused;
    pacenv_batch_destroy(self->batch);
    self->batch = NULL;
    Py_CLEAR(self->game);
    PyMem_Free(self->actions);
    self->actions = NULL;
    for (int i = 0; i < BUFFERS_COUNT; i++)
        buffers_clear(&self->buffers[i]);
    Py_RETURN_NONE;
}

static void batch_dealloc(PyObject *object) {
    PyTypeObject *type = Py_TYPE(object);
    Py_DECREF(close_method((struct batch_object *)object, NULL));
    PyObject_Free(object);
    Py_DECREF(type);
}

static PyObject *started_method(struct batch_object *self, PyObject *unused) {
    (void)unused;
    return PyBool_FromLong(pacenv_batch_started(self->batch));
}

static PyObject *report_deaths_method(struct batch_object *self, PyObject *argument) {
    bool wanted;
    if (!read_flag(argument, "report_deaths", &wanted))
        return NULL;
    self->columns = self->schema->columns | (wanted ? DEATH_COLUMNS : 0);
    scalar_results_init(&self->single, self->columns);
    Py_RETURN_NONE;
}

// The flag also stops Python code that runs within a call, such as an __array__, from re-entering.
static PyObject *guard(PyObject *object, batch_method *method, PyObject *argument,
                       bool needs_open) {
    struct batch_object *self = (struct batch_object *)object;
    if (atomic_flag_test_and_set_explicit(&self->busy, memory_order_acquire))
        return PyErr_Format(PyExc_RuntimeError,
                            "this environment is in use by another call or thread");
    PyObject *result =
        self->batch || !needs_open
            ? method(self, argument)
            : raise_from("gymnasium.error", "ClosedEnvironmentError", "this environment is closed");
    atomic_flag_clear_explicit(&self->busy, memory_order_release);
    return result;
}

#define METHODS(METHOD)                                                                            \
    METHOD(started, METH_NOARGS, false)                                                            \
    METHOD(close, METH_NOARGS, false)                                                              \
    METHOD(report_deaths, METH_O, true)                                                            \
    METHOD(configure, METH_VARARGS, true)                                                          \
    METHOD(configuration, METH_NOARGS, true)                                                       \
    METHOD(reset, METH_VARARGS, true)                                                              \
    METHOD(step, METH_O, true)                                                                     \
    METHOD(step_one, METH_O, true)                                                                 \
    METHOD(rollout, METH_O, true)                                                                  \
    METHOD(view, METH_VARARGS, true)                                                               \
    METHOD(clone, METH_NOARGS, true)                                                               \
    METHOD(restore, METH_VARARGS, true)

#define DEFINE_GUARDED(name, flags, needs_open)                                                    \
    static PyObject *guarded_##name(PyObject *self, PyObject *argument) {                          \
        return guard(self, name##_method, argument, needs_open);                                   \
    }
METHODS(DEFINE_GUARDED)

#define LIST_GUARDED(name, flags, needs_open) {#name, guarded_##name, flags, NULL},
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
