// An array binary heap, least key first. Paths depend on exactly how it treats equal keys.
#pragma once

#include <stddef.h>
#include <stdint.h>

// The fields are always copied one by one. A load of both would wait for their separate stores.
struct heap_entry {
    int64_t key;
    int32_t cell;
};

struct heap {
    struct heap_entry *entries;
    size_t count;
};

static inline void heap_put(struct heap_entry *entry, int64_t key, int32_t cell) {
    entry->key = key;
    entry->cell = cell;
}

static inline void heap_push(struct heap *heap, int32_t cell, int64_t key) {
    struct heap_entry *entries = heap->entries;
    size_t at = heap->count++;
    for (size_t parent; at > 0 && key < entries[parent = (at - 1) / 2].key; at = parent)
        heap_put(&entries[at], entries[parent].key, entries[parent].cell);
    heap_put(&entries[at], key, cell);
}

static inline int32_t heap_pop(struct heap *heap) {
    struct heap_entry *entries = heap->entries;
    const int32_t least = entries[0].cell;
    const size_t last = --heap->count;
    const int64_t key = entries[last].key;
    size_t at = 0;
    for (size_t child = 1; child < last; child = 2 * at + 1) {
        // A missing right child is the slot that the last entry still fills, which never moves up.
        const int64_t left = entries[child].key, right = entries[child + 1].key;
        const int64_t lesser = right < left ? right : left;
        if (!(lesser < key))
            break;
        child += right < left;
        heap_put(&entries[at], lesser, entries[child].cell);
        at = child;
    }
    heap_put(&entries[at], key, entries[last].cell);
    return least;
}
