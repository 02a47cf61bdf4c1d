// What the feature vector holds. docs/munchkin.md explains each feature.
#pragma once

#include "munchkin/rules/game.h"

// What Munchkin looks for in each direction. Some are told apart by whether they are coming.
#define MUNCHKIN_OBJECTS(OBJECT)                                                                   \
    OBJECT(OBJECT_MUNCHIE_COMING, "munchie_coming")                                                \
    OBJECT(OBJECT_MUNCHIE_GOING, "munchie_going")                                                  \
    OBJECT(OBJECT_DANGER_COMING, "danger_coming")                                                  \
    OBJECT(OBJECT_DANGER_GOING, "danger_going")                                                    \
    OBJECT(OBJECT_POWER, "power")                                                                  \
    OBJECT(OBJECT_EDIBLE, "edible")                                                                \
    OBJECT(OBJECT_KEY, "key")                                                                      \
    OBJECT(OBJECT_BOMB, "bomb")                                                                    \
    OBJECT(OBJECT_BOX, "box")

#define OBJECT_CONSTANT(constant, name) constant,
enum munchkin_object { MUNCHKIN_OBJECTS(OBJECT_CONSTANT) OBJECT_COUNT };

// The features after the objects' nearness. FOUR(name) is a flag for each direction, and
// ONE(name, whole) is a count as a fraction of that whole.
#define MUNCHKIN_FRACTIONS(FOUR, ONE)                                                              \
    FOUR(open)                                                                                     \
    FOUR(heading)                                                                                  \
    FOUR(box_opening)                                                                              \
    ONE(away, CELL_PX)                                                                             \
    ONE(column, COLS - 1)                                                                          \
    ONE(row, ROWS - 1)                                                                             \
    ONE(walls_hidden, 1)                                                                           \
    ONE(box_time, BOX_TURN_BEATS)                                                                  \
    ONE(power_time, LONGEST_POWER_BEATS)                                                           \
    ONE(invincible_time, INVINCIBLE_BEATS)                                                         \
    ONE(fuse_time, FUSE_BEATS)                                                                     \
    ONE(recharged, RECHARGE_BEATS)                                                                 \
    ONE(munchies_left, MUNCHIES)                                                                   \
    ONE(tempo, FULL_SPEED)                                                                         \
    ONE(spare_life, 1)

#define FOUR_FLOATS(name) float name[DIRECTION_COUNT];
#define ONE_FLOAT(name, whole) float name;

struct munchkin_features {
    float nearness[OBJECT_COUNT][DIRECTION_COUNT];
    MUNCHKIN_FRACTIONS(FOUR_FLOATS, ONE_FLOAT)
};
