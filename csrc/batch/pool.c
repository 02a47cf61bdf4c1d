// Each thread has a share of the items, the same from job to job, so that games stay in one core's
// cache. Whoever runs out takes from the far end of another's share. Thus nobody waits for a worker
// that is asleep or descheduled, unless it is in the middle of an item.

#include "batch/pool.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/system.h"

enum {
    CACHE_LINE = 128,
    SPIN_NANOSECONDS = 50000, // Bridges a tight loop of steps, yet leaves the core to a learner.
    WORKER_STACK_BYTES = 1 << 20,
};

struct member {
    alignas(CACHE_LINE) _Atomic uint64_t share; // The next item, and above it the end.
    struct pool *pool;
    pthread_t thread;
};

// NOLINTNEXTLINE(*.Padding): what threads write lies on cache lines of its own.
struct pool {
    // Read only after claiming an item, which keeps the job from ending.
    pool_task *task;
    const void *job;
    _Atomic unsigned jobs_posted;
    _Atomic int size; // With the caller, who is member 0.
    _Atomic bool closing;
    unsigned forks_at_creation;

    alignas(CACHE_LINE) _Atomic size_t unfinished;

    alignas(CACHE_LINE) _Atomic int sleepers;
    pthread_mutex_t lock;
    pthread_cond_t wake;

    struct member members[POOL_MAX_THREADS];
};

static int64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

// One round of a spin that is to give up at `*deadline`, which starts as 0.
static bool spin(int64_t *deadline) {
#if defined __x86_64__
    __builtin_ia32_pause();
#elif defined __aarch64__
    __asm__ volatile("yield");
#endif
    const int64_t now = nanoseconds();
    if (!*deadline)
        *deadline = now + SPIN_NANOSECONDS;
    return now < *deadline;
}

static bool claim(struct member *member, bool own, size_t *item) {
    uint64_t share = member->share;
    while ((uint32_t)share < share >> 32) {
        *item = own ? (uint32_t)share : (share >> 32) - 1;
        if (atomic_compare_exchange_weak(&member->share, &share,
                                         own ? share + 1 : share - (1ULL << 32)))
            return true;
    }
    return false;
}

static void work(struct pool *pool, int self) {
    const int size = pool->size;
    size_t item, finished = 0;
    for (int i = 0; i < size; i++)
        for (; claim(&pool->members[(self + i) % size], i == 0, &item); finished++)
            pool->task(pool->job, item, self);
    if (finished)
        pool->unfinished -= finished;
}

static void await_job(struct pool *pool, unsigned seen) {
    for (int64_t deadline = 0; spin(&deadline);)
        if (pool->jobs_posted != seen)
            return;
    pthread_mutex_lock(&pool->lock);
    pool->sleepers++;
    while (pool->jobs_posted == seen)
        pthread_cond_wait(&pool->wake, &pool->lock);
    pool->sleepers--;
    pthread_mutex_unlock(&pool->lock);
}

static void post_job(struct pool *pool) {
    pool->jobs_posted++;
    if (pool->sleepers) {
        pthread_mutex_lock(&pool->lock);
        pthread_cond_broadcast(&pool->wake);
        pthread_mutex_unlock(&pool->lock);
    }
}

static void *run_worker(void *argument) {
    struct member *member = argument;
    struct pool *pool = member->pool;
    for (unsigned seen = pool->jobs_posted; !pool->closing; seen = pool->jobs_posted) {
        work(pool, (int)(member - pool->members));
        await_job(pool, seen);
    }
    return NULL;
}

static struct pool *pool_create(void) {
    struct pool *pool = aligned_alloc(CACHE_LINE, sizeof *pool);
    if (pool) {
        memset(pool, 0, sizeof *pool);
        pool->size = 1;
        pool->forks_at_creation = fork_count();
        pthread_mutex_init(&pool->lock, NULL);
        pthread_cond_init(&pool->wake, NULL);
    }
    return pool;
}

// Workers inherit a full signal mask, so that signals go to the program's own threads.
static void start_workers(struct pool *pool, int threads) {
    sigset_t all, callers;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &callers);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES);
    for (; pool->size < threads; pool->size++) {
        struct member *member = &pool->members[pool->size];
        member->pool = pool;
        if (pthread_create(&member->thread, &attributes, run_worker, member))
            break;
    }
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &callers, NULL);
}

static void run_together(struct pool *pool, int threads, pool_task *task, const void *job,
                         size_t count) {
    if (pool->size < threads)
        start_workers(pool, threads);
    const uint64_t size = (uint64_t)pool->size;
    pool->task = task;
    pool->job = job;
    pool->unfinished = count;
    for (uint64_t i = 0; i < size; i++)
        pool->members[i].share = count * i / size | count * (i + 1) / size << 32;
    post_job(pool);
    work(pool, 0);
    for (int64_t deadline = 0; pool->unfinished;)
        if (!spin(&deadline))
            sched_yield();
}

void pool_run(struct pool **pool, int threads, pool_task *task, const void *job, size_t count) {
    if (threads > 1 && (!*pool || (*pool)->forks_at_creation != fork_count())) {
        pool_destroy(*pool);
        *pool = pool_create();
    }
    if (threads > 1 && *pool) {
        run_together(*pool, threads, task, job, count);
        return;
    }
    for (size_t item = 0; item < count; item++)
        task(job, item, 0);
    // Streaming stores need a full fence. Counting down `unfinished` is one too.
    atomic_thread_fence(memory_order_seq_cst);
}

void pool_destroy(struct pool *pool) {
    // A forked child has the memory, but neither the workers nor a usable lock.
    if (pool && pool->forks_at_creation == fork_count()) {
        pool->closing = true;
        post_job(pool);
        for (int i = 1; i < pool->size; i++)
            pthread_join(pool->members[i].thread, NULL);
        pthread_cond_destroy(&pool->wake);
        pthread_mutex_destroy(&pool->lock);
    }
    free(pool);
}
