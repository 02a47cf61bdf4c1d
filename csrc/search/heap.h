// An array binary heap, least key first. Paths depend on exactly how it treats equal keys.
#pragma once

#include <stdint.h>
#include <string.h>

struct heap_entry {
    int64_t key;
    int32_t cell;
};

struct heap {
    struct heap_entry *entries;
    uint32_t count;
};

// An integer that sorts as `value` does, and compares faster.
static inline int64_t heap_key(double value) {
    int64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits < 0 ? INT64_MIN - bits : bits;
}

static inline void heap_push(struct heap *heap, int32_t cell, double priority) {
    struct heap_entry entry = {heap_key(priority), cell};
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
