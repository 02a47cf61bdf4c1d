#include "arcade/maze/layout.h"

void maze_measure_steps(const uint8_t tiles[FIELD_TILES], struct spot from,
                        int32_t steps[FIELD_TILES]) {
    const struct search_grid grid = maze_search_grid((const int8_t *)tiles);
    int32_t queue[FIELD_TILES], from_right[FIELD_TILES];
    search_flood(&grid, SEARCH_SIDES, maze_spot_tile(from), SEARCH_NO_CELL, steps, queue);
    if (!is_seam(from))
        return;
    search_flood(&grid, SEARCH_SIDES, maze_spot_tile(from) + 1, SEARCH_NO_CELL, from_right, queue);
    for (int tile = 0; tile < FIELD_TILES; tile++)
        steps[tile] = from_right[tile] < steps[tile] ? from_right[tile] : steps[tile];
}
