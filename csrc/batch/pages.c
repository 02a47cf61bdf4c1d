#include "batch/pages.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "lanes/lane_set.h"

enum { HUGE_PAGE_BYTES = 2 << 20 };

void *allocate_pages(size_t bytes, void *aligned) {
    const size_t alignment = bytes >= HUGE_PAGE_BYTES ? HUGE_PAGE_BYTES : MAX_LANES;
    // Unlike aligned_alloc and memset, calloc leaves fresh pages untouched.
    uint8_t *allocation = calloc(1, bytes + alignment);
    if (!allocation)
        return NULL;
    uint8_t *start = allocation + -(uintptr_t)allocation % alignment;
#ifdef MADV_HUGEPAGE
    // Fewer page faults, and fewer misses of the address translation cache. It is only advice.
    if (alignment == HUGE_PAGE_BYTES)
        madvise(start, bytes, MADV_HUGEPAGE);
#endif
    memcpy(aligned, &start, sizeof start);
    return allocation;
}
