// Fresh arrays without fresh memory.
//
// New memory costs a page fault for every 4 KB, which is more than filling it takes. So each output
// keeps a few buffers, and builds its next array on one that no array refers to any more.
#pragma once

#include "python/binding.h"

enum { OUTPUT_BUFFERS = 3, OUTPUT_MAX_AXES = PACENV_MAX_AXES + 2 };

struct output {
    int type, axes;
    npy_intp shape[OUTPUT_MAX_AXES];
    size_t bytes;
    bool overwrites; // Always uses the same buffer, whoever still looks at it.
    int oldest;
    struct {
        PyObject *owner;
        void *data;
    } buffers[OUTPUT_BUFFERS];
};

// An output of `count` elements of a NumPy type; output_widen adds axes.
struct output output_of(int type, size_t element_bytes, size_t count);
void output_widen(struct output *output, npy_intp length);

// An output of a view of `count` games. With a stack above 1, it has an axis for that.
struct output output_of_view(const struct world *world, pacenv_view view, size_t count, int stack);

// An array with undefined contents at `*data`. With `unbatched`, it lacks the first axis.
PyObject *output_array(struct output *output, bool unbatched, void *data);

void output_clear(struct output *output);
