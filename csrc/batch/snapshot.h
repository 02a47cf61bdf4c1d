// A snapshot: all that a slot remembers, as plain bytes. This is a stored format, described in
// docs/snapshots.md. Numbers are little-endian.
#pragma once

#include "batch/game.h"

enum { SNAPSHOT_VERSION = 1 };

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

struct snapshot {
    char tag[4]; // The world's.
    uint8_t version, record_version;
    uint8_t stack; // How many records follow: the present game, then the steps before it.
    uint8_t reserved;
    struct slot_record slot;
    uint8_t records[];
};

static inline size_t snapshot_bytes(const struct world *world, int stack) {
    return sizeof(struct snapshot) + (size_t)stack * view_bytes(world, PACENV_VIEW_STATE);
}

// Why these untrusted bytes are not a snapshot that is safe to restore, or NULL.
const char *snapshot_check(const struct world *world, const uint8_t *bytes, size_t size);
