// Munchkin as the batch layer sees it.
#pragma once

#include "munchkin/game.h"

enum { MUNCHKIN_MAX_MAZES = 4096 };

// A slot's setup picks one of the 1 to MUNCHKIN_MAX_MAZES `options`, which are copied. Returns NULL
// if memory ran out.
struct world *munchkin_world_create(const struct munchkin_options *options, int count);

// In record.c.
extern const struct field munchkin_record_fields[];
const char *munchkin_check_record(const struct world *world, const uint8_t *bytes);
