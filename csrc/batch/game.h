// All that the batch layer knows about a game.
//
// Games are kept in blocks, one game per lane. A block is `game_bytes` times the lane count of the
// instruction set in use, starts out zeroed, and may be copied with memcpy. How the games lie in it
// is the game's affair. Blocks are played on several threads at once, so a world is constant.
#pragma once

#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "batch/stick.h"
#include "lanes/lane_set.h"

enum { MAX_PLAYERS = 5, MAX_EVENTS = 8, MAX_VIEW_AXES = 3, MAX_RECORD_BYTES = 512 };

// The ways to look at a game. Those before VIEW_MASKS are the observation types.
enum view {
    VIEW_FEATURES,   // float32 within -1..1. Every other view is bytes.
    VIEW_STATE,      // The record: all of the game, the same on every machine. Snapshots hold it.
    VIEW_GRID,       // Planes of tiles, channels first.
    VIEW_RGB,        // The screen.
    VIEW_GRAYSCALE,  // 84 x 84.
    VIEW_MASKS,      // ACTION_COUNT booleans for each player; never all false.
    VIEW_INSPECTION, // The struct that `inspection_fields` describes.
    VIEW_OVERLAY,    // The struct that `overlay_fields` describes, for viewers. It may be absent.
    VIEW_COUNT
};

struct view_shape {
    int axes[MAX_VIEW_AXES]; // Unused axes are 0.
    int nanoseconds;         // Rough cost per game, to judge whether threads pay.
};

// A member of the record or of the inspection. A list of them ends with a null name.
struct field {
    const char *name;
    const char *format; // As NumPy spells it: "u1", "<u2", "(4,)i4".
    size_t offset;
};

// How a slot's games begin.
struct game_setup {
    uint8_t level, lives;
    uint16_t maze; // Below the world's `maze_count`.
};

// The action that each player holds during a frame.
struct game_controls {
    alignas(MAX_LANES) uint8_t stick[MAX_PLAYERS][MAX_LANES];
};

// How often each of the world's `event_names` has happened during this step.
struct game_events {
    alignas(MAX_LANES) uint8_t count[MAX_EVENTS][MAX_LANES];
};

struct game_status {
    alignas(MAX_LANES) int32_t score[MAX_LANES];
    uint8_t lives[MAX_LANES], level[MAX_LANES];
};

struct round_ends {
    lane_set life_lost, game_over;
};

struct world;

// Each operation changes only the games in `lanes`. Arrays are indexed by lane.
struct game_ops {
    size_t game_bytes;

    // Starts new games. A random state is never 0.
    void (*start)(const struct world *, void *block, lane_set lanes,
                  const struct game_setup *setups, const uint32_t *random_states);

    // Plays one frame, adds to `events`, and returns the lanes whose round ended in it.
    lane_set (*frame)(const struct world *, void *block, lane_set lanes,
                      const struct game_controls *, struct game_events *events);

    // Takes games whose round has just ended to the next round's first state, or to game over.
    struct round_ends (*next_round)(const struct world *, void *block, lane_set lanes,
                                    struct game_events *events);

    // Fills in at least `lanes`.
    void (*status)(const void *block, lane_set lanes, struct game_status *);

    // Writes every byte of each game's view at `out + lane * stride`. It may update caches in the
    // block, but not the games.
    void (*view)(const struct world *, void *block, lane_set lanes, enum view, uint8_t *out,
                 size_t stride);

    // Why these untrusted, unaligned bytes are not a record that is safe to load, or NULL.
    const char *(*check)(const struct world *, const uint8_t *record);

    // The inverse of VIEW_STATE, for records that passed `check`.
    void (*load)(const struct world *, void *block, lane_set lanes, const uint8_t *records,
                 size_t stride);
};

// A game with its options: the first member of each game's own world struct.
struct world {
    const struct game_ops *ops;
    void (*destroy)(struct world *);
    char tag[4];            // Marks this game's snapshots.
    uint8_t record_version; // Grows whenever the record's layout changes.
    int players;            // Player 0 is the one whose stick can be sticky.
    int maze_count;
    int frame_nanoseconds;                   // Rough cost per game, to judge whether threads pay.
    const char *event_names[MAX_EVENTS + 1]; // Ends with NULL.
    struct view_shape views[VIEW_COUNT];
    const struct field *record_fields, *inspection_fields, *overlay_fields;
};

static inline size_t view_bytes(const struct world *world, enum view view) {
    size_t size = view == VIEW_FEATURES ? sizeof(float) : 1;
    for (int axis = 0; axis < MAX_VIEW_AXES && world->views[view].axes[axis]; axis++)
        size *= (size_t)world->views[view].axes[axis];
    return size;
}
