// Things that walk from centre to centre, alone or in a crowd.
//
// A crowd keeps each field in one 16-byte vector, so that all twelve Munchies take their step, or
// are tested for contact, at once and without a branch each.
#pragma once

#include "lanes/lane_set.h"
#include "munchkin/maze/maze.h"

enum { CELL_PX = 24, REACH_PX = 10 }; // Those nearer than the reach are touching.

// A speed is in 128ths of a step for each chance to take one. A pace is what is left over.
enum { FULL_SPEED = 128 };

// FIELD(name, largest value).
#define WALKER_FIELDS(FIELD)                                                                       \
    FIELD(cell, CELLS - 1)   /* The cell whose centre it is at, or will reach next. */             \
    FIELD(behind, CELLS - 1) /* The cell that it left last. */                                     \
    FIELD(heading, UP)                                                                             \
    FIELD(away_px, CELL_PX - 1) /* From the centre of `cell`. */

#define BYTE_MEMBER(name, max) uint8_t name;

struct walker {
    WALKER_FIELDS(BYTE_MEMBER)
};

enum { CROWD_SIZE = 16, ABSENT = 0 };

// A byte for each member. Comparisons give 255 for true and 0 for false.
typedef uint8_t crowd_bytes __attribute__((vector_size(CROWD_SIZE), aligned(1)));

#define CROWD_MEMBER(name, max) crowd_bytes name;

struct crowd {
    WALKER_FIELDS(CROWD_MEMBER)
    crowd_bytes pace;
    crowd_bytes kind; // ABSENT in the places that are not in use.
};

static inline struct walker walker_at_centre(int cell, int heading) {
    return (struct walker){.cell = (uint8_t)cell, .behind = (uint8_t)cell, .heading = heading};
}

// One pixel past the centre of `cell`, on the way to the next.
static inline struct walker walker_leaving(int cell, int direction) {
    return (struct walker){.cell = munchkin_neighbours[cell][direction],
                           .behind = (uint8_t)cell,
                           .heading = (uint8_t)direction,
                           .away_px = CELL_PX - 1};
}

// The nearer of the two centres that a walker is between, and how far it is from there.
struct landmark {
    int cell, px;
    bool passed;
};

static inline struct landmark nearest_centre(struct walker walker) {
    const bool passed = walker.away_px > CELL_PX / 2;
    return (struct landmark){.cell = passed ? walker.behind : walker.cell,
                             .px = passed ? CELL_PX - walker.away_px : walker.away_px,
                             .passed = passed};
}

static inline struct walker crowd_walker(const struct crowd *crowd, size_t i) {
    return (struct walker){crowd->cell[i], crowd->behind[i], crowd->heading[i], crowd->away_px[i]};
}

static inline void crowd_place(struct crowd *crowd, size_t i, struct walker walker) {
    crowd->cell[i] = walker.cell;
    crowd->behind[i] = walker.behind;
    crowd->heading[i] = walker.heading;
    crowd->away_px[i] = walker.away_px;
}

static inline crowd_bytes crowd_is(const struct crowd *crowd, uint8_t kind) {
    return (crowd_bytes)(crowd->kind == kind);
}

static inline crowd_bytes crowd_select(crowd_bytes truths, crowd_bytes yes, crowd_bytes no) {
    return (truths & yes) | (~truths & no);
}

// The table's entry for each of the first members. Setting a vector's bytes one by one would stall.
static inline crowd_bytes crowd_look_up(const uint8_t *table, crowd_bytes indices, int count) {
    union {
        uint8_t bytes[CROWD_SIZE];
        crowd_bytes vector;
    } entries = {0};
    for (int i = 0; i < count; i++)
        entries.bytes[i] = table[indices[i]];
    return entries.vector;
}

// The members for which a comparison held, as a set for FOR_EACH_LANE.
static inline lane_set crowd_members(crowd_bytes truths) {
    typedef uint64_t halves __attribute__((vector_size(CROWD_SIZE)));
    const crowd_bytes weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const halves bits = (halves)(truths & weights);
    const uint64_t add_bytes =
        0x0101010101010101; // The product's top byte is the sum of all eight.
    return bits[0] * add_bytes >> 56 | bits[1] * add_bytes >> 56 << 8;
}

// Gives every member one chance to take a step. Returns those whose step would leave a centre: they
// stay there, for the caller to choose their way.
static inline lane_set crowd_walk(struct crowd *crowd, crowd_bytes speeds) {
    const crowd_bytes total = crowd->pace + speeds;
    const crowd_bytes stepping = (crowd_bytes)(total >= FULL_SPEED);
    const crowd_bytes at_centre = (crowd_bytes)(crowd->away_px == 0);
    crowd->pace = total & (FULL_SPEED - 1); // gcc takes a remainder byte by byte.
    crowd->away_px -= stepping & ~at_centre & 1;
    return crowd_members(stepping & at_centre);
}

// Which places of a crowd, in use or not, are within reach of a walker along the corridors. The
// reach is under half a cell, so only the corridors that meet at its nearest centre can matter.
static inline crowd_bytes crowd_touching(const struct crowd *crowd, struct walker walker) {
    const struct landmark near = nearest_centre(walker);
    const uint8_t centre = (uint8_t)near.cell, own_px = (uint8_t)near.px;
    const uint8_t far = walker.cell ^ walker.behind ^ centre; // The other of the two.
    const crowd_bytes coming = (crowd_bytes)(crowd->cell == centre);
    const crowd_bytes going = (crowd_bytes)(crowd->behind == centre);
    const crowd_bytes from_centre_px =
        crowd_select(coming, crowd->away_px, CELL_PX - crowd->away_px);
    const crowd_bytes same_corridor = (crowd_bytes)((crowd->cell == far) | (crowd->behind == far));
    const crowd_bytes apart_px =
        crowd_select(same_corridor, from_centre_px - own_px, from_centre_px + own_px);
    // The difference may be negative, so its range is shifted to start at 0.
    return (coming | going) & (crowd_bytes)(apart_px + (REACH_PX - 1) < 2 * REACH_PX - 1);
}
