// A first-in-first-out queue. Callers append by writing at `tail`.
#pragma once

#include <stdint.h>
#include <string.h>

struct queue {
    int32_t *items;
    int32_t head, tail;
};

// What still waits slides to the front now and then. A search then touches as much of the array as
// its front needs, and not a fresh page for every thousand cells.
static inline int32_t queue_take(struct queue *queue) {
    enum { LEAST_SLIDE = 4096 };
    if (__builtin_expect(queue->head >= LEAST_SLIDE && 2 * queue->head >= queue->tail, 0)) {
        queue->tail -= queue->head;
        memcpy(queue->items, queue->items + queue->head, sizeof *queue->items * queue->tail);
        queue->head = 0;
    }
    return queue->items[queue->head++];
}
