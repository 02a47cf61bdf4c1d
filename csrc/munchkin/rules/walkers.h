// Things that walk from centre to centre, alone or in a crowd, as a record holds them.
#pragma once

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

#define CROWD_MEMBER(name, max) uint8_t name[CROWD_SIZE];

struct crowd {
    WALKER_FIELDS(CROWD_MEMBER)
    uint8_t pace[CROWD_SIZE];
    uint8_t kind[CROWD_SIZE]; // ABSENT in the places that are not in use.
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
