#include <stdatomic.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "batch/pool.h"
#include "check.h"

enum { MAX_ITEMS = 300, PATIENCE_SECONDS = 20 };

// The counts are plain, so that ThreadSanitizer checks the pool's own ordering.
static void count_call(const void *job, size_t item, int thread) {
    (void)thread;
    ((int *)job)[item]++;
}

static bool runs_each_once(struct pool **pool, int threads, size_t count) {
    int calls[MAX_ITEMS + 1] = {0};
    pool_run(pool, threads, count_call, calls, count);
    for (size_t item = 0; item <= MAX_ITEMS; item++)
        if (calls[item] != (item < count))
            return false;
    return true;
}

struct meeting {
    _Atomic int arrived, missed;
    int expected;
};

// Returns only when all the items are running at once, or it has waited far too long.
static void meet(const void *job, size_t item, int thread) {
    (void)thread;
    (void)item;
    struct meeting *meeting = (struct meeting *)job;
    const time_t start = time(NULL);
    for (meeting->arrived++; meeting->arrived < meeting->expected && !meeting->missed; usleep(100))
        meeting->missed += time(NULL) - start > PATIENCE_SECONDS;
}

static bool runs_together(struct pool **pool, int threads) {
    struct meeting meeting = {.expected = threads};
    pool_run(pool, threads, meet, &meeting, (size_t)threads);
    return !meeting.missed;
}

TEST(pool_runs_each_item_once_whatever_the_threads_and_items) {
    struct pool *pool = NULL;
    for (int job = 0; job < 2000; job++)
        CHECK(runs_each_once(&pool, 1 + job % 5, (size_t)(job % 3 ? job % 7 : job % MAX_ITEMS)));
    pool_destroy(pool);
}

TEST(pool_starts_no_worker_for_one_thread) {
    struct pool *pool = NULL;
    CHECK(runs_each_once(&pool, 1, 10));
    CHECK(!pool);
    pool_destroy(pool);
}

TEST(pool_runs_items_at_the_same_time_and_grows) {
    struct pool *pool = NULL;
    CHECK(runs_together(&pool, 2));
    CHECK(runs_together(&pool, 4));
    pool_destroy(pool);
}

TEST(pool_wakes_workers_that_fell_asleep) {
    struct pool *pool = NULL;
    for (int job = 0; job < 5; job++) {
        CHECK(runs_together(&pool, 3));
        usleep(3000);
    }
    pool_destroy(pool);
}

TEST(pool_can_close_before_its_workers_have_started) {
    for (int i = 0; i < 100; i++) {
        struct pool *pool = NULL;
        CHECK(runs_each_once(&pool, 4, 4));
        pool_destroy(pool);
    }
}

TEST(pool_gets_new_workers_in_a_forked_child) {
    if (getenv("NO_THREADS_AFTER_FORK"))
        SKIP("this sanitizer or emulator cannot start threads in a forked child");
    struct pool *pool = NULL, *unused = NULL;
    CHECK(runs_together(&pool, 3) && runs_together(&unused, 2));
    const pid_t child = fork();
    if (child == 0) {
        const bool works = runs_together(&pool, 3) && runs_each_once(&pool, 3, 100);
        pool_destroy(pool);
        pool_destroy(unused);
        _exit(!works);
    }
    int status = -1;
    CHECK_EQ(waitpid(child, &status, 0), child);
    CHECK_EQ(status, 0);
    CHECK(runs_together(&pool, 3));
    pool_destroy(pool);
    pool_destroy(unused);
}
