// The arcade game with its options: the mazes that its slots may play, and the ghosts' minds.
#pragma once

#include "arcade/maze/maze.h"
#include "arcade/rules/record.h"
#include "batch/game.h"

enum arcade_event {
    EVENT_DOT,
    EVENT_ENERGIZER,
    EVENT_GHOST,
    EVENT_FRUIT,
    EVENT_DEATH,
    EVENT_LEVEL_CLEARED,
};

struct arcade_maze {
    uint64_t digest;
    struct maze *maze;
};

struct arcade_world {
    struct world base;
    int player_ghosts[MAX_PLAYERS]; // The ghost that each player from 1 on steers.
    struct arcade_maze *mazes;
    uint16_t *by_digest; // A hash table of indices into `mazes`.
};

static inline const struct arcade_world *arcade_world(const struct world *world) {
    return (const struct arcade_world *)world;
}

// The index of the maze that a record names, or -1.
int arcade_find_maze(const struct arcade_world *world, const uint8_t digest[MAZE_DIGEST_BYTES]);
