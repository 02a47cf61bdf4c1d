// Reading the mazes' tile tables for the games of a block.
#pragma once

#include "arcade/rules/block.h"

// A table of struct maze, and the vectors that get its entries.
struct tile_table {
    size_t offset;
    bytes *found;
};

#define TILE_TABLE(table, found) ((struct tile_table){offsetof(struct maze, table), found})

// Looks up a tile of each game's maze into `found`.
#define look_up_tiles(found, where, world, game, table, col, row)                                  \
    look_up_tiles_at(&TILE_TABLE(table, &(found)), 1, world, game, (mask[]){where},                \
                     (bytes[]){col}, (bytes[]){row}, 1)

// The same in several tables, and for `count` tiles of each game: at most one for each ghost.
static inline void look_up_tiles_at(const struct tile_table *tables, int table_count,
                                    const struct arcade_world *world, const struct block *game,
                                    const mask *where, const bytes *col, const bytes *row,
                                    int count) {
#if HAVE_LOOKUP_1024
    if (world->base.maze_count == 1) {
        const uint8_t *maze = (const uint8_t *)world->mazes->maze;
        for (int i = 0; i < count; i++)
            for (int table = 0; table < table_count && any(where[i]); table++)
                set(tables[table].found[i], where[i],
                    lookup_1024(maze + tables[table].offset, row[i], col[i]));
        return;
    }
#else
    (void)world;
#endif
    alignas(LANES) uint16_t tiles[GHOST_COUNT][LANES];
    for (int i = 0; i < count; i++)
        store_tile_indices(tiles[i], col[i], row[i]);
    // The end of a loop over lanes is never predicted, so each loop takes as many as a set holds.
    for (int first = 0; first < count; first += MAX_LANES / LANES) {
        lane_set wanted = 0;
        for (int i = 0; i < MAX_LANES / LANES && first + i < count; i++)
            wanted |= lanes_of(where[first + i]) << i * LANES;
        FOR_EACH_LANE (place, wanted) {
            const uint8_t *maze = (const uint8_t *)game->maze[place % LANES];
            const unsigned tile = ((const uint16_t *)tiles)[first * LANES + place];
            for (int table = 0; table < table_count; table++)
                at(tables[table].found[first], place) = maze[tables[table].offset + tile];
        }
    }
}

enum { CACHED_MAZES = 64 };

// More mazes outgrow the processor's caches, and every tick would wait for another one. So this
// asks for what all the games will read when Pac-Man enters his next tile.
static inline void prefetch_next_tiles(const struct block *game, lane_set lanes) {
    bytes col = tile_of(game->pacman.x), row = tile_of(game->pacman.y);
    step(&col, &row, ~NO_LANES, game->pacman.direction);
    alignas(LANES) uint16_t tiles[LANES];
    store_tile_indices(tiles, col, row);
    FOR_EACH_LANE (lane, lanes) {
        const struct maze *maze = game->maze[lane];
        __builtin_prefetch(&maze->kind[tiles[lane]]);
        __builtin_prefetch(&maze->node[tiles[lane]]);
    }
}
