// A game in screen pixels, for people and viewers. docs/munchkin.md explains the fields.
#pragma once

#include "munchkin/rules/game.h"

// clang-format off
#define MUNCHKIN_INSPECTION_FIELDS(ONE, ARRAY)                                                     \
    ONE(level) ONE(lives) ONE(score) ONE(mode) ONE(end) ONE(munchies_left) ONE(cunning)            \
    ONE(walls_hidden) ONE(box_opening) ONE(box_beats) ONE(power_beats) ONE(invincible_beats)       \
    ONE(fuse_beats) ONE(player_heading) ARRAY(player_xy, [2], "(2,)")                              \
    ARRAY(bomb_xy, [2], "(2,)") ARRAY(key_xy, [2][2], "(2,2)")                                     \
    ARRAY(munchie_kind, [12], "(12,)") ARRAY(munchie_heading, [12], "(12,)")                       \
    ARRAY(munchie_xy, [12][2], "(12,2)")                                                           \
    ARRAY(muncher_kind, [7], "(7,)") ARRAY(muncher_heading, [7], "(7,)")                          \
    ARRAY(muncher_xy, [7][2], "(7,2)") ARRAY(muncher_recharge_beats, [7], "(7,)")                  \
    ARRAY(muncher_mood, [7], "(7,)") ARRAY(muncher_intercepts, [7], "(7,)")                        \
    ARRAY(muncher_target_xy, [7][2], "(7,2)") ONE(maze)
// clang-format on
_Static_assert(KEYS == 2 && MUNCHIES == 12 && MAX_MUNCHERS == 7, "as listed above");

#define NUMBER_MEMBER(name) int32_t name;
#define NUMBERS_MEMBER(name, extent, shape) int32_t name extent;

struct munchkin_inspection {
    MUNCHKIN_INSPECTION_FIELDS(NUMBER_MEMBER, NUMBERS_MEMBER)
};

enum { NOWHERE = -1 }; // Both coordinates of a thing that is not there.

extern const pacenv_field munchkin_inspection_fields[];

void munchkin_inspect(const struct munchkin_world *world, const struct munchkin *game,
                      struct munchkin_inspection *out);
