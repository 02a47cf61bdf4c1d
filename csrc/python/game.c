// Making a Game from keywords, and describing it.

#include "python/game.h"

enum { MAX_REWARDS = 2 + PACENV_MAX_EVENTS + 1 }; // With room for one that is unknown.

// A config, and what it points to.
struct options {
    pacenv_config config;
    bool events;
    double cunning;
    pacenv_reward rewards[MAX_REWARDS];
    PyObject *reward_items, *maze_texts;
};

static void options_clear(struct options *options) {
    Py_XDECREF(options->reward_items);
    Py_XDECREF(options->maze_texts);
}

static bool read_text(PyObject *object, const char *name, pacenv_text *text) {
    Py_ssize_t length = 0;
    const char *bytes =
        PyUnicode_Check(object)
            ? PyUnicode_AsUTF8AndSize(object, &length)
            : (const char *)PyErr_Format(PyExc_TypeError, "%s must be a str, not %T", name, object);
    *text = (pacenv_text){bytes, (size_t)length};
    return bytes;
}

static bool read_rewards(PyObject *dict, struct options *options) {
    if (!PyDict_Check(dict))
        return PyErr_Format(PyExc_TypeError, "rewards must map events to numbers, not be %R", dict);
    if (!(options->reward_items = PyDict_Items(dict)))
        return false;
    const Py_ssize_t count = Py_MIN(PyList_Size(options->reward_items), MAX_REWARDS);
    for (Py_ssize_t i = 0; i < count; i++) {
        PyObject *item = PyList_GetItem(options->reward_items, i);
        pacenv_text name;
        if (!read_text(PyTuple_GetItem(item, 0), "each event in rewards", &name) ||
            !read_real(PyTuple_GetItem(item, 1), "each value in rewards",
                       &options->rewards[i].weight))
            return false;
        options->rewards[i].name = strlen(name.bytes) == name.length ? name.bytes : "\\0";
    }
    options->config.rewards = options->rewards;
    options->config.reward_count = (size_t)count;
    return true;
}

static bool read_mazes(PyObject *tuple, struct options *options) {
    const Py_ssize_t count = PyTuple_Check(tuple) ? PyTuple_Size(tuple) : 0;
    if (!count)
        return PyErr_Format(PyExc_TypeError, "maze must be a tuple of texts, not %T", tuple);
    if (!(options->maze_texts =
              PyByteArray_FromStringAndSize(NULL, count * (Py_ssize_t)sizeof(pacenv_text))))
        return false;
    pacenv_text *texts = (pacenv_text *)PyByteArray_AsString(options->maze_texts);
    for (Py_ssize_t i = 0; i < count; i++)
        if (!read_text(PyTuple_GetItem(tuple, i), "each maze", &texts[i]))
            return false;
    options->config.mazes = texts;
    options->config.maze_count = (size_t)count;
    return true;
}

// One of two words, as whether it is the second.
static bool read_switch(PyObject *value, const char *name, const char *off, const char *on,
                        bool *flag) {
    int index;
    const bool known = read_choice(value, name, (const char *[]){off, on, NULL}, &index);
    *flag = index;
    return known;
}

static bool read_limit(PyObject *value, const char *name, int64_t *limit) {
    *limit = PACENV_NONE;
    return value == Py_None || read_integer(value, name, limit);
}

static bool read_obs_type(PyObject *value, const char *name, pacenv_view *view) {
    const char *choices[PACENV_VIEW_MASKS + 1] = {0};
    memcpy(choices, view_names, PACENV_VIEW_MASKS * sizeof *choices);
    int index;
    const bool known = read_choice(value, name, choices, &index);
    *view = index;
    return known;
}

static bool read_option(const char *name, PyObject *value, struct options *options) {
    pacenv_config *config = &options->config;
#define MEMBER(member, reader)                                                                     \
    if (strcmp(name, #member) == 0)                                                                \
    return reader(value, name, &config->member)
    MEMBER(obs_type, read_obs_type);
    MEMBER(stack_num, read_integer);
    MEMBER(frameskip, read_integer);
    MEMBER(repeat_action_probability, read_real);
    MEMBER(noop_max, read_integer);
    MEMBER(max_num_frames_per_episode, read_limit);
    MEMBER(max_episode_steps, read_limit);
    MEMBER(episodic_life, read_flag);
    MEMBER(reward_clipping, read_flag);
    MEMBER(start_level, read_integer);
    MEMBER(lives, read_integer);
    MEMBER(extra_life, read_flag);
    MEMBER(random_start, read_flag);
    MEMBER(invisible, read_flag);
    MEMBER(num_threads, read_limit);
    MEMBER(replay_format_1, read_flag);
    if (strcmp(name, "events") == 0)
        return read_flag(value, name, &options->events);
    if (strcmp(name, "rewards") == 0)
        return value == Py_None || read_rewards(value, options);
    if (strcmp(name, "maze") == 0)
        return read_mazes(value, options);
    if (strcmp(name, "maze_order") == 0)
        return read_switch(value, name, "fixed", "random", &config->random_maze_order);
    if (strcmp(name, "mode") == 0)
        return read_switch(value, name, "classic", "arcade", &config->munchkin_arcade_mode);
    if (strcmp(name, "ghosts") == 0)
        return read_minds(value, config->ghosts);
    if (strcmp(name, "cunning") != 0)
        return PyErr_Format(PyExc_TypeError, "there is no option '%s'", name);
    config->cunning = value == Py_None ? NULL : &options->cunning;
    return value == Py_None || read_real(value, name, &options->cunning);
}

static PyObject *game_new(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    PyObject *name, *key, *value;
    pacenv_game_id id;
    if (!PyArg_ParseTuple(arguments, "O:Game", &name) || !read_game(name, &id))
        return NULL;
    __attribute__((cleanup(options_clear))) struct options options = {
        .config = pacenv_default_config(id)};
    options.config.instruction_set =
        ((struct module_state *)PyType_GetModuleState(type))->instruction_set;
    for (Py_ssize_t position = 0; keywords && PyDict_Next(keywords, &position, &key, &value);) {
        pacenv_text option;
        if (!read_text(key, "an option's name", &option) ||
            !read_option(option.bytes, value, &options))
            return NULL;
    }

    OWNED PyObject *object = PyType_GenericAlloc(type, 0);
    struct game_object *self = (struct game_object *)object;
    if (!self || !CALL(pacenv_game_create, &options.config, &self->game))
        return NULL;
    self->description = pacenv_game_describe(self->game);
    return schema_init(&self->schema, self->description, &options.config, options.events)
               ? Py_NewRef(object)
               : NULL;
}

static void game_dealloc(PyObject *object) {
    struct game_object *self = (struct game_object *)object;
    PyTypeObject *type = Py_TYPE(object);
    pacenv_game_destroy(self->game);
    schema_clear(&self->schema);
    PyObject_Free(object);
    Py_DECREF(type);
}

// The structured dtype of a view, or None if it is no struct.
static PyObject *dtype_of(const pacenv_layout *layout) {
    if (!layout->fields)
        Py_RETURN_NONE;
    OWNED PyObject *fields = PyDict_New();
    for (const pacenv_field *field = layout->fields; fields && field->name; field++)
        if (!put(fields, field->name,
                 Py_BuildValue("sn", field->format, (Py_ssize_t)field->offset)))
            return NULL;
    PyArray_Descr *dtype = NULL;
    return fields && PyArray_DescrConverter(fields, &dtype) ? (PyObject *)dtype : NULL;
}

static PyObject *game_describe(PyObject *object, PyObject *unused) {
    (void)unused;
    const struct game_object *self = (struct game_object *)object;
    const pacenv_description *description = self->description;
    const struct element *observation = &self->schema.observation;
    const int *dots = description->dots_shape;
    OWNED PyObject *dict = PyDict_New();
    const bool ok =
        dict &&
        put(dict, "observation_shape",
            PyArray_IntTupleFromIntp(observation->axes, observation->shape)) &&
        put(dict, "observation_dtype", (PyObject *)PyArray_DescrFromType(observation->type)) &&
        put(dict, "features_dtype", dtype_of(&description->views[PACENV_VIEW_FEATURES])) &&
        put(dict, "state_dtype", dtype_of(&description->views[PACENV_VIEW_STATE])) &&
        put(dict, "inspection_dtype", dtype_of(&description->views[PACENV_VIEW_INSPECTION])) &&
        put(dict, "overlay_dtype", dtype_of(&description->views[PACENV_VIEW_OVERLAY])) &&
        put(dict, "snapshot_bytes", PyLong_FromSize_t(description->snapshot_bytes)) &&
        put(dict, "players", PyLong_FromLong(description->players)) &&
        put(dict, "events", names_to_tuple(description->events)) &&
        put(dict, "dots_shape", Py_BuildValue(dots[1] ? "(ii)" : "(i)", dots[0], dots[1]));
    return ok ? Py_NewRef(dict) : NULL;
}

static PyMethodDef methods[] = {
    {"describe", game_describe, METH_NOARGS, NULL}, {"reset", game_reset, METH_VARARGS, NULL},
    {"step", game_step, METH_VARARGS, NULL},        {"observe", game_observe, METH_VARARGS, NULL},
    {"view", game_view, METH_VARARGS, NULL},        {"reseed", game_reseed, METH_VARARGS, NULL},
    {"edit", game_edit, METH_VARARGS, NULL},        {0},
};

static PyType_Slot slots[] = {
    {Py_tp_new, game_new},
    {Py_tp_dealloc, game_dealloc},
    {Py_tp_methods, methods},
    {0},
};

PyType_Spec game_spec = {
    .name = "pacenv._core.Game",
    .basicsize = sizeof(struct game_object),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE,
    .slots = slots,
};
