// The type pacenv._core.Batch.
#pragma once

#include "python/game.h"

#include <stdatomic.h>

// Where each of a batch's results finds its struct buffers.
enum {
    BUFFERS_OUTPUT,
    BUFFERS_FINAL = BUFFERS_OUTPUT + COLUMN_COUNT,
    BUFFERS_MASKS = BUFFERS_FINAL + COLUMN_COUNT,
    BUFFERS_REWARDS = BUFFERS_MASKS + COLUMN_COUNT + 1,
    BUFFERS_TERMINATED,
    BUFFERS_TRUNCATED,
    BUFFERS_SNAPSHOTS,
    BUFFERS_COUNT
};

struct batch_object {
    PyObject_HEAD
    pacenv_batch *batch; // NULL once closed.
    struct game_object *game;
    const struct schema *schema;
    unsigned columns;
    int players;
    npy_intp count;
    struct leading slots;
    bool same_step;
    bool long_calls; // False for one game without pictures, whose step takes a microsecond or two.
    atomic_flag busy;
    uint8_t *actions; // Copies, since the caller's may change once the GIL is released.
    struct scalar_results single;
    struct buffers buffers[BUFFERS_COUNT];
};

// Each method runs with the batch open and to itself.
typedef PyObject *batch_method(struct batch_object *self, PyObject *argument);

batch_method step_method, step_one_method, rollout_method; // batch_steps.c

// batch_slots.c
batch_method reset_method, configure_method, configuration_method;
batch_method view_method, clone_method, restore_method;

static inline bool make_output(struct batch_object *self, struct results *results,
                               int first_buffer) {
    return results_make(results, self->schema, self->columns, self->slots,
                        &self->buffers[first_buffer]);
}

// The array for the next observation of a batch of one, without the batch axis.
static inline PyObject *single_observation(struct batch_object *self) {
    PyObject *observation = new_array(&self->schema->observation, (struct leading){.count = 1},
                                      &self->buffers[BUFFERS_OUTPUT]);
    self->single.output.observations = data_of(observation);
    return observation;
}

static inline struct info_masks masks_for(struct batch_object *self, const bool *present) {
    return (struct info_masks){self->slots, present, &self->buffers[BUFFERS_MASKS]};
}
