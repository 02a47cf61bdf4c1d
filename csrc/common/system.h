// What this process may use of the machine, and whether it has been forked.
#pragma once

#include "pacenv.h"

// The tightest limits of this process's control groups and their ancestors, or infinity.
struct cgroup_limits {
    double memory_bytes, cores;
};

// Reads /proc and /sys below `root`, which is "" except in tests.
struct cgroup_limits read_cgroup_limits(const char *root);

// As pacenv_usable_cores and pacenv_check_memory.
int usable_cores(void);
pacenv_status check_memory(double bytes, const char *what, pacenv_error *error);

// A number that changes in the child of each fork() after the first call.
unsigned fork_count(void);

uint64_t system_entropy(void);
