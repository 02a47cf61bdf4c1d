// Munchkin as the batch layer sees it. This is compiled once per instruction set.
#pragma once

#include "munchkin/observe/views.h"
#include "munchkin/rules/frame.h"
#include "munchkin/rules/transfer.h"

#define MUNCHKIN_OPS                                                                               \
    {                                                                                              \
        .game_bytes = sizeof(struct munchkin_block) / LANES, .start = munchkin_start_games,        \
        .frame = munchkin_frame, .next_round = munchkin_next_rounds, .status = munchkin_status,    \
        .view = munchkin_view, .load = munchkin_load, .reseed = munchkin_reseed,                   \
        .edit = munchkin_edit_lane,                                                                \
    }
