// How far things are from Pac-Man along the maze, for the features.
//
// The distances come from the maze's routes, one game at a time, which is slow beside the work in
// lanes. So a block caches them, and looks up again only what may have changed.
#pragma once

#include "arcade/observe/tables.h"
#include "arcade/rules/block.h"
#include "batch/prefetch.h"

enum { QUARTERS = 4, UNKNOWN_TILE = 255 };

// Arrays of four bytes a game are turned into lanes with `load_quads`.
struct distance_cache {
    const uint8_t *row[LANES]; // Of the routes from Pac-Man's tile.
    struct origin origin[LANES];
    uint8_t dots[LANES][ROUTE_CLASSES];       // As in `struct shortest`.
    uint8_t energizers[LANES][ROUTE_CLASSES]; // Routes, among them the shortest of each class.
    bytes row_number[2];                      // `origin.row` when those two were found.

    // To each ghost's `ahead`, and to the tile that it takes after that.
    bytes ahead[GHOST_COUNT], beyond[GHOST_COUNT];
    bytes known_col[GHOST_COUNT], known_row[GHOST_COUNT]; // Its `ahead` then, with `next` on top.

    bytes quarter_dots[QUARTERS];
};

// What the batch holds. The rules see only the first part.
struct observed_block {
    struct block game;
    struct distance_cache cache;
};

// What the classes of routes mean on Pac-Man's tile, as in `struct origin`.
struct classes {
    bytes directions, farther;
};

// A route with its class resolved.
struct way {
    bytes direction, tiles;
};

static inline bytes lengthen(bytes tiles, mask farther) {
    return add(tiles, farther & le(tiles, LONGEST_ROUTE - 1), 1);
}

static inline bytes route_tiles(struct classes classes, bytes route) {
    const bytes class_bit = look_up(direction_bit, shift_right(route, CLASS_SHIFT));
    return lengthen(route & splat(NO_ROUTE), has(classes.farther, class_bit));
}

static inline struct way follow_route(struct classes classes, bytes route) {
    bytes direction = classes.directions;
    set(direction, has(route, 2 << CLASS_SHIFT), shift_right(direction, 4));
    set(direction, has(route, 1 << CLASS_SHIFT), shift_right(direction, 2));
    return (struct way){direction & splat(3), route_tiles(classes, route)};
}

// The shortest routes of each class so far. An unsigned minimum finds class 0 and a signed one
// class 2. The same two find classes 1 and 3 among routes from which one class has been taken away.
struct shortest {
    bytes of_class[ROUTE_CLASSES];
};

static inline struct shortest no_routes(void) {
    return (struct shortest){{splat(255), splat(255), splat(255), splat(255)}};
}

static inline void keep_shortest(struct shortest *shortest, bytes route) {
    bytes *kept = shortest->of_class;
    const bytes lowered = route - splat(1 << CLASS_SHIFT);
    kept[0] = least(kept[0], route);
    kept[1] = least(kept[1], lowered);
    kept[2] = least_signed(kept[2], route);
    kept[3] = least_signed(kept[3], lowered);
}

// The length of the shortest route of a class, or NO_ROUTE.
static inline bytes shortest_tiles(const struct shortest *shortest, int route_class) {
    return least(shortest->of_class[route_class] ^ splat(route_class < 2 ? 0 : 128), NO_ROUTE);
}

// Many mazes outgrow the processor's caches, so this asks for all the new rows before anything
// waits on one.
static inline void find_rows(const struct block *game, struct distance_cache *cache,
                             const struct routes *const *routes_of_maze, lane_set moved) {
    enum { USUAL_ROW_LINES = 5 };
    alignas(LANES) uint16_t tiles[LANES];
    store_tile_indices(tiles, tile_of(game->pacman.x), tile_of(game->pacman.y));
    FOR_EACH_LANE (lane, moved) {
        const struct routes *routes = routes_of_maze[game->maze_index[lane]];
        const struct origin origin = routes->origins[tiles[lane]];
        const uint8_t *row = routes->rows + (size_t)origin.row * ROW_UNIT_BYTES;
        cache->origin[lane] = origin;
        cache->row[lane] = row;
        for (int line = 0; line < USUAL_ROW_LINES; line++)
            __builtin_prefetch(row + line * LINE_BYTES);
    }
}

// Here the lanes are dots, not games.
static inline void find_nearest_dots(const uint8_t *row, const uint64_t *uneaten, size_t count,
                                     uint8_t found[ROUTE_CLASSES]) {
    struct shortest nearest = no_routes();
    const uint8_t *end = row + count;
    do {
#pragma GCC unroll 4
        for (int first = 0; first < 64; first += LANES) {
            const mask there = mask_from(*uneaten, first);
            keep_shortest(&nearest, pick(there, load_bytes(row + first), 255));
        }
        uneaten++;
        row += 64;
    } while (row < end);
    // The signed minima all began at -1 and are negative, so they also compare rightly unsigned.
    const uint32_t packed = least_of_each(nearest.of_class);
    memcpy(found, &packed, sizeof packed);
}

static inline void find_energizers(const uint8_t *row, const uint64_t *uneaten, int count,
                                   uint8_t found[ROUTE_CLASSES]) {
    if (count <= ROUTE_CLASSES) {
        // So few need no choosing. Byte i of an entry is NO_ROUTE unless its index has bit i.
#define GONE_1(n) ((15 - (n)) * 0x00204081 & 0x01010101) * NO_ROUTE
#define GONE_4(n) GONE_1(n), GONE_1((n) + 1), GONE_1((n) + 2), GONE_1((n) + 3)
        static const uint32_t gone[16] = {GONE_4(0), GONE_4(4), GONE_4(8), GONE_4(12)};
        uint32_t four;
        memcpy(&four, row, sizeof four);
        four |= gone[uneaten[0] & ((1U << count) - 1)];
        memcpy(found, &four, sizeof four);
        return;
    }
    memset(found, 255, ROUTE_CLASSES);
    for (int dot = 0; dot < count; dot++) {
        uint8_t *shortest = &found[row[dot] >> CLASS_SHIFT];
        if (uneaten[dot / 64] >> dot % 64 & 1 && row[dot] < *shortest)
            *shortest = row[dot];
    }
}

static inline void find_food(const struct block *game, struct distance_cache *cache,
                             lane_set stale) {
    FOR_EACH_LANE (lane, stale) {
        const uint8_t *row = cache->row[lane];
        const uint64_t *uneaten = game->uneaten[lane];
        find_energizers(row, uneaten, game->energizer_count[lane], cache->energizers[lane]);
        find_nearest_dots(row, uneaten, game->dot_count[lane], cache->dots[lane]);
    }
}

static inline void find_ghosts(const struct block *game, struct distance_cache *cache, mask wanted,
                               mask new_row) {
    alignas(LANES) uint16_t ahead[GHOST_COUNT * LANES], beyond[GHOST_COUNT * LANES];
    // The end of a loop over lanes is never predicted, so each loop takes as many as a set holds.
    enum { GHOSTS_PER_SET = MAX_LANES / LANES };
    lane_set stale[GHOST_COUNT / GHOSTS_PER_SET] = {0};
    FOR_EACH_GHOST_IN_TURN (ghost_index, BLINKY) {
        const struct ghost *ghost = &game->ghosts[ghost_index];
        const bytes col = ghost->ahead_col, row = ghost->ahead_row;
        const bytes row_and_next = (row & splat(FIELD_SIZE - 1)) | shift_left(ghost->next, 5);
        set(cache->known_row[ghost_index], new_row, UNKNOWN_TILE);
        const mask changed = wanted & is_roaming(ghost) &
                             ~(eq(cache->known_col[ghost_index], col) &
                               eq(cache->known_row[ghost_index], row_and_next));
        const lane_set changed_lanes = lanes_of(changed);
        if (!changed_lanes)
            continue;
        stale[ghost_index / GHOSTS_PER_SET] |= changed_lanes
                                               << ghost_index % GHOSTS_PER_SET * LANES;
        set(cache->known_col[ghost_index], changed, col);
        set(cache->known_row[ghost_index], changed, row_and_next);
        store_tile_indices(ahead + ghost_index * LANES, col, row);
        store_tile_indices(beyond + ghost_index * LANES, col + look_up(direction_dx, ghost->next),
                           row + look_up(direction_dy, ghost->next));
    }
#pragma GCC unroll 4
    for (int first = 0; first < GHOST_COUNT * LANES; first += MAX_LANES) {
        FOR_EACH_LANE (place, stale[first / MAX_LANES]) {
            const uint16_t *node = game->maze[place % LANES]->node;
            const uint8_t *row = cache->row[place % LANES];
            at(cache->ahead, first + place) = row[node[ahead[first + place]]];
            at(cache->beyond, first + place) = row[node[beyond[first + place]]];
        }
    }
}

static inline bytes route_to_fruit(const struct block *game, const struct distance_cache *cache,
                                   lane_set lanes) {
    bytes route = splat(NO_ROUTE);
    FOR_EACH_LANE (lane, lanes)
        at(route, lane) = cache->row[lane][game->maze[lane]->fruit_node];
    return route;
}

// In the lanes of `ate_here`, the only dot that has gone is the one on Pac-Man's tile.
static inline void count_quarters(const struct block *game, struct distance_cache *cache,
                                  const struct routes *const *routes_of_maze, mask ate_here,
                                  lane_set recounted) {
    const mask right = is_negative(game->pacman.x), bottom = is_negative(game->pacman.y);
    for (int quarter = 0; quarter < QUARTERS; quarter++)
        subtract(cache->quarter_dots[quarter],
                 ate_here & (quarter % 2 ? right : ~right) & (quarter / 2 ? bottom : ~bottom), 1);
    FOR_EACH_LANE (lane, recounted) {
        const struct routes *routes = routes_of_maze[game->maze_index[lane]];
        int counts[QUARTERS] = {0};
        for (int word = 0; word * 64 < game->maze[lane]->dot_count; word++)
            for (int quarter = 0; quarter < QUARTERS; quarter++)
                counts[quarter] += __builtin_popcountll(game->uneaten[lane][word] &
                                                        routes->quarter_dots[word][quarter]);
        for (int quarter = 0; quarter < QUARTERS; quarter++)
            at(cache->quarter_dots[quarter], lane) = (uint8_t)counts[quarter];
    }
}

// Brings the cache up to date in `lanes`.
static inline struct classes update_distances(struct block *game, struct distance_cache *cache,
                                              const struct arcade_world *world, lane_set lanes) {
    const struct routes *const *routes_of_maze = observed_world(world)->routes;
    const mask wanted = mask_of(lanes);
    const bytes dirty = pick(wanted, game->dirty, 0);
    game->dirty ^= dirty;

    // A game that was started or loaded may be in another maze, where rows have the same numbers.
    const mask ate_here = has(dirty, DIRTY_ATE_HERE), recounted = has(dirty, DIRTY_DOTS_CHANGED);
    count_quarters(game, cache, routes_of_maze, ate_here, lanes_of(recounted));
    bytes origin[4];
    load_quads(cache->origin, origin);
    const mask new_row = recounted | ~number_equals(DIGITS(cache->row_number), origin);
    memcpy(cache->row_number, origin, sizeof cache->row_number);

    find_ghosts(game, cache, wanted, new_row);
    find_food(game, cache, lanes_of(new_row | ate_here));
    return (struct classes){origin[offsetof(struct origin, directions)],
                            origin[offsetof(struct origin, farther)]};
}
