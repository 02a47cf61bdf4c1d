#include "../support/worlds.h"
#include "check.h"
#include "dispatch/target.h"

#ifdef __x86_64__
BEGIN_TARGET("avx2,bmi,bmi2,popcnt")
#include "lanes/avx2.h"

#include "lane_checks.h"
END_TARGET

LANE_TESTS(avx2)
#endif
