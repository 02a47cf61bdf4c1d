#include "arcade/maze/islands.h"

#include <string.h>

#include "arcade/maze/layout.h"

_Static_assert((MAZE_COLS / 2 + 1) * (FIELD_SIZE / 2) <= UINT8_MAX,
               "an island's number fits a byte");

static void fill_island(const uint8_t *terrain, uint8_t *islands, int first) {
    uint16_t waiting[FIELD_TILES];
    waiting[0] = (uint16_t)first;
    for (int count = 1; count > 0;) {
        const int tile = waiting[--count], col = tile % FIELD_SIZE, row = tile / FIELD_SIZE;
        for (int next_row = row - (row > 0); next_row <= row + (row < FIELD_SIZE - 1); next_row++) {
            for (int next_col = col - 1; next_col <= col + 1; next_col++) {
                const unsigned next = tile_at((unsigned)next_col, (unsigned)next_row);
                if (terrain[next] != TERRAIN_OPEN && !islands[next]) {
                    islands[next] = islands[first];
                    waiting[count++] = (uint16_t)next;
                }
            }
        }
    }
}

void maze_number_islands(const uint8_t terrain[FIELD_TILES], uint8_t islands[FIELD_TILES]) {
    memset(islands, 0, FIELD_TILES);
    uint8_t count = 0;
    for (int tile = 0; tile < FIELD_TILES; tile++) {
        if (terrain[tile] != TERRAIN_OPEN && !islands[tile]) {
            islands[tile] = ++count;
            fill_island(terrain, islands, tile);
        }
    }
}

// New wall encloses something only if it touches one island in two places.
bool maze_may_split(const uint8_t islands[FIELD_TILES], unsigned tile, int heading) {
    // The tiles round the two, in order: how far ahead of `tile`, and how far to its side.
    static const int8_t ring[][2] = {{1, 0},  {1, 1},   {0, 1},   {-1, 1}, {-2, 1},
                                     {-2, 0}, {-2, -1}, {-1, -1}, {0, -1}, {1, -1}};
    enum { RING = sizeof ring / sizeof *ring };
    const int dx = (int)direction_dx[heading], dy = (int)direction_dy[heading];
    uint8_t around[RING];
    for (int i = 0; i < RING; i++)
        around[i] = islands[tile_at(tile % FIELD_SIZE + ring[i][0] * dx + ring[i][1] * dy,
                                    tile / FIELD_SIZE + ring[i][0] * dy + ring[i][1] * dx)];

    uint8_t touches[UINT8_MAX + 1] = {0};
    bool twice = false;
    for (int i = 0; i < RING; i++) {
        touches[around[i]] += around[i] && !around[(i + 1) % RING];
        twice |= touches[around[i]] > 1;
    }
    return twice;
}
