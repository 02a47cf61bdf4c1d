// Munchkin as the batch layer sees it.
#pragma once

#include "munchkin/rules/game.h"

enum { MUNCHKIN_MAX_MAZES = 4096 };

// A slot's setup picks one of the 1 to MUNCHKIN_MAX_MAZES `options`, which are copied. Returns NULL
// if memory ran out.
struct world *munchkin_world_create(const struct munchkin_options *options, int count);

// Reads the config's mazes, of which there are 1 to PACENV_MAX_MAZES, and then makes the world.
// Gives NULL with the cause in `error`, which is not NULL.
struct world *munchkin_world_open(const pacenv_config *config, const struct minds *minds,
                                  pacenv_error *error);

extern const pacenv_constant munchkin_constants[];

// In record.c.
extern const pacenv_field munchkin_record_fields[];
const char *munchkin_check_record(const struct world *world, const uint8_t *bytes);
