// All that the batch layer knows about a game.
//
// Games are kept in blocks, one game per lane. A block is `game_bytes` times the lane count of the
// instruction set in use, starts out zeroed, and may be copied with memcpy. How the games lie in it
// is up to the game. Blocks are played on several threads at once, so a world is constant.
#pragma once

#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "common/stick.h"
#include "lanes/lane_set.h"
#include "pacenv.h"

enum { MAX_PLAYERS = 1 + PACENV_GHOSTS, MAX_RECORD_BYTES = 512 };

enum { CUNNING_BY_LEVEL = -1 };

// How a game's enemies think. They are options, so the record need not hold them.
struct minds {
    uint8_t of_ghost[PACENV_GHOSTS]; // pacenv_mind. Munchkin has no use for them.
    int8_t cunning;                  // A Muncher's, in percent, or CUNNING_BY_LEVEL.
};

static inline bool same_minds(const struct minds *a, const struct minds *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

static inline bool same_players(const struct minds *a, const struct minds *b) {
    bool same = true;
    for (int ghost = 0; ghost < PACENV_GHOSTS; ghost++)
        same &= (a->of_ghost[ghost] == PACENV_MIND_PLAYER) ==
                (b->of_ghost[ghost] == PACENV_MIND_PLAYER);
    return same;
}

// What a game begins with.
struct game_setup {
    uint8_t level, lives;
    struct minds minds; // The same ghosts are players as in the world's.
    int32_t maze;       // Below the world's `maze_count`.
};

// Memory that will soon be needed (prefetch.h).
struct prefetch {
    const uint8_t *next, *end;
};

// The action that each player holds during a frame.
struct game_controls {
    alignas(MAX_LANES) uint8_t stick[MAX_PLAYERS][MAX_LANES];

    // How many more frames follow for these lanes before any other operation, except in the lanes
    // whose round ends. Until the last, a game may put off work that no frame depends on.
    unsigned frames_to_follow;

    struct prefetch *prefetch; // May be NULL.
};

// What has happened during this step.
struct game_events {
    alignas(MAX_LANES) uint8_t count[PACENV_MAX_EVENTS][MAX_LANES]; // By `event_names`.

    // These are read only in the lanes that lost a life. The killer is an index into `enemy_names`,
    // or -1. The tile is where the player was, as the inspection counts tiles.
    int8_t killer[MAX_LANES], death_col[MAX_LANES], death_row[MAX_LANES];
};

struct game_status {
    alignas(MAX_LANES) int32_t score[MAX_LANES];
    uint8_t lives[MAX_LANES], level[MAX_LANES];
    lane_set over; // By the rules: the last life is lost, or the last level cleared.
};

struct round_ends {
    lane_set life_lost, game_over;
};

// One game's part of a pacenv_position. NULL leaves a thing as it is. The level and the lives are
// within the limits of pacenv_config; nothing else has been checked.
struct game_edit {
    const int64_t *pacman, *enemies[PACENV_MAX_ENEMIES]; // Column, row and direction.
    const int64_t *level, *lives, *score, *fright_ticks;
    const bool *dots;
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
    void (*view)(const struct world *, void *block, lane_set lanes, pacenv_view, uint8_t *out,
                 size_t stride);

    // The same for PACENV_VIEW_FEATURES, past the processor's caches. It may be NULL.
    void (*stream_features)(const struct world *, void *block, lane_set lanes, uint8_t *out,
                            size_t stride);

    // The inverse of PACENV_VIEW_STATE, from unaligned records. Each game plays on with the `minds`
    // of its setup, and the setup's `maze` is set to the index of the record's maze, or to -1.
    // Of a maze that is listed twice, the index that the setup already has is kept.
    //
    // With `faults`, the records are untrusted, and another thread may even be changing them. The
    // result is then the lanes whose record no play can reach, each with its reason in `faults`.
    // They are unfit for anything but another `load` or `start`; the other lanes play on safely.
    lane_set (*load)(const struct world *, void *block, lane_set lanes, const uint8_t *records,
                     size_t stride, struct game_setup *setups, const char **faults);

    // Replaces all the luck of running games. A random state is never 0.
    void (*reseed)(void *block, lane_set lanes, const uint32_t *random_states);

    // Sets up a position in a game that is not over, such that its record passes `load`. A refusal
    // names the argument, and leaves the lane unfit for play.
    pacenv_status (*edit)(const struct world *, void *block, lane_set lane,
                          const struct game_edit *, pacenv_error *);
};

struct view_shape {
    int axes[PACENV_MAX_AXES];  // Unused axes are 0.
    int nanoseconds;            // Rough cost per game, to judge whether threads pay.
    const pacenv_field *fields; // If the view is a struct.
};

// A game with its options: the first member of each game's own world struct.
struct world {
    const struct game_ops *ops;
    void (*destroy)(struct world *);
    char tag[4];            // Marks this game's snapshots.
    uint8_t record_version; // Grows whenever the record's layout changes.
    int players;            // Player 0 is the one whose stick can be sticky.
    int maze_count;
    int frame_nanoseconds; // Rough cost per game, to judge whether threads pay.

    // The options that the rules read. A slot may be given other minds than these.
    struct minds minds;
    bool no_extra_life, random_start;
    bool replay_format_1; // Play as release 0.1.0 did, where the rules have since been corrected.

    const char *event_names[PACENV_MAX_EVENTS + 1];  // Ends with NULL.
    const char *enemy_names[PACENV_MAX_ENEMIES + 1]; // Ends with NULL.
    int dots_shape[2];                               // Of game_edit.dots. An unused axis is 0.
    struct view_shape views[PACENV_VIEW_COUNT];
};

static inline size_t view_bytes(const struct world *world, pacenv_view view) {
    size_t size = view == PACENV_VIEW_FEATURES ? sizeof(float) : 1;
    for (int axis = 0; axis < PACENV_MAX_AXES && world->views[view].axes[axis]; axis++)
        size *= (size_t)world->views[view].axes[axis];
    return size;
}
