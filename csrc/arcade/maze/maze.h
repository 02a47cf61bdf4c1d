// A maze: constant tables, built from text, that the rules and the observations look things up in.
// Every position is in stored coordinates (see space.h), and every table is safe at any tile.
#pragma once

#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "arcade/maze/layout.h"

enum {
    MAZE_DOT_WORDS = MAZE_MAX_DOTS / 64,
    MAZE_MAX_NODES = (MAZE_ROWS - 2) * FIELD_SIZE, // The first and last rows are wall.
    MAZE_DIGEST_BYTES = 8,
    ARCADE_DOTS = 244,
};

// What the rules ask about a tile. On an open tile, bit d says that the neighbour in direction d is
// open. In a maze without a house, the pens and their doors have exits too: only those on a
// shortest way to Pac-Man's start, so a ghost leaves by the usual rules and stays out. A pen with
// no way out has all the exits between its tiles, which is none if it is a single tile.
enum tile_kind {
    KIND_EXITS = 0x0F,
    KIND_TUNNEL = 0x10, // Ghosts are slow here. The hidden columns are not tunnel.
    KIND_NO_UP = 0x20,  // Arcade ghosts ask for no normal plan here.
    KIND_EDGE = 0x40,   // Screen column <= 0 or >= 27, in a tunnel that is straight to 2 and 25.
    KIND_DOT = 0x80,    // A level starts with a dot or an energizer here.
};

struct maze {
    // These three are all that most steps read. They fill one page, because a batch may hold more
    // mazes than the processor remembers pages.

    uint8_t kind[FIELD_TILES];        // enum tile_kind; 0 on walls and in the house.
    uint8_t tunnel_ends[FIELD_TILES]; // The exits that lead into or out of KIND_TUNNEL.

    // Open tiles are numbered as nodes: the energizers in reading order, then the other dots in
    // reading order, then the rest. So dot i is node i. A pen with a way out gives the node at
    // which that way ends, a walled-off pen gives node_count, and every other tile the node of
    // `door`.
    uint16_t node[FIELD_TILES];

    int energizer_count, dot_count, node_count; // Dots include the energizers.
    int fruit_node;

    // Where ghosts leave the house and eyes enter it: (111, 116) in the arcade. Without a house it
    // is Pac-Man's start, and means nothing.
    struct spot door;
    struct spot start; // Pac-Man's: (111, 212).
    struct spot fruit; // (111, 164).

    // Replay format 1 starts Pac-Man here. It differs from `start` only if it is on or next to
    // Blinky.
    struct spot format_1_start;

    uint8_t digest[MAZE_DIGEST_BYTES]; // Names the maze in snapshots, so it must never change.

    // Either the maze has the arcade's house and four ghosts, or it marks the starts of 0 to 4,
    // which are the first `ghost_count` of Blinky, Pinky, Inky and Clyde.
    bool has_house;
    int ghost_count;
    struct ghost_start ghosts[MAZE_MAX_GHOSTS];

    bool has_arcade_walls;

    // The exits that each ghost's eyes take, as in KIND_EXITS. Steering alone can circle for ever
    // in a maze that was not made for it.
    // - With a house they lie on shortest ways to the door and across it, and are the same for all
    //   ghosts. Behind the arcade's walls they are 0, since eyes there steer alone.
    // - Without one they lie on shortest ways to the ghost's start, and may lead through a pen's
    //   door, which `kind` does not allow. The start's own tile has its `direction`, and tiles with
    //   no way there have 0.
    alignas(64) uint8_t homeward[MAZE_MAX_GHOSTS][FIELD_TILES];

    uint8_t terrain[FIELD_TILES]; // enum terrain.
    uint8_t islands[FIELD_TILES]; // As in islands.h.

    uint16_t node_tile[MAZE_MAX_NODES];
    uint64_t all_dots[MAZE_DOT_WORDS]; // Bits 0 to dot_count - 1.
};
_Static_assert(sizeof(struct maze) % 4096 == 0, "if one maze of an array begins a page, all do");

extern const char maze_arcade_text[];

// Builds a maze from `length` bytes of untrusted UTF-8. On failure it returns NULL, with the cause
// in `error`.
struct maze *maze_create(const char *text, size_t length, pacenv_error *error);
void maze_destroy(struct maze *maze);

// Whether maze_create would accept the text, without building the tables.
bool maze_check(const char *text, size_t length, pacenv_error *error);

// An arcade dot count in proportion to this maze's.
static inline int maze_scale_dots(const struct maze *maze, int arcade_dots) {
    return (arcade_dots * maze->dot_count + ARCADE_DOTS / 2) / ARCADE_DOTS;
}
