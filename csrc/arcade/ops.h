// The arcade game as the batch layer sees it: the rules, and the ways in and out of a block.
#pragma once

#include "arcade/observe/views.h"
#include "arcade/rules/editing.h"
#include "arcade/rules/frame.h"
#include "arcade/rules/transfer.h"

static const struct game_ops arcade_ops = {
    .game_bytes = ARCADE_GAME_BYTES,
    .start = arcade_start,
    .frame = arcade_frame,
    .next_round = arcade_next_round,
    .status = arcade_status,
    .view = arcade_view,
    .stream_features = arcade_stream_features,
    .load = arcade_load,
    .reseed = arcade_reseed,
    .edit = arcade_edit,
};
