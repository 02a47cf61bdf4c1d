// How games, levels and lives begin.
#pragma once

#include "munchkin/rules/game.h"

static inline void take_maze(struct munchkin *game, const struct listed_maze *entry) {
    game->maze_source = entry->source;
    game->maze = entry->maze;
}

void munchkin_start(const struct munchkin_world *world, struct munchkin *game,
                    const struct game_setup *setup, uint32_t random);

// Follows a frame that ended the round. Returns false if the game is over.
bool munchkin_next_round(const struct munchkin_world *world, struct munchkin *game);

// Lays out the game's level: its maze, and everyone at their start.
void munchkin_begin_level(const struct munchkin_world *world, struct munchkin *game);

// A Munchie, or a Muncher, as a level begins.
void munchkin_place_munchie(struct munchkin *game, int index);
void munchkin_place_muncher(struct munchkin *game, int index);

// Leaves no trace of a Muncher.
void munchkin_remove_muncher(struct munchkin *game, int index);
