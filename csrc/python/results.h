// A pacenv_output as arrays, and as the info dict that Gymnasium's SyncVectorEnv would give.
#pragma once

#include "python/arrays.h"

// The members of pacenv_output. A set of them has a bit for each.
enum column {
    COLUMN_OBSERVATIONS,
    COLUMN_SCORE,
    COLUMN_LIVES,
    COLUMN_LEVEL,
    COLUMN_MAZE,
    COLUMN_GAME_OVER,
    COLUMN_KILLER,
    COLUMN_DEATH_TILE,
    COLUMN_EVENTS, // One for each event. In the info they have a dict of their own.
    COLUMN_COUNT = COLUMN_EVENTS + PACENV_MAX_EVENTS
};

enum { DEATH_COLUMNS = 1 << COLUMN_KILLER | 1 << COLUMN_DEATH_TILE };

#define FOR_EACH_COLUMN(column, set)                                                               \
    for (unsigned rest_ = (set), column; rest_ && (column = __builtin_ctz(rest_), true);           \
         rest_ &= rest_ - 1)

// How a game's results look in Python. The entry after the last column is for the dict of events.
struct schema {
    struct element observation, snapshot;
    struct element views[PACENV_VIEW_COUNT];
    PyObject *keys[COLUMN_COUNT + 1], *mask_keys[COLUMN_COUNT + 1];
    unsigned columns; // Those that the options ask for.
};

// `schema` starts zeroed, and must be cleared whether or not this succeeds.
bool schema_init(struct schema *schema, const pacenv_description *, const pacenv_config *,
                 bool events);
void schema_clear(struct schema *schema);

struct results {
    pacenv_output output;
    unsigned columns;
    PyObject *arrays[COLUMN_COUNT];
};

// Declares results that release their arrays when they go out of scope.
#define RESULTS(name)                                                                              \
    __attribute__((cleanup(results_clear))) struct results name;                                   \
    name.columns = 0;                                                                              \
    name.arrays[COLUMN_OBSERVATIONS] = NULL
void results_clear(struct results *results);

// Makes an array for each of `columns`. `buffers` is NULL, or has an entry for each column.
bool results_make(struct results *, const struct schema *, unsigned columns, struct leading,
                  struct buffers *buffers);

// The masks that go with a vector info's keys.
struct info_masks {
    struct leading leading;
    const bool *present;     // NULL for all. The values of the others are set to 0.
    struct buffers *buffers; // By key. Used only if all are present.
};

PyObject *info_mask(const struct info_masks *masks, unsigned key);

// With NULL for the masks, it has none.
PyObject *results_info(const struct results *, const struct schema *,
                       const struct info_masks *masks);

// One game's numbers. Making arrays of one element would take longer than playing.
struct scalar_results {
    pacenv_output output; // Points to the members below.
    int64_t numbers[COLUMN_COUNT][2];
    bool game_over;
};

void scalar_results_init(struct scalar_results *, unsigned columns);
PyObject *scalar_info(const struct scalar_results *, const struct schema *, unsigned columns);
