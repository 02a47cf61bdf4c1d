#include "../support/worlds.h"
#include "check.h"
#include "dispatch/target.h"

#ifdef __x86_64__
BEGIN_TARGET("avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,bmi,bmi2,popcnt")
#include "lanes/avx512.h"

#include "lane_checks.h"
END_TARGET

LANE_TESTS(avx512)
#endif
