// Putting the actors somewhere: at the start of a round, on a random tile, or to order.
#pragma once

#include "arcade/rules/block.h"
#include "arcade/rules/random_start.h"

static inline void place_pacman(struct pacman *pacman, mask where, bytes x, bytes y,
                                bytes direction) {
    set(pacman->x, where, x);
    set(pacman->y, where, y);
    set(pacman->direction, where, direction);
    set(pacman->facing, where, direction);
    set(pacman->last_stick, where, direction);
}

// Roaming, at the centre of its tile or on its way there.
static inline void place_ghost(struct ghost *ghost, mask where, bytes x, bytes y, bytes direction) {
    set(ghost->x, where, x);
    set(ghost->y, where, y);
    set(ghost->phase, where, ROAMING);
    set(ghost->direction, where, direction);
    set(ghost->next, where, direction);
    set(ghost->tile_col, where, tile_of(x));
    set(ghost->tile_row, where, tile_of(y));
    set(ghost->ahead_col, where, tile_of(x));
    set(ghost->ahead_row, where, tile_of(y));
    set(ghost->reversal_due, where, 0);
}

static inline void cancel_pause(struct block *game, mask where) {
    set(game->victim, where, 0);
    set(game->pause_running, where, 0);
    set(game->pause_countdown, where, 0);
}

// Brings the caches up to date after the actors were put somewhere new.
static inline void refresh_caches(struct block *game, mask where) {
    enum { KINDS = 1 + 2 * GHOST_COUNT };
    alignas(LANES) uint16_t tiles[KINDS][LANES]; // In the order of struct kinds.
    store_tile_indices(tiles[0], tile_of(game->pacman.x), tile_of(game->pacman.y));
    FOR_EACH_GHOST (ghost_index, BLINKY) {
        const struct ghost *ghost = &game->ghosts[ghost_index];
        store_tile_indices(tiles[1 + ghost_index], ghost->tile_col, ghost->tile_row);
        store_tile_indices(tiles[1 + GHOST_COUNT + ghost_index], ghost->ahead_col,
                           ghost->ahead_row);
    }
    FOR_EACH_LANE (lane, lanes_of(where)) {
        const uint8_t *kind = game->maze[lane]->kind;
        for (int i = 0; i < KINDS; i++)
            at(((bytes *)&game->kinds)[i], lane) = kind[tiles[i][lane]];
        FOR_EACH_GHOST (ghost_index, BLINKY)
            at(game->kinds.tunnel_ends[ghost_index], lane) =
                game->maze[lane]->tunnel_ends[tiles[1 + GHOST_COUNT + ghost_index][lane]];
    }
    set(game->dirty, where, DIRTY_NEW_TILE | DIRTY_DOTS_CHANGED);
}

static inline bool stands_on_dot(const struct block *game, lane_set lane) {
    const unsigned node = game->maze[lane]->node[pacman_tile(game, lane)];
    return node < MAZE_MAX_DOTS && game->uneaten[lane][node / 64] >> node % 64 & 1;
}

static inline int count_uneaten(const struct block *game, lane_set lane) {
    int count = 0;
    for (int word = 0; word * 64 < game->maze[lane]->dot_count; word++)
        count += __builtin_popcountll(game->uneaten[lane][word]);
    return count;
}

// A dot under Pac-Man, after he was put there, counts as eaten but scores nothing.
static inline void clear_pacman_tile(struct block *game, lane_set lane) {
    if (!stands_on_dot(game, lane))
        return;
    const unsigned dot = game->maze[lane]->node[pacman_tile(game, lane)];
    game->uneaten[lane][dot / 64] ^= UINT64_C(1) << dot % 64;
    number_increment(DIGITS(game->dots), mask_of(only_lane(lane)));
}

// The option `random_start`, for games that have just started.
static void start_at_random(struct block *game, lane_set lanes) {
    FOR_EACH_LANE (lane, lanes) {
        const uint32_t random = (uint32_t)number_at_lane(DIGITS(game->random), lane);
        const struct spot spot = arcade_random_start(game->maze[lane], random);
        at(game->pacman.x, lane) = spot.x;
        at(game->pacman.y, lane) = spot.y;
        clear_pacman_tile(game, lane);
    }
    refresh_caches(game, mask_of(lanes));
}
