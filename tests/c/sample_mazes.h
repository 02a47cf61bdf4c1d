#pragma once
#include "../support/mazes.h"
static const char *const sample_mazes[] = {small_maze_text, NULL};
