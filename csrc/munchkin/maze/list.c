#include "munchkin/maze/list.h"

#include <stdlib.h>
#include <string.h>

#include "common/error.h"
#include "munchkin/maze/text.h"

typedef const struct listed_maze *entry_pointer;

static bool is_word(pacenv_text text, const char *word) {
    return text.length == strlen(word) && memcmp(text.bytes, word, text.length) == 0;
}

static bool read_entry(struct listed_maze *entry, pacenv_text text, pacenv_error *error) {
    entry->source = is_word(text, "random")     ? SOURCE_RANDOM
                    : is_word(text, "sequence") ? SOURCE_SEQUENCE
                                                : SOURCE_FIXED;
    return entry->source != SOURCE_FIXED ||
           munchkin_read_maze(&entry->maze, text.bytes, text.length, error);
}

struct wanted_maze {
    enum maze_source source;
    const struct munchkin_maze *maze;
};

static int compare_with_entry(const void *key, const void *element) {
    const struct wanted_maze *wanted = key;
    const struct listed_maze *entry = *(const entry_pointer *)element;
    if (wanted->source != SOURCE_FIXED || entry->source != SOURCE_FIXED)
        return (int)wanted->source - entry->source;
    return memcmp(wanted->maze, &entry->maze, sizeof entry->maze);
}

static int by_content(const void *a, const void *b) {
    const struct listed_maze *entry = *(const entry_pointer *)a;
    return compare_with_entry(&(struct wanted_maze){entry->source, &entry->maze}, b);
}

static int by_content_then_index(const void *a, const void *b) {
    const int order = by_content(a, b);
    return order ? order : (int)(*(const entry_pointer *)a - *(const entry_pointer *)b);
}

bool munchkin_read_list(struct munchkin_maze_list *list, const pacenv_text *texts, size_t count,
                        pacenv_error *error) {
    *list = (struct munchkin_maze_list){.entries = calloc(count, sizeof *list->entries),
                                        .sorted = calloc(count, sizeof(entry_pointer))};
    if (!list->entries || !list->sorted) {
        fail_memory(error);
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        list->sorted[i] = &list->entries[i];
        if (!read_entry(&list->entries[i], texts[i], error)) {
            blame_maze(error, i, count);
            return false;
        }
    }
    qsort(list->sorted, count, sizeof(entry_pointer), by_content_then_index);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || by_content(&list->sorted[i], &list->sorted[list->sorted_count - 1]))
            list->sorted[list->sorted_count++] = list->sorted[i];
    for (int i = 0; i < MUNCHKIN_PRESETS; i++)
        munchkin_load_preset(&list->sequence[i], i);
    return true;
}

void munchkin_free_list(struct munchkin_maze_list *list) {
    free(list->entries);
    free(list->sorted);
}

int munchkin_find_in_list(const struct munchkin_maze_list *list, enum maze_source source,
                          const struct munchkin_maze *maze) {
    struct munchkin_maze locked;
    if (maze->keys_taken) {
        locked = *maze;
        munchkin_lock(&locked);
        maze = &locked;
    }
    const entry_pointer *found =
        bsearch(&(struct wanted_maze){source, maze}, list->sorted, list->sorted_count,
                sizeof(entry_pointer), compare_with_entry);
    return found ? (int)(*found - list->entries) : -1;
}
