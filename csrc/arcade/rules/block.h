// LANES arcade games side by side, and the small questions that all the rules ask of them.
//
// The rules take a `mask` of the games they apply to, and narrow it as their conditions pile up.
// `if (!any(...)) return;` is never a rule: it only skips work that no lane needs.
#pragma once

#include "arcade/rules/constants.h"
#include "arcade/rules/levels.h"
#include "arcade/rules/world.h"
#include "lanes/numbers.h"
#include "lanes/transpose.h"

#define LANES_ONE(name, max) bytes name;
#define LANES_MANY(name, count, max) bytes name[count];

struct pacman {
    PACMAN_FIELDS(LANES_ONE, LANES_MANY)
};

struct ghost {
    GHOST_FIELDS(LANES_ONE, LANES_MANY)
};

// Filled in when a level starts or a record is loaded.
struct constants {
    CONSTANT_FIELDS(bytes)
};

// The maze's entries for the tiles in use, so that they are looked up once a tile, not once a tick.
// Play keeps up only KIND_TUNNEL of a ghost's `tile`.
struct kinds {
    bytes pacman, tile[GHOST_COUNT], ahead[GHOST_COUNT];
    bytes tunnel_ends[GHOST_COUNT]; // Of `ahead`.
};

// A plan that a ghost has asked for (planning.h). None waits beyond the frames of a step.
struct request {
    bytes target_col, target_row, random;
    mask waiting;
    mask blue; // When it asked.
};

// What has changed since the observations last looked, so that they can cache distances.
enum {
    DIRTY_NEW_TILE = 1,
    DIRTY_ATE_HERE = 2,     // He has eaten the dot of the tile that he is in.
    DIRTY_DOTS_CHANGED = 4, // In any other way.
};

struct block {
    // These lie as in struct record, a vector for each byte.
    struct pacman pacman;
    struct ghost ghosts[GHOST_COUNT];
    GAME_FIELDS(LANES_ONE, LANES_MANY)

    struct constants fixed;
    struct kinds kinds;
    struct request requests[GHOST_COUNT];
    bytes minds[GHOST_COUNT], cunning; // Each game's struct minds.
    bytes dirty;

    const struct maze *maze[LANES];
    uint16_t maze_index[LANES];
    uint16_t dot_count[LANES], energizer_count[LANES]; // The maze's, which lie on another page.
    uint64_t uneaten[LANES][MAZE_DOT_WORDS];
};

enum { RECORD_PLANES = offsetof(struct record, maze_digest) };
_Static_assert(offsetof(struct block, fixed) == RECORD_PLANES * LANES, "planes match the record");

// What lasts for one frame.
struct frame {
    const struct arcade_world *world;
    const struct game_controls *controls;
    struct game_events *events;
    mask playing;
    mask dead;
    mask turned[GHOST_COUNT]; // Passed a centre, so that `ahead` must move on.
};

// The loop is unrolled, so tests on the index cost nothing.
#define FOR_EACH_GHOST(ghost_index, first)                                                         \
    _Pragma("GCC unroll 4") for (int ghost_index = first; ghost_index < GHOST_COUNT; ghost_index++)

// For long bodies. With wide lanes it stays a loop, since four copies would crowd out the
// instructions that an x86 processor keeps decoded.
enum { LONG_BODY_COPIES = LANES == 16 ? GHOST_COUNT : 1 };
#define FOR_EACH_GHOST_IN_TURN(ghost_index, first)                                                 \
    _Pragma("GCC unroll LONG_BODY_COPIES") for (int ghost_index = first;                           \
                                                ghost_index < GHOST_COUNT; ghost_index++)

// Member by member, because gcc clears a struct of this size with a slow string instruction.
static inline void begin_frame(struct frame *frame, const struct arcade_world *world,
                               const struct game_controls *controls, struct game_events *events,
                               mask playing) {
    frame->world = world;
    frame->controls = controls;
    frame->events = events;
    frame->playing = playing;
    frame->dead = NO_LANES;
    FOR_EACH_GHOST (ghost_index, BLINKY)
        frame->turned[ghost_index] = NO_LANES;
}

static inline void count_event(struct game_events *events, enum arcade_event event, mask where) {
    bytes count = load_bytes(events->count[event]);
    add(count, where, 1);
    store_bytes(events->count[event], count);
}

static inline bytes tile_of(bytes position) {
    return shift_right(position, TILE_SHIFT);
}

// Writes each lane's tile_at.
static inline void store_tile_indices(uint16_t tiles[LANES], bytes col, bytes row) {
    store_pairs(tiles, shift_left(row, 5) | (col & splat(FIELD_SIZE - 1)),
                shift_right(row, 3) & splat(3));
}

static inline unsigned pacman_tile(const struct block *game, lane_set lane) {
    return tile_at(at(game->pacman.x, lane) / TILE_PX, at(game->pacman.y, lane) / TILE_PX);
}

static inline bytes opposite(bytes direction) {
    return direction ^ splat(2);
}

static inline mask is_vertical(bytes direction) {
    return has(direction, 1);
}

static inline mask is_open(bytes kind, bytes direction) {
    return has(kind, look_up(direction_bit, direction));
}

static inline mask is_centred(bytes x, bytes y, bytes direction) {
    const bytes off_centre = pick(is_vertical(direction), y - splat(CENTRE_Y), x - splat(CENTRE_X));
    return ~has(off_centre, TILE_PX - 1);
}

// Moves a position by a pixel, or a tile by a tile.
static inline void step(bytes *x, bytes *y, mask where, bytes direction) {
    add(*x, where, look_up(direction_dx, direction));
    add(*y, where, look_up(direction_dy, direction));
}

// A speed, and the position that an actor has reached in its pattern.
struct gait {
    bytes speed_bit, pace;
};

// Gives the gait of a pattern, and moves on in that pattern in the lanes of `where`.
static inline struct gait consult(mask where, bytes speed_bit, bytes *pace) {
    const struct gait gait = {speed_bit, *pace};
    add(*pace, where, 1);
    *pace &= splat(31);
    return gait;
}

// The same for the lanes in which another pattern applies than that of `gait`.
static inline void consult_instead(struct gait *gait, mask where, bytes speed_bit, bytes *pace) {
    const struct gait other = consult(where, speed_bit, pace);
    set(gait->speed_bit, where, other.speed_bit);
    set(gait->pace, where, other.pace);
}

static inline mask steps_now(const uint8_t (*patterns)[32], struct gait gait) {
    return has(look_up(*patterns, gait.pace), gait.speed_bit);
}

static inline mask has_house(const struct block *game) {
    return nonzero(game->fixed.has_house);
}

struct position {
    bytes x, y;
};

// Where a ghost's eyes go: to the door, or without a house to its start.
static inline struct position home_of(const struct block *game, int ghost_index) {
    const struct constants *fixed = &game->fixed;
    return (struct position){
        pick(has_house(game), fixed->door_x, fixed->ghosts[ghost_index].start_x),
        pick(has_house(game), fixed->door_y, fixed->ghosts[ghost_index].start_y)};
}

static inline mask fright_is_on(const struct block *game) {
    return number_nonzero(DIGITS(game->fright_ticks));
}

static inline mask is_alive(const struct ghost *ghost) {
    return le(ghost->phase, MARKED_EATEN);
}

static inline mask is_absent(const struct ghost *ghost) {
    return eq(ghost->phase, ABSENT_GHOST);
}

static inline mask in_phases(const struct ghost *ghost, enum phase first, enum phase last) {
    return le(ghost->phase - splat(first), last - first);
}

static inline mask is_at(const struct ghost *ghost, bytes x, bytes y) {
    return eq((ghost->x ^ x) | (ghost->y ^ y), 0);
}

static inline mask is_home(const struct ghost *ghost) {
    return eq(ghost->phase, HOME);
}

static inline mask is_roaming(const struct ghost *ghost) {
    return eq(ghost->phase, ROAMING);
}
