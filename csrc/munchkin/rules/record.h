// The record as others meet it: its layout by name, and the check on records from outside.
#pragma once

#include "munchkin/rules/game.h"

extern const pacenv_field munchkin_record_fields[];

// Why this world cannot play an untrusted record, or NULL.
const char *munchkin_record_fault(const struct munchkin_world *world, const struct munchkin *game);
