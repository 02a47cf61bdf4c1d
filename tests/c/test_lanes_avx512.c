#include "../support/worlds.h"
#include "check.h"
#include "dispatch/target.h"

#ifdef __x86_64__
BEGIN_TARGET(AVX512_FEATURES)
#include "lanes/avx512.h"

#include "lane_checks.h"
END_TARGET

LANE_TESTS(avx512)
#endif
