// The limits of control groups, read from made-up trees.

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "check.h"
#include "common/system.h"

// `files` has a path and then its text for each file, and ends with NULL.
static struct cgroup_limits limits_with(const char *const *files) {
    char root[] = "/tmp/pacenv-test-XXXXXX", path[PATH_MAX];
    CHECK(mkdtemp(root));
    for (const char *const *file = files; *file; file += 2) {
        (void)snprintf(path, sizeof path, "%s/%s", root, *file);
        for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/'));) {
            *slash = 0;
            mkdir(path, 0700);
            *slash = '/';
        }
        FILE *stream = fopen(path, "w");
        CHECK(stream && fputs(file[1], stream) >= 0 && fclose(stream) == 0);
    }
    const struct cgroup_limits limits = read_cgroup_limits(root);
    for (const char *const *file = files; *file; file += 2)
        for ((void)snprintf(path, sizeof path, "%s/%s", root, *file);
             strlen(path) > strlen(root) && remove(path) == 0;)
            *strrchr(path, '/') = 0;
    CHECK_EQ(remove(root), 0);
    return limits;
}

TEST(system_takes_the_tightest_limits_of_nested_groups) {
    // clang-format off
    const struct cgroup_limits limits = limits_with((const char *[]){
        "proc/self/cgroup", "0::/jobs/mine\n",
        "sys/fs/cgroup/jobs/memory.max", "5000\n",
        "sys/fs/cgroup/jobs/cpu.max", "400000 100000\n",
        "sys/fs/cgroup/jobs/mine/memory.max", "max\n",
        "sys/fs/cgroup/jobs/mine/cpu.max", "150000 100000\n",
        "sys/fs/cgroup/jobs/other/memory.max", "1\n", NULL});
    // clang-format on
    CHECK(limits.memory_bytes == 5000 && limits.cores == 1.5);
}

TEST(system_reads_version_1_groups_even_if_only_their_root_is_mounted) {
    // clang-format off
    const struct cgroup_limits limits = limits_with((const char *[]){
        "proc/self/cgroup", "4:memory:/box/a\n3:cpu,cpuacct:/box/a\n2:cpuset:/\n",
        "sys/fs/cgroup/memory/memory.limit_in_bytes", "7000\n",
        "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "300000\n",
        "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n", NULL});
    // clang-format on
    CHECK(limits.memory_bytes == 7000 && limits.cores == 3);
}

TEST(system_finds_no_limits_where_none_are_set) {
    const struct cgroup_limits limits = limits_with((const char *[]){
        "proc/self/cgroup", "0::/\nnonsense\n", "sys/fs/cgroup/cpu.max", "max 100000\n", NULL});
    CHECK(isinf(limits.memory_bytes) && isinf(limits.cores));
}
