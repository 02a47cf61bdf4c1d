// A snapshot: all that a slot remembers, as plain bytes. This is a stored format, described in
// docs/snapshots.md. Numbers are little-endian.
#pragma once

#include "batch/game.h"

// Which member of the header's union a snapshot uses.
enum { SNAPSHOT_PLAIN = 1, SNAPSHOT_WITH_MINDS = 2 };

enum episode { EPISODE_RUNNING, EPISODE_LIFE_ENDED, EPISODE_GAME_ENDED };

// A struct of these is a slot's memory: of bytes in a snapshot, and of vectors in a block.
#define SLOT_FIELDS(byte)                                                                          \
    byte seed[8];          /* The stream from which each new game draws its random states. */      \
    byte sticky_random[4]; /* Never 0. */                                                          \
    byte game_frames[4];                                                                           \
    byte episode_steps[4];                                                                         \
    byte held;    /* The pacenv_action that may stick. */                                          \
    byte episode; /* enum episode. */

struct slot_record {
    SLOT_FIELDS(uint8_t)
};

struct snapshot_header {
    char tag[4]; // The world's.
    uint8_t version;
    union {
        struct { // The game has its environment's minds.
            uint8_t record_version;
            uint8_t stack; // How many records follow.
            uint8_t reserved;
        };
        struct {              // The game has minds of its own. Its records are of version 1.
            uint8_t minds[2]; // Four bits for each ghost, lowest first.
            int8_t cunning;
        };
    };
};

struct snapshot {
    struct snapshot_header header;
    struct slot_record slot;
    uint8_t records[]; // The present game, then the steps before it.
};

static inline size_t snapshot_bytes(const struct world *world, int stack) {
    return sizeof(struct snapshot) + (size_t)stack * view_bytes(world, PACENV_VIEW_STATE);
}

// How many records a snapshot of this size holds, or 0 if no snapshot has that size.
int snapshot_stack(const struct world *world, size_t size);

struct snapshot_header snapshot_header(const struct world *world, int stack, struct minds minds);

// Finds the minds that a snapshot plays with, from its untrusted bytes and its snapshot_stack.
// Gives NULL, or why the header is refused.
const char *snapshot_read_header(const struct world *world, const uint8_t *bytes, size_t size,
                                 int stack, struct minds *minds);

// Finds whether no two of these snapshots share their stream of future games.
pacenv_status snapshots_have_own_streams(pacenv_states snapshots, size_t count, bool *distinct,
                                         pacenv_error *error);
