// The type pacenv._core.Batch. Its methods are documented in pacenv/_core.pyi.
#pragma once

#include "python/outputs.h"

#include <stdatomic.h>

#include "batch/batch.h"

// A sight's arrays, in the order of the outputs below.
enum { SIGHT_ARRAYS = 1 + INFO_VALUES };

enum output_name {
    OUTPUT_SIGHT,
    OUTPUT_INFO_MASKS = OUTPUT_SIGHT + SIGHT_ARRAYS,
    OUTPUT_FINAL_SIGHT = OUTPUT_INFO_MASKS + INFO_VALUES,
    OUTPUT_REWARDS = OUTPUT_FINAL_SIGHT + SIGHT_ARRAYS,
    OUTPUT_TERMINATED,
    OUTPUT_TRUNCATED,
    OUTPUT_SNAPSHOTS,
    OUTPUT_COUNT
};

struct batch_object {
    PyObject_HEAD
    struct batch *batch; // NULL once closed.
    struct batch_options options;
    const struct world *world;
    PyObject *world_owner;
    PyObject *const *info_keys;
    atomic_flag busy;
    bool started;
    uint8_t *actions; // Checked copies, since the caller's may change once the GIL is released.
    struct output outputs[OUTPUT_COUNT];
};

// The names of pacenv_view, ending with NULL.
extern const char *const view_names[];

// Raises the exception of that name in gymnasium.error, and gives NULL.
PyObject *raise_gymnasium_error(const char *name, const char *format, ...);

// --- batch_options.c ---

// Options that can differ by slot. They are read last, once the batch is known to fit in memory.
struct slot_options {
    PyObject *start_level, *lives;
};

bool read_batch_options(PyObject *keywords, const struct world *, struct batch_options *,
                        bool *copy, struct slot_options *);

// Free the result with PyMem_Free.
struct game_setup *read_setups(const struct slot_options *, const struct world *, size_t count);

// --- sights.c ---

struct sight_arrays {
    struct sight sight;
    PyObject *arrays[SIGHT_ARRAYS];
};

// `arrays` must start zeroed, and be cleared whether or not this succeeds.
bool sight_prepare(struct batch_object *, enum output_name first, struct sight_arrays *arrays);
void sight_clear(struct sight_arrays *arrays);

// The vector info for the slots marked in `present`, or for all if that is NULL.
PyObject *sight_info(struct batch_object *, const struct sight_arrays *, const bool *present);

// Adds final_obs and final_info for the episodes that ended, if any did.
bool add_final_info(struct batch_object *, PyObject *info, const struct sight_arrays *final,
                    const struct outcome *);

// --- The methods. Each runs with the batch open and to itself. ---

typedef PyObject *batch_method(struct batch_object *self, PyObject *argument);

batch_method reset_method;                                 // batch_reset.c
batch_method step_method, step_one_method, rollout_method; // batch_step.c
batch_method view_method, clone_method, restore_method;    // batch_state.c
