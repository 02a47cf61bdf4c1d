// What callers ask of a batch: its options, changes to its games, and work on their own games.
#pragma once

#include "batch/game.h"

enum { BATCH_MAX_FRAMESKIP = 255, BATCH_MAX_NOOP = 10000 };

// For the maze of a slot's next games: each draws its own.
enum { DRAWN_MAZE = -1 };

// The numbers of one game, or NULL if none are given.
static inline const int64_t *number_for(pacenv_numbers numbers, size_t game) {
    return numbers.data ? numbers.data + game * numbers.step : NULL;
}

static inline void change_setup(struct game_setup *setup, const pacenv_start *start, size_t game) {
    const int64_t *maze = number_for(start->maze, game);
    if (maze)
        setup->maze = *maze == PACENV_DRAWN_MAZE ? DRAWN_MAZE : (int32_t)*maze;
    if (start->start_level.data)
        setup->level = (uint8_t)*number_for(start->start_level, game);
    if (start->lives.data)
        setup->lives = (uint8_t)*number_for(start->lives, game);
}

struct rewards {
    double per_point, per_step, per_event[PACENV_MAX_EVENTS];
    bool clipped; // To the sign of their sum.
};

struct batch_options {
    size_t count; // 0 for a batch that only serves batch_map_states.
    pacenv_view observation;
    pacenv_autoreset autoreset;
    int frameskip, stack, noop_max;
    double repeat_probability;
    uint32_t max_frames, max_steps; // Of a game and of an episode; 0 for no limit.
    bool episodic_life;
    struct rewards rewards;
    uint8_t level, lives;
    bool random_maze_order;
    int threads;
    bool threads_only_if_they_pay;
    uint64_t seed; // For slot 0, until a reset brings another.
};

// Work on games that the caller keeps. The stages run in this order, and a NULL skips its stage.
struct state_pipeline {
    size_t count;
    pacenv_states states;      // Loads these. Without rows, it starts games from `seeds`,
    const pacenv_start *start; // with these changes.
    const uint64_t *seeds;     // Gives loaded games new luck.
    const pacenv_position *position;
    const uint8_t *actions; // Plays a step, which needs the outcome. They are checked here.
    const pacenv_outcome *outcome;
    const pacenv_output *final;
    bool autoreset;
    const pacenv_output *output;
    uint8_t *view_out; // Gets `view`.
    pacenv_view view;
    uint8_t *snapshots_out;
    bool *refused; // As in pacenv_step_extras.
};
