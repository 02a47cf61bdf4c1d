// The four-way stick that every game is played with.
#pragma once

#include <stdint.h>

#include "pacenv.h"

// Clockwise, so that the opposite is `^ 2` and the vertical ones are odd.
enum direction {
    RIGHT = PACENV_RIGHT,
    DOWN = PACENV_DOWN,
    LEFT = PACENV_LEFT,
    UP = PACENV_UP,
    DIRECTION_COUNT
};

// These have 16 entries so that lanes can look them up too.
static const uint8_t action_direction[16] = {[PACENV_ACTION_UP] = UP,
                                             [PACENV_ACTION_RIGHT] = RIGHT,
                                             [PACENV_ACTION_LEFT] = LEFT,
                                             [PACENV_ACTION_DOWN] = DOWN};
static const uint8_t direction_bit[16] = {1 << RIGHT, 1 << DOWN, 1 << LEFT, 1 << UP};
static const int8_t direction_dx[16] = {[RIGHT] = 1, [LEFT] = -1};
static const int8_t direction_dy[16] = {[DOWN] = 1, [UP] = -1};
