// Fresh arrays without fresh memory.
//
// New memory costs a page fault for every 4 KB, which is more than filling it takes. So each output
// of a batch keeps a few buffers, and builds its next array on one that no array refers to any
// more.
#pragma once

#include "python/binding.h"

enum { BUFFERS = 3, MAX_ELEMENT_AXES = 1 + PACENV_MAX_AXES };

// What an array holds for one game.
struct element {
    int type, axes;
    npy_intp shape[MAX_ELEMENT_AXES];
    size_t bytes;
};

// The axes that count the games.
struct leading {
    int axes;
    const npy_intp *shape;
    size_t count;
};

// It serves arrays of one size, and starts zeroed.
struct buffers {
    bool overwrites; // Always uses the same buffer, whoever still looks at it.
    int oldest;
    PyObject *owners[BUFFERS];
    void *data[BUFFERS];
};

extern const struct element bool_element, int64_element, double_element;

// An array with undefined contents. With NULL for the buffers, it has memory of its own.
PyObject *new_array(const struct element *, struct leading, struct buffers *);

void buffers_clear(struct buffers *);
