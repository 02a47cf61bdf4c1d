// Scripted players, which see only the features. Random play alone seldom reaches fright, eyes or a
// second level.
#pragma once

#include "common/stick.h"

pacenv_action pacman_action(const void *features);
pacenv_action munchkin_action(const void *features);
