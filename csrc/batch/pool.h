// A small thread pool. Workers start when first needed, and again in a forked child.
#pragma once

#include <stddef.h>

enum { POOL_MAX_THREADS = 256 };

struct pool;

typedef void pool_task(const void *job, size_t item, int thread);

// Calls `task` once for each item below `count`, on up to `threads` threads with the caller among
// them. `thread` tells those at work apart, and is below the most that any call has asked for.
// `*pool` starts as NULL. If threads cannot be had, the caller does the work.
void pool_run(struct pool **pool, int threads, pool_task *task, const void *job, size_t count);

void pool_destroy(struct pool *pool);
