#include "../support/worlds.h"
#include "check.h"

#ifdef __aarch64__
#include "lanes/neon.h"

#include "lane_checks.h"

LANE_TESTS(neon)
#endif
