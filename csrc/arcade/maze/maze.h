// A maze: constant tables, built from text, that the rules and the observations look things up in.
// Every position is in stored coordinates (see space.h), and every table is safe at any tile.
#pragma once

#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "arcade/maze/space.h"

enum {
    MAZE_MAX_DOTS = 768, // More than fit around a house.
    MAZE_DOT_WORDS = MAZE_MAX_DOTS / 64,
    MAZE_DIGEST_BYTES = 8,
    ARCADE_DOTS = 244,
};

// What stands on a tile. Whatever Pac-Man cannot reach is a wall or the house.
enum terrain { TERRAIN_WALL, TERRAIN_DOOR, TERRAIN_HOUSE, TERRAIN_OPEN };

// What the rules ask about an open tile. Bit d says that the neighbour in direction d is open.
enum tile_kind {
    KIND_EXITS = 0x0F,
    KIND_TUNNEL = 0x10, // Ghosts are slow here. The hidden columns are not tunnel.
    KIND_NO_UP = 0x20,  // Arcade ghosts ask for no normal plan here.
    KIND_EDGE = 0x40,   // Screen column <= 0 or >= 27.
    KIND_DOT = 0x80,    // A level starts with a dot or an energizer here.
};

// A route is one byte: the first direction of a shortest way, above its length in tiles.
enum { ROUTE_SHIFT = 6, ROUTE_MAX_TILES = 62, ROUTE_NONE = 63 };

struct spot {
    uint8_t x, y;
};

struct maze {
    // What is read at every step shares one cache line, because a batch may hold many mazes.

    // routes[from * route_stride + to], by node. The stride is a multiple of 64 and its padding is
    // ROUTE_NONE. Lengths stop at ROUTE_MAX_TILES; ties go up, left, down, right.
    uint8_t *routes;
    size_t route_stride;

    int energizer_count, dot_count, node_count; // Dots include the energizers.
    int fruit_node;

    struct spot door;  // Where ghosts leave the house and eyes enter it: (111, 116) in the arcade.
    struct spot start; // Pac-Man's: (111, 212).
    struct spot fruit; // (111, 164).

    uint8_t digest[MAZE_DIGEST_BYTES]; // Names the maze in snapshots, so it must never change.

    alignas(64) uint8_t kind[FIELD_TILES]; // enum tile_kind; 0 where not open.

    // The exits that eyes prefer, as in KIND_EXITS. Steering alone can circle for ever in a maze
    // that was not made for it, so these lie on shortest ways to the door and across it. Behind
    // the arcade's walls every exit is allowed.
    alignas(64) uint8_t homeward[FIELD_TILES];

    uint8_t terrain[FIELD_TILES]; // enum terrain.

    // Open tiles are numbered as nodes: the energizers in reading order, then the other dots in
    // reading order, then the rest. So dot i is node i. Other tiles give the node above the door.
    uint16_t node[FIELD_TILES];
    uint16_t node_tile[FIELD_TILES];

    uint64_t all_dots[MAZE_DOT_WORDS];        // Bits 0 to dot_count - 1.
    uint64_t quarter_dots[MAZE_DOT_WORDS][4]; // Top left, top right, bottom left, bottom right.
};

extern const char maze_arcade_text[];

// Builds a maze from `length` bytes of untrusted UTF-8. On failure it returns NULL, with the cause
// in `error`.
struct maze *maze_create(const char *text, size_t length, pacenv_error *error);
void maze_destroy(struct maze *maze);

// Whether maze_create would accept the text, at a small part of its cost.
bool maze_check(const char *text, size_t length, pacenv_error *error);

// An arcade dot count in proportion to this maze's.
static inline int maze_scale_dots(const struct maze *maze, int arcade_dots) {
    return (arcade_dots * maze->dot_count + ARCADE_DOTS / 2) / ARCADE_DOTS;
}
