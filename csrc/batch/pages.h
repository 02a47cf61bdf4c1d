// Zeroed memory for the large arrays, aligned for any vector.
#pragma once

#include <stddef.h>

// Gives NULL if memory ran out. Otherwise `*aligned` is the memory, and the result is what to free.
void *allocate_pages(size_t bytes, void *aligned);
