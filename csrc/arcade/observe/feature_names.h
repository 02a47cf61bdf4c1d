// The entries of the `features` observation, by name.
#pragma once

#include "pacenv.h"

enum { ARCADE_FEATURES = 64 };

extern const pacenv_field arcade_feature_fields[ARCADE_FEATURES + 1];
