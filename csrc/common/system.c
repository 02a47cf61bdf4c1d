#define _GNU_SOURCE // NOLINT(*-reserved-identifier): for sched_getaffinity.
#include "common/system.h"

#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

#include "common/error.h"

// The positive numbers that a file begins with. Any other, such as "max" or -1, is infinity.
struct pair {
    double first, second;
};

static struct pair read_pair(const char *folder, const char *name) {
    char path[2 * PATH_MAX], line[64] = "", *rest;
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (file) {
        if (!fgets(line, sizeof line, file))
            line[0] = 0;
        (void)fclose(file);
    }
    const double first = strtod(line, &rest), second = strtod(rest, NULL);
    return (struct pair){first > 0 ? first : INFINITY, second > 0 ? second : INFINITY};
}

// Each limit has one name in version 2 of control groups, and another in version 1. Without a quota
// the cores are NaN, which fmin ignores.
static void tighten(struct cgroup_limits *limits, const char *folder, const char *controllers) {
    struct pair cpu = {INFINITY, INFINITY};
    if (!*controllers)
        cpu = read_pair(folder, "cpu.max");
    else if (strstr(controllers, "cpu"))
        cpu = (struct pair){read_pair(folder, "cpu.cfs_quota_us").first,
                            read_pair(folder, "cpu.cfs_period_us").first};
    limits->cores = fmin(limits->cores, cpu.first / cpu.second);
    if (!*controllers || strstr(controllers, "memory")) {
        const char *name = *controllers ? "memory.limit_in_bytes" : "memory.max";
        limits->memory_bytes = fmin(limits->memory_bytes, read_pair(folder, name).first);
    }
}

struct cgroup_limits read_cgroup_limits(const char *root) {
    struct cgroup_limits limits = {INFINITY, INFINITY};
    char folder[PATH_MAX], line[PATH_MAX / 2];
    (void)snprintf(folder, sizeof folder, "%s/proc/self/cgroup", root);
    FILE *file = fopen(folder, "re");
    while (file && fgets(line, sizeof line, file)) { // Each is "id:controllers:path".
        char *rest = line;
        strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":"), *group = strsep(&rest, "\n");
        const int top =
            group ? snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s", root, controllers) : -1;
        if (top < 0 || top >= (int)sizeof folder)
            continue;
        (void)snprintf(folder + top, sizeof folder - top, "%s/", group);
        for (char *slash; (slash = strrchr(folder + top, '/'));) {
            *slash = 0;
            tighten(&limits, folder, controllers);
        }
    }
    if (file)
        (void)fclose(file);
    return limits;
}

int usable_cores(void) {
    double cores = (double)sysconf(_SC_NPROCESSORS_ONLN);
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        cores = CPU_COUNT(&allowed);
#endif
    cores = fmin(cores, ceil(read_cgroup_limits("").cores));
    const char *wish = getenv("OMP_NUM_THREADS");
    char *end = NULL;
    const long threads = wish ? strtol(wish, &end, 10) : -1;
    if (threads >= 0 && end != wish)
        cores = fmin(cores, (double)threads);
    return cores < 1 ? 1 : (int)cores;
}

pacenv_status check_memory(double bytes, const char *what, pacenv_error *error) {
    enum { MEBIBYTE = 1 << 20, SURELY_THERE = 64 * MEBIBYTE };
    if (bytes < SURELY_THERE)
        return PACENV_OK;
    const double physical = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    const double memory = fmin(physical, read_cgroup_limits("").memory_bytes);
    if (bytes <= memory)
        return PACENV_OK;
    return fail(error, PACENV_OUT_OF_MEMORY,
                "%s would take %.0f MiB, and this machine has %.0f MiB", what, bytes / MEBIBYTE,
                memory / MEBIBYTE);
}

static unsigned forks;

static void count_fork(void) {
    forks++;
}

static void watch_forks(void) {
    pthread_atfork(NULL, NULL, count_fork);
}

unsigned fork_count(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_forks);
    return forks;
}

uint64_t system_entropy(void) {
    uint64_t bits;
    if (getentropy(&bits, sizeof bits) == 0)
        return bits;
    return (uint64_t)getpid() << 40 ^ (uint64_t)time(NULL) << 16 ^ (uint64_t)clock();
}
