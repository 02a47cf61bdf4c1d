// What one trial of the soak plays: a game, its minds, its mazes and its options.
#pragma once

#include "mazes.h"
#include "munchkin_worlds.h"
#include "rig.h"

enum { MAX_GAMES = 140, MAX_MAZES = 6 };

struct trial {
    bool munchkin, invisible, no_extra_life, random_start, configures;
    enum munchkin_mode munchkin_mode;
    struct minds minds;
    int maze_count, level, lives;
    char mazes[MAX_MAZES][MAZE_TEXT_BYTES];
    struct batch_options options;
};

void draw_trial(struct trial *trial, uint64_t *random);
struct rig make_trial_rig(const struct trial *trial, const struct instruction_set *set);

// Changes all that `configure` can. Who is a player stays as it is.
void redraw_setup(struct game_setup *setup, const struct trial *trial, const struct world *world,
                  uint64_t *random);
