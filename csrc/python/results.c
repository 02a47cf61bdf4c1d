#include "python/results.h"

static const struct element tile_element = {NPY_INT64, 1, {2}, 2 * sizeof(int64_t)};

static struct element view_element(const pacenv_description *description, pacenv_view view,
                                   int stack) {
    const pacenv_layout *layout = &description->views[view];
    struct element element = {.type = view == PACENV_VIEW_FEATURES ? NPY_FLOAT32
                                      : view == PACENV_VIEW_MASKS  ? NPY_BOOL
                                                                   : NPY_UINT8,
                              .bytes = layout->bytes * (size_t)stack};
    if (stack > 1)
        element.shape[element.axes++] = stack;
    // A lone player's masks need no axis of players.
    const int first = view == PACENV_VIEW_MASKS && description->players == 1;
    for (int axis = first; axis < PACENV_MAX_AXES && layout->axes[axis]; axis++)
        element.shape[element.axes++] = layout->axes[axis];
    return element;
}

bool schema_init(struct schema *schema, const pacenv_description *description,
                 const pacenv_config *config, bool events) {
    schema->observation = view_element(description, config->obs_type, (int)config->stack_num);
    schema->snapshot = (struct element){
        NPY_UINT8, 1, {(npy_intp)description->snapshot_bytes}, description->snapshot_bytes};
    for (pacenv_view view = 0; view < PACENV_VIEW_COUNT; view++)
        schema->views[view] = view_element(description, view, 1);

    const char *names[COLUMN_COUNT + 1] = {
        [COLUMN_SCORE] = "score",           [COLUMN_LIVES] = "lives",
        [COLUMN_LEVEL] = "level",           [COLUMN_MAZE] = "maze",
        [COLUMN_GAME_OVER] = "game_over",   [COLUMN_KILLER] = "killer",
        [COLUMN_DEATH_TILE] = "death_tile", [COLUMN_COUNT] = "events"};
    schema->columns = (1 << COLUMN_MAZE) - 1;
    schema->columns |= (description->maze_count > 1) << COLUMN_MAZE | config->episodic_life
                                                                          << COLUMN_GAME_OVER;
    for (int event = 0; events && description->events[event]; event++) {
        names[COLUMN_EVENTS + event] = description->events[event];
        schema->columns |= 1 << (COLUMN_EVENTS + event) | DEATH_COLUMNS;
    }
    for (int key = 0; key <= COLUMN_COUNT; key++)
        if (names[key] && !((schema->keys[key] = PyUnicode_InternFromString(names[key])) &&
                            (schema->mask_keys[key] = PyUnicode_FromFormat("_%s", names[key]))))
            return false;
    return true;
}

void schema_clear(struct schema *schema) {
    for (int key = 0; key <= COLUMN_COUNT; key++) {
        Py_CLEAR(schema->keys[key]);
        Py_CLEAR(schema->mask_keys[key]);
    }
}

static const struct element *element_of(const struct schema *schema, unsigned column) {
    return column == COLUMN_OBSERVATIONS ? &schema->observation
           : column == COLUMN_GAME_OVER  ? &bool_element
           : column == COLUMN_DEATH_TILE ? &tile_element
                                         : &int64_element;
}

static void point_at(pacenv_output *output, unsigned column, void *data) {
#define AT(member) offsetof(pacenv_output, member)
    static const size_t offsets[COLUMN_EVENTS] = {AT(observations), AT(score),     AT(lives),
                                                  AT(level),        AT(maze),      AT(game_over),
                                                  AT(killer),       AT(death_tile)};
    if (column < COLUMN_EVENTS)
        memcpy((char *)output + offsets[column], &data, sizeof data);
    else
        output->events[column - COLUMN_EVENTS] = data;
}

void results_clear(struct results *results) {
    FOR_EACH_COLUMN(column, results->columns)
    Py_DECREF(results->arrays[column]);
}

bool results_make(struct results *results, const struct schema *schema, unsigned columns,
                  struct leading leading, struct buffers *buffers) {
    results->output = (pacenv_output){0};
    FOR_EACH_COLUMN(column, columns) {
        results->arrays[column] =
            new_array(element_of(schema, column), leading, buffers ? &buffers[column] : NULL);
        if (!results->arrays[column])
            return false;
        results->columns |= 1 << column;
        point_at(&results->output, column, data_of(results->arrays[column]));
    }
    return true;
}

PyObject *info_mask(const struct info_masks *masks, unsigned key) {
    // Partial masks are rare, and must not overwrite the full ones when outputs are reused.
    PyObject *mask =
        new_array(&bool_element, masks->leading, masks->present ? NULL : &masks->buffers[key]);
    if (mask && masks->present)
        memcpy(data_of(mask), masks->present, masks->leading.count);
    else if (mask)
        memset(data_of(mask), true, masks->leading.count);
    return mask;
}

static bool add_entry(PyObject *dict, const struct schema *schema, unsigned key, PyObject *value,
                      const struct info_masks *masks) {
    OWNED PyObject *mask = masks ? info_mask(masks, key) : NULL;
    return (mask || !masks) && PyDict_SetItem(dict, schema->keys[key], value) == 0 &&
           (!mask || PyDict_SetItem(dict, schema->mask_keys[key], mask) == 0);
}

static PyObject *make_info(const struct schema *schema, unsigned columns, PyObject *const *values,
                           const struct info_masks *masks) {
    OWNED PyObject *info = PyDict_New();
    OWNED PyObject *events = columns >> COLUMN_EVENTS ? PyDict_New() : NULL;
    if (!info || (columns >> COLUMN_EVENTS && !events))
        return NULL;
    FOR_EACH_COLUMN(column, columns & ~(1 << COLUMN_OBSERVATIONS))
    if (!add_entry(column < COLUMN_EVENTS ? info : events, schema, column, values[column], masks))
        return NULL;
    return !events || add_entry(info, schema, COLUMN_COUNT, events, masks) ? Py_NewRef(info) : NULL;
}

static void zero_absent(void *data, size_t element_bytes, const bool *present, size_t count) {
    const size_t words = element_bytes / sizeof(int64_t);
    for (size_t word = 0; word < words; word++)
        for (size_t game = 0; game < count; game++)
            ((int64_t *)data)[game * words + word] &= -(int64_t)present[game];
    for (size_t game = 0; !words && game < count; game++)
        ((uint8_t *)data)[game] &= present[game];
}

PyObject *results_info(const struct results *results, const struct schema *schema,
                       const struct info_masks *masks) {
    if (masks && masks->present)
        FOR_EACH_COLUMN(column, results->columns & ~(1 << COLUMN_OBSERVATIONS))
    zero_absent(data_of(results->arrays[column]), element_of(schema, column)->bytes, masks->present,
                masks->leading.count);
    return make_info(schema, results->columns, results->arrays, masks);
}

void scalar_results_init(struct scalar_results *results, unsigned columns) {
    results->output = (pacenv_output){0};
    FOR_EACH_COLUMN(column, columns)
    point_at(&results->output, column,
             column == COLUMN_GAME_OVER ? (void *)&results->game_over : results->numbers[column]);
}

PyObject *scalar_info(const struct scalar_results *results, const struct schema *schema,
                      unsigned columns) {
    RESULTS(values);
    FOR_EACH_COLUMN(column, columns & ~(1 << COLUMN_OBSERVATIONS)) {
        PyObject *value = column == COLUMN_GAME_OVER ? PyBool_FromLong(results->game_over)
                          : column == COLUMN_DEATH_TILE
                              ? new_array(&tile_element, (struct leading){.count = 1}, NULL)
                              : PyLong_FromLongLong(*results->numbers[column]);
        if (!value)
            return NULL;
        if (column == COLUMN_DEATH_TILE)
            memcpy(data_of(value), results->numbers[column], tile_element.bytes);
        values.arrays[column] = value;
        values.columns |= 1 << column;
    }
    return make_info(schema, values.columns, values.arrays, NULL);
}
