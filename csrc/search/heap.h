// An array binary heap, least key first. Paths depend on exactly how it treats equal keys.
#pragma once

#include <stdint.h>

struct heap_entry {
    double key;
    int32_t cell;
};

struct heap {
    struct heap_entry *entries;
    uint32_t count;
};

static inline void heap_push(struct heap *heap, struct heap_entry entry) {
    uint32_t at = heap->count++;
    for (; at > 0 && entry.key < heap->entries[(at - 1) / 2].key; at = (at - 1) / 2)
        heap->entries[at] = heap->entries[(at - 1) / 2];
    heap->entries[at] = entry;
}

static inline int32_t heap_pop(struct heap *heap) {
    struct heap_entry *entries = heap->entries;
    int32_t least = entries[0].cell;
    struct heap_entry last = entries[--heap->count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < heap->count; child = 2 * at + 1) {
        // A missing right child is the slot that `last` still fills, and that never moves up.
        child += entries[child + 1].key < entries[child].key;
        if (!(entries[child].key < last.key))
            break;
        entries[at] = entries[child];
        at = child;
    }
    entries[at] = last;
    return least;
}
