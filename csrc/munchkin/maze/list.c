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

static int by_content(const void *a, const void *b) {
    return memcmp(*(const entry_pointer *)a, *(const entry_pointer *)b, sizeof(struct listed_maze));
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
    struct listed_maze wanted = {.source = source};
    if (source == SOURCE_FIXED) {
        wanted.maze = *maze;
        if (maze->keys_taken)
            munchkin_lock(&wanted.maze);
    }
    const entry_pointer *found = bsearch(&(entry_pointer){&wanted}, list->sorted,
                                         list->sorted_count, sizeof(entry_pointer), by_content);
    return found ? (int)(*found - list->entries) : -1;
}
