// LANES games of Munchkin side by side. Every byte of a record, up to the Munchers' memories, is a
// plane here. What every game does in every tick is done in all lanes at once. What is rare, such
// as a turn or a meal, is done for one lane at a time.
#pragma once

#include "lanes/numbers.h"
#include "lanes/transpose.h"
#include "munchkin/maze/routes.h"
#include "munchkin/rules/levels.h"

#define ONE_PLANE(name, max) bytes name;
#define MANY_PLANES(name, count, max) bytes name[count];
#define CROWD_PLANES(name, max) bytes name[CROWD_SIZE];

struct crowd_planes {
    WALKER_FIELDS(CROWD_PLANES)
    bytes pace[CROWD_SIZE], kind[CROWD_SIZE];
};

// The routes to the two cells that a walker is between, and which cells those were.
struct walker_routes {
    bytes ahead, behind;
    bytes cell, left;
};

// For the features, which keep it up to date (observe/routes.h).
struct route_cache {
    // The routes from one cell to all, by whether the walls are hidden. They are slow to compute.
    alignas(MAX_LANES) struct munchkin_routes all[2][LANES];
    bytes from[2]; // NO_CELL where there are none.

    // What has been looked up in those.
    bytes hidden, bomb_cell;
    bytes keys[KEYS], bomb, box;
    struct walker_routes munchies[MUNCHIES], munchers[MAX_MUNCHERS];
};

// NOLINTNEXTLINE(*.Padding): the planes must come first.
struct munchkin_block {
    struct {
        WALKER_FIELDS(ONE_PLANE)
    } player;
    MUNCHKIN_FIELDS(ONE_PLANE, MANY_PLANES)
    struct crowd_planes munchies, munchers;
    bytes recharge_beats[MAX_MUNCHERS];

    bytes key_cells[KEYS]; // What cell_of_key gives.

    struct route_cache cache;
    struct munchkin_maze mazes[LANES];
    uint8_t memories[LANES][MAX_MUNCHERS][MUNCHER_MEMORY_BYTES];
};

enum { MUNCHKIN_PLANE_COUNT = offsetof(struct munchkin, memories) };
_Static_assert(offsetof(struct munchkin_block, key_cells) == MUNCHKIN_PLANE_COUNT * sizeof(bytes),
               "the planes lie as a record's bytes do");

// Follows every change to a game's maze.
static inline void note_maze(struct munchkin_block *game, lane_set lane) {
    for (int key = 0; key < KEYS; key++)
        at(game->key_cells[key], lane) = (uint8_t)cell_of_key(&game->mazes[lane], key);
    at(game->cache.from[false], lane) = at(game->cache.from[true], lane) = NO_CELL;
}

static void write_records(const struct munchkin_block *game, lane_set lanes, void *out,
                          size_t stride) {
    planes_to_rows(game, MUNCHKIN_PLANE_COUNT, lanes, out, stride);
    FOR_EACH_LANE (lane, lanes) {
        struct munchkin *record = (struct munchkin *)((uint8_t *)out + lane * stride);
        memcpy(record->memories, game->memories[lane], sizeof record->memories);
        record->maze = game->mazes[lane];
    }
}

static void read_records(struct munchkin_block *game, lane_set lanes,
                         const struct munchkin records[LANES]) {
    rows_to_planes(game, MUNCHKIN_PLANE_COUNT, lanes, (const uint8_t *)records, sizeof *records);
    FOR_EACH_LANE (lane, lanes) {
        memcpy(game->memories[lane], records[lane].memories, sizeof records->memories);
        game->mazes[lane] = records[lane].maze;
        note_maze(game, lane);
    }
}

static inline bytes speed_by_level(const struct munchkin_block *game,
                                   const uint8_t speeds[SPEED_ENTRIES]) {
    return lookup(speeds, SPEED_ENTRIES, least(game->level - 1, SPEED_ENTRIES - 1));
}

// How many places of the Munchers to go through: only boss levels use them all.
static inline int muncher_places(const struct munchkin_block *game) {
    bytes kinds = {0};
    for (int i = CLASSIC_MUNCHERS; i < MAX_MUNCHERS; i++)
        kinds |= game->munchers.kind[i];
    return any(ne(kinds, ABSENT)) ? MAX_MUNCHERS : CLASSIC_MUNCHERS;
}

// --- One lane ---

static inline struct walker player_at(const struct munchkin_block *game, lane_set lane) {
    return (struct walker){at(game->player.cell, lane), at(game->player.behind, lane),
                           at(game->player.heading, lane), at(game->player.away_px, lane)};
}

static inline uint32_t draw_in_lane(struct munchkin_block *game, lane_set lane) {
    uint32_t state = (uint32_t)number_at_lane(DIGITS(game->random), lane);
    const uint32_t bits = random_next(&state);
    number_set_lane(DIGITS(game->random), lane, state);
    return bits;
}
