// The keywords of the Batch constructor, with their limits.

#include "python/batch_object.h"

#include "batch/pool.h"

const char *const view_names[] = {[PACENV_VIEW_FEATURES] = "features",
                                  [PACENV_VIEW_STATE] = "state",
                                  [PACENV_VIEW_GRID] = "grid",
                                  [PACENV_VIEW_RGB] = "rgb",
                                  [PACENV_VIEW_GRAYSCALE] = "grayscale",
                                  [PACENV_VIEW_MASKS] = "masks",
                                  [PACENV_VIEW_INSPECTION] = "inspection",
                                  [PACENV_VIEW_OVERLAY] = "overlay",
                                  NULL};

// The values of gymnasium.vector.AutoresetMode.
static const char *const autoreset_names[] = {[PACENV_AUTORESET_NEXT_STEP] = "NextStep",
                                              [PACENV_AUTORESET_SAME_STEP] = "SameStep",
                                              [PACENV_AUTORESET_DISABLED] = "Disabled",
                                              NULL};

enum { MAX_LIVES = 254 };              // Leaves room in a byte for the extra one.
static const double max_reward = 1e30; // No sum of these can overflow.

// Reads keywords one after another. After the first fault it does nothing more.
struct reader {
    PyObject *keywords;
    bool ok;
};

static PyObject *take(struct reader *reader, const char *name) {
    PyObject *value =
        reader->ok && reader->keywords ? PyDict_GetItemString(reader->keywords, name) : NULL;
    if (reader->ok && !value)
        PyErr_Format(PyExc_TypeError, "Batch() needs the keyword %s", name);
    reader->ok = value != NULL;
    return value;
}

static long long take_integer(struct reader *reader, const char *name, long long low,
                              long long high) {
    PyObject *object = take(reader, name);
    long long value = 0;
    reader->ok = object && read_integer(object, name, low, high, &value);
    return value;
}

// None gives 0.
static long long take_limit(struct reader *reader, const char *name, long long high) {
    return take(reader, name) == Py_None ? 0 : take_integer(reader, name, 1, high);
}

static double take_probability(struct reader *reader, const char *name) {
    PyObject *object = take(reader, name);
    double value = 0;
    reader->ok = object && read_number(object, name, 0, 1, &value);
    return value;
}

static bool take_flag(struct reader *reader, const char *name) {
    PyObject *object = take(reader, name);
    bool value = false;
    reader->ok = object && read_flag(object, name, &value);
    return value;
}

static int take_choice(struct reader *reader, const char *name, const char *const *choices) {
    PyObject *object = take(reader, name);
    int index = 0;
    reader->ok = object && read_choice(object, name, choices, &index);
    return index;
}

static bool read_rewards(PyObject *mapping, const struct world *world, struct rewards *rewards) {
    if (mapping == Py_None) {
        rewards->per_point = 1;
        return true;
    }
    if (!PyDict_Check(mapping)) {
        PyErr_Format(PyExc_TypeError, "rewards must map events to numbers, not be %R", mapping);
        return false;
    }
    const char *names[2 + PACENV_MAX_EVENTS + 1] = {"score", "step"};
    double *weights[2 + PACENV_MAX_EVENTS] = {&rewards->per_point, &rewards->per_step};
    for (int event = 0; event < PACENV_MAX_EVENTS; event++) {
        names[2 + event] = world->event_names[event];
        weights[2 + event] = &rewards->per_event[event];
    }
    PyObject *items = PyDict_Items(mapping);
    bool ok = items != NULL;
    for (Py_ssize_t i = 0; ok && i < PyList_Size(items); i++) {
        PyObject *item = PyList_GetItem(items, i);
        int index = 0;
        ok = read_choice(PyTuple_GetItem(item, 0), "each event in rewards", names, &index) &&
             read_number(PyTuple_GetItem(item, 1), "each value in rewards", -max_reward, max_reward,
                         weights[index]);
    }
    Py_XDECREF(items);
    return ok;
}

bool read_batch_options(PyObject *keywords, const struct world *world,
                        struct batch_options *options, bool *copy, struct slot_options *slots) {
    const char *obs_types[PACENV_VIEW_MASKS + 1] = {0};
    memcpy(obs_types, view_names, PACENV_VIEW_MASKS * sizeof *obs_types);

    struct reader reader = {keywords, true};
    *options = (struct batch_options){0};
    options->count = (size_t)take_integer(&reader, "num_envs", 1, BATCH_MAX_GAMES);
    options->observation = take_choice(&reader, "obs_type", obs_types);
    options->autoreset = take_choice(&reader, "autoreset_mode", autoreset_names);
    options->frameskip = (int)take_integer(&reader, "frameskip", 1, BATCH_MAX_FRAMESKIP);
    options->stack = (int)take_integer(&reader, "stack_num", 1, BATCH_MAX_STACK);
    options->noop_max = (int)take_integer(&reader, "noop_max", 0, BATCH_MAX_NOOP);
    options->repeat_probability = take_probability(&reader, "repeat_action_probability");
    options->max_frames = (uint32_t)take_limit(&reader, "max_num_frames_per_episode", UINT32_MAX);
    options->max_steps = (uint32_t)take_limit(&reader, "max_episode_steps", UINT32_MAX);
    options->episodic_life = take_flag(&reader, "episodic_life");
    options->rewards.clipped = take_flag(&reader, "reward_clipping");
    options->seed = (uint64_t)take_integer(&reader, "entropy", 0, LLONG_MAX);
    *copy = take_flag(&reader, "copy");

    options->threads = (int)take_limit(&reader, "num_threads", POOL_MAX_THREADS);
    options->threads_only_if_they_pay = !options->threads;
    const long long cores = take_integer(&reader, "cores", 1, LLONG_MAX);
    if (!options->threads)
        options->threads = cores < POOL_MAX_THREADS ? (int)cores : POOL_MAX_THREADS;

    slots->start_level = take(&reader, "start_level");
    slots->lives = take(&reader, "lives");
    PyObject *rewards = take(&reader, "rewards");
    return rewards && read_rewards(rewards, world, &options->rewards);
}

struct game_setup *read_setups(const struct slot_options *slots, const struct world *world,
                               size_t count) {
    const size_t mazes = (size_t)world->maze_count;
    if (mazes > count) {
        PyErr_Format(PyExc_ValueError,
                     "maze lists %zu mazes, but a slot plays one and num_envs is %zu", mazes,
                     count);
        return NULL;
    }
    uint32_t *levels = read_per_slot(slots->start_level, "start_level", count, 1, UINT8_MAX);
    uint32_t *lives = levels ? read_per_slot(slots->lives, "lives", count, 1, MAX_LIVES) : NULL;
    struct game_setup *setups = lives ? allocate(count, sizeof *setups) : NULL;
    for (size_t i = 0; setups && i < count; i++)
        setups[i] =
            (struct game_setup){(uint8_t)levels[i], (uint8_t)lives[i], world->minds, i % mazes};
    PyMem_Free(levels);
    PyMem_Free(lives);
    return setups;
}
