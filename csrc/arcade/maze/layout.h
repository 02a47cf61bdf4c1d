// A maze's layout: what is where. It lies between the text and the tables of maze.h.
#pragma once

#include "arcade/maze/space.h"
#include "search/flood.h"

enum {
    MAZE_MAX_DOTS = 768, // Every maze has fewer, so the last number is never a dot's.
    MAZE_MAX_GHOSTS = 4,
};

// What stands on a tile. Open tiles are those that Pac-Man can reach. TERRAIN_HOUSE is floor that
// only ghosts can reach: the inside of the house, or of a pen of any shape, with a door or without.
// The digest covers these values, so they must never change.
enum terrain { TERRAIN_WALL, TERRAIN_DOOR, TERRAIN_HOUSE, TERRAIN_OPEN };

struct spot {
    uint8_t x, y;
};

// Where a ghost begins each round. In a maze without a house, its eyes also return there.
struct ghost_start {
    struct spot spot;  // A tile's centre. With a house, the arcade's places: on seams.
    uint8_t direction; // Without a house, an exit of that tile if it has any.
    bool walled_off;   // In a pen with no way out, so it never meets Pac-Man.
};

enum maze_food { FOOD_NONE, FOOD_DOT, FOOD_ENERGIZER };

// Texts that play alike have equal layouts. The fields are as in struct maze.
struct maze_layout {
    uint8_t terrain[FIELD_TILES]; // enum terrain.
    uint8_t food[FIELD_TILES];    // enum maze_food.
    struct spot door, start, fruit;
    bool has_house;
    int ghost_count;
    struct ghost_start ghosts[MAZE_MAX_GHOSTS]; // Without a house, only their spots.
};

// The steps from a spot, or from either tile of a seam, through all the tiles that are not 0.
// Others get SEARCH_UNREACHED. With a maze's terrain as the tiles, these are the steps that eyes
// need.
void maze_measure_steps(const uint8_t tiles[FIELD_TILES], struct spot from,
                        int32_t steps[FIELD_TILES]);

static inline int maze_neighbour(int tile, int direction) {
    return (int)tile_at(tile % FIELD_SIZE + direction_dx[direction],
                        tile / FIELD_SIZE + direction_dy[direction]);
}

static inline int maze_spot_tile(struct spot spot) {
    return (int)tile_at(spot.x >> TILE_SHIFT, spot.y >> TILE_SHIFT);
}

static inline struct spot maze_tile_centre(int tile) {
    return (struct spot){tile % FIELD_SIZE * TILE_PX + CENTRE_X,
                         tile / FIELD_SIZE * TILE_PX + CENTRE_Y};
}

// The place between a tile and the one to its right.
static inline struct spot maze_tile_seam(int tile) {
    struct spot spot = maze_tile_centre(tile);
    spot.x |= TILE_PX - 1;
    return spot;
}

static inline bool is_seam(struct spot spot) {
    return spot.x % TILE_PX != CENTRE_X;
}

// The field as a grid to search, with these entry costs.
static inline struct search_grid maze_search_grid(const int8_t cells[FIELD_TILES]) {
    return (struct search_grid){
        .cells = cells, .width = FIELD_SIZE, .height = FIELD_SIZE, .wraps = true};
}
