#include "batch/pages.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "lanes/lane_set.h"

enum { HUGE_PAGE_BYTES = 2 << 20 };

// The address to free lies just before the aligned memory.
void *allocate_pages(size_t bytes) {
    const size_t alignment = bytes >= HUGE_PAGE_BYTES ? HUGE_PAGE_BYTES : MAX_LANES;
    // Unlike aligned_alloc and memset, calloc leaves fresh pages untouched. The last byte keeps the
    // address of an empty array inside its allocation, where leak checkers look for it.
    uint8_t *allocation = bytes < SIZE_MAX / 2 ? calloc(1, bytes + alignment + 1) : NULL;
    if (!allocation)
        return NULL;
    void **start = (void **)(allocation + alignment - (uintptr_t)allocation % alignment);
    start[-1] = allocation;
#ifdef MADV_HUGEPAGE
    // Fewer page faults, and fewer misses of the address translation cache. It is only advice.
    if (alignment == HUGE_PAGE_BYTES)
        madvise(start, bytes, MADV_HUGEPAGE);
#endif
    return start;
}

void free_pages(void *memory) {
    if (memory)
        free(((void **)memory)[-1]);
}
