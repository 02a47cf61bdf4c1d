// Munchkin with its options.
#pragma once

#include "munchkin/maze/generator.h"
#include "munchkin/maze/text.h"
#include "munchkin/rules/game.h"

// Reads the config's mazes, of which there are 1 to PACENV_MAX_MAZES, and then makes the world.
// Gives NULL with the cause in `error`, which is not NULL.
struct world *munchkin_world_open(const struct game_ops *ops, const pacenv_config *config,
                                  const struct minds *minds, pacenv_error *error);

// The same from mazes that have been read. All but the maze is taken from the first element.
enum { MUNCHKIN_MAX_MAZES = 4096 };
struct munchkin_options {
    enum munchkin_mode mode;
    bool invisible;
    enum maze_source source;
    struct munchkin_maze maze;
    bool cunning_fixed;
    uint8_t cunning;
};
struct world *munchkin_world_create(const struct game_ops *ops,
                                    const struct munchkin_options *options, int count);

extern const pacenv_constant munchkin_constants[];
