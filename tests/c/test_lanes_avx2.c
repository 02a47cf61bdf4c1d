#include "../support/worlds.h"
#include "check.h"
#include "dispatch/target.h"

#ifdef __x86_64__
BEGIN_TARGET(AVX2_FEATURES)
#include "lanes/avx2.h"

#include "lane_checks.h"
END_TARGET

LANE_TESTS(avx2)
#endif
