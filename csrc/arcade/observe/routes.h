// The shortest ways between the tiles of a maze, from which the features read their distances.
//
// A row of the table has a byte for each node of the maze: a class from 0 to 3, above a length in
// tiles. For most tiles the class is the direction in which the way begins. But two neighbours in a
// corridor share a row, which nearly halves the table and lets Pac-Man move between them without a
// new search. Their row has the length from the nearer of the two, and each tile's `struct origin`
// says what the classes mean for it.
#pragma once

#include "arcade/maze/maze.h"

enum {
    ROUTE_CLASSES = 4,
    CLASS_SHIFT = 6,
    LONGEST_ROUTE = 62, // Longer ways count as this long.
    NO_ROUTE = 63,      // The length to whatever is walled off, or is not there.
    ROW_UNIT_BYTES = 32,
    ROUTES_SCRATCH_BYTES = sizeof(int16_t) * FIELD_TILES * (FIELD_TILES + ROW_UNIT_BYTES),
};

// The tile that ways start from. Of equally short ways, they take up, left, down, right.
struct origin {
    uint16_t row;       // Its offset in `rows`, in units of ROW_UNIT_BYTES.
    uint8_t directions; // Two bits for each class: where its ways begin.
    uint8_t farther;    // A bit for each class: its ways are a tile longer than the row says.
};

struct routes {
    uint64_t quarter_dots[MAZE_DOT_WORDS][4]; // Top left, top right, bottom left, bottom right.
    struct origin origins[FIELD_TILES];       // By tile.
    alignas(64) uint8_t rows[];               // A whole vector can be read from any byte of a row.
};

// The size of a maze's routes, which is a multiple of their alignment.
size_t routes_bytes(const struct maze *maze);

// Fills in zeroed `routes`, and gives their size. `scratch` has ROUTES_SCRATCH_BYTES.
size_t routes_build(struct routes *routes, const struct maze *maze, void *scratch);
