#include "../support/worlds.h"
#include "check.h"
#include "lanes/portable.h"

#include "lane_checks.h"

LANE_TESTS(portable)
