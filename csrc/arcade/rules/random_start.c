#include "arcade/rules/random_start.h"

#include <stdlib.h>

#include "arcade/maze/layout.h"

// Columns plus rows to the nearest start of a ghost, up to SAFE_START_TILES. No way is shorter.
static int safety(const struct maze *maze, int tile) {
    int nearest = SAFE_START_TILES;
    for (int i = 0; i < maze->ghost_count; i++) {
        const int start = maze_spot_tile(maze->ghosts[i].spot);
        const int cols = abs(start % FIELD_SIZE - tile % FIELD_SIZE);
        const int tiles = abs(start / FIELD_SIZE - tile / FIELD_SIZE) +
                          (cols < FIELD_SIZE / 2 ? cols : FIELD_SIZE - cols);
        if (tiles < nearest && !maze->ghosts[i].walled_off)
            nearest = tiles;
    }
    return nearest;
}

struct spot arcade_random_start(const struct maze *maze, uint32_t random) {
    enum { TRIES = 256 };
    // A cramped maze asks for no more than its usual start gives.
    const int needed = safety(maze, maze_spot_tile(maze->start));
    // The dot under him vanishes, so it must be neither an energizer nor the only one.
    const int first = maze->dot_count == 1 ? 1 : maze->energizer_count;
    uint64_t state = random;
    for (int try = 0; try < TRIES; try++) {
        state = (state ^ state >> 31) * 0x9E3779B97F4A7C15 + 1;
        const uint64_t choice = (state >> 32) * (uint64_t)(maze->node_count - first) >> 32;
        const int tile = maze->node_tile[first + (int)choice], col = tile % FIELD_SIZE;
        if (col >= COL(0) && col < COL(MAZE_COLS) && safety(maze, tile) >= needed)
            return (struct spot){col * TILE_PX + CENTRE_X, tile / FIELD_SIZE * TILE_PX + CENTRE_Y};
    }
    return maze->start;
}
