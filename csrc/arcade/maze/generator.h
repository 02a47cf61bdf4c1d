// Makes mazes in the arcade's manner.
#pragma once

#include "pacenv.h"

// The seed has one or more words, the lowest first, and no more than its value needs.
void maze_generate(const uint32_t *seed, size_t seed_words, char out[PACENV_MAZE_TEXT_BYTES]);
