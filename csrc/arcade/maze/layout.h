// The second stage of building a maze: checks that the text can be played, and says what is where.
#pragma once

#include "arcade/maze/maze.h"
#include "search/grid.h"

enum maze_food { FOOD_NONE, FOOD_DOT, FOOD_ENERGIZER };

// Texts that play alike have equal layouts.
struct maze_layout {
    uint8_t terrain[FIELD_TILES]; // enum terrain.
    uint8_t food[FIELD_TILES];    // enum maze_food.
    struct spot door, start, fruit;
};

bool maze_layout_read(struct maze_layout *layout, const char *bytes, size_t length,
                      pacenv_error *error);

static inline int maze_spot_tile(struct spot spot) {
    return (int)tile_at(spot.x >> TILE_SHIFT, spot.y >> TILE_SHIFT);
}

// The field as a grid to search, with these entry costs.
static inline struct search_grid maze_search_grid(const int8_t cells[FIELD_TILES]) {
    return (struct search_grid){
        .cells = cells, .width = FIELD_SIZE, .height = FIELD_SIZE, .wraps = true};
}
