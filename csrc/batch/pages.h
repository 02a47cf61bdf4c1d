// Zeroed memory for the large arrays, aligned for any vector.
#pragma once

#include <stddef.h>

// Gives NULL if memory ran out.
void *allocate_pages(size_t bytes);
void free_pages(void *memory);
