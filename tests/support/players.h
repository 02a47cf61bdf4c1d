// Scripted players, which see only the features. Random play alone seldom reaches fright, eyes or a
// second level.
#pragma once

#include "batch/stick.h"

enum action pacman_action(const void *features);
enum action munchkin_action(const void *features);
