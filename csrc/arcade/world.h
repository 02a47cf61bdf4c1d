// The arcade game with its options: the mazes that its slots may play, and the ghosts' minds.
#pragma once

#include "arcade/maze.h"
#include "arcade/pictures.h"
#include "arcade/record.h"
#include "batch/game.h"

enum { ARCADE_MAX_MAZES = 4096, ARCADE_FEATURES = 64 };

enum arcade_event {
    EVENT_DOT,
    EVENT_ENERGIZER,
    EVENT_GHOST,
    EVENT_FRUIT,
    EVENT_DEATH,
    EVENT_LEVEL_CLEARED,
};

enum mind {
    MIND_ARCADE,
    MIND_REMAKE,
    MIND_RANDOM,
    MIND_MUNCHER,
    MIND_PLAYER,
    MIND_BFS, // The searches come last.
    MIND_DFS,
    MIND_UCS,
    MIND_ASTAR,
    MIND_WAVE,
    MIND_COUNT
};

enum { CUNNING_BY_LEVEL = -1 };

// Zeroed, these are the arcade's.
struct minds {
    enum mind of_ghost[GHOST_COUNT];
    int cunning; // A Muncher's, in percent, or CUNNING_BY_LEVEL.
};

struct arcade_maze {
    uint64_t digest;
    struct maze *maze;
    struct scenery *scenery;
};

struct arcade_world {
    struct world base;
    struct minds minds;
    int player_ghosts[MAX_PLAYERS]; // The ghost that each player from 1 on steers.
    struct arcade_maze *mazes;
    uint16_t *by_digest; // Indices of `mazes`, in rising order of digest.
};

// Takes over the 1 to ARCADE_MAX_MAZES mazes, even if it fails for want of memory and returns NULL.
// `ops` are the arcade's for one instruction set.
struct world *arcade_world_create(const struct game_ops *ops, struct maze *const *mazes, int count,
                                  const struct minds *minds);

static inline const struct arcade_world *arcade_world(const struct world *world) {
    return (const struct arcade_world *)world;
}

// The index of the maze that a record names, or -1.
int arcade_find_maze(const struct arcade_world *world, const uint8_t digest[MAZE_DIGEST_BYTES]);

// In record.c.
extern const struct field arcade_record_fields[];
const char *arcade_check_record(const struct world *world, const uint8_t *bytes);
