// The `features` observation; docs/observations.md describes each entry.
//
// Entries are computed as signed bytes in lanes, then transposed and scaled so that FULL is 1.0.
// Distances are along the maze, read from Pac-Man's row of the maze's route table.
#pragma once

#include "arcade/rules/frame.h"
#include "arcade/world.h"

enum { FULL = 127 };

// Cached distances, which are slow to compute.
struct senses {
    struct bundle rows;           // A game's row is its struct sensed_record.
    const uint8_t *routes[LANES]; // From Pac-Man's tile.
};

// What the batch holds. The rules see only the first part.
struct observed_block {
    struct block game;
    struct senses senses;
};

static inline struct senses *senses_of(const struct block *game) {
    return &((struct observed_block *)game)->senses;
}

struct ghost_features {
    bytes dx, dy, heading_x, heading_y, mode, nearness;
};

struct features {
    bytes open[DIRECTION_COUNT], dot[DIRECTION_COUNT], energizer[DIRECTION_COUNT];
    bytes hunter[DIRECTION_COUNT], prey[DIRECTION_COUNT], fruit[DIRECTION_COUNT];
    struct ghost_features ghosts[GHOST_COUNT];
    bytes x, y, x_in_tile, y_in_tile, heading_x, heading_y;
    bytes quarters[4];
    bytes fright, wave, chain, elroy, level, lives;
};
_Static_assert(sizeof(struct features) == ARCADE_FEATURES * LANES, "as the world declares");

// 4 / (4 + tiles), which resolves the short distances best; 0 for ROUTE_NONE.
static inline bytes nearness(bytes tiles) {
#define NEAR_1(n) ((n) == ROUTE_NONE ? 0 : (FULL * 8 / (4 + (n)) + 1) / 2)
#define NEAR_4(n) NEAR_1(n), NEAR_1((n) + 1), NEAR_1((n) + 2), NEAR_1((n) + 3)
#define NEAR_16(n) NEAR_4(n), NEAR_4((n) + 4), NEAR_4((n) + 8), NEAR_4((n) + 12)
    static const uint8_t table[64] = {NEAR_16(0), NEAR_16(16), NEAR_16(32), NEAR_16(48)};
    return look_up(table, tiles);
}

static inline bytes route_tiles(bytes route) {
    return route & ROUTE_NONE;
}

static inline bytes route_direction(bytes route) {
    return route >> ROUTE_SHIFT;
}

// What is remembered in `senses.rows`: one game's as a record, and all games' after transposing.
enum { ENERGIZER_ROUTES = 4 };
#define SENSED_FIELDS(byte)                                                                        \
    byte dot_tiles[DIRECTION_COUNT];                                                               \
    byte energizer_routes[ENERGIZER_ROUTES]; /* Among them, the shortest that starts each way. */  \
    byte quarters[4];                                                                              \
    byte fruit_route;                                                                              \
    byte unused[3];

struct sensed_record {
    SENSED_FIELDS(uint8_t)
};

struct sensed {
    SENSED_FIELDS(bytes)
};
_Static_assert(sizeof(struct sensed) == sizeof(struct bundle), "one transpose turns it");

// Here the lanes are dots, not games. For each direction: the length of the shortest route that
// starts so and ends on one of the first `count` dots, or at least ROUTE_NONE.
static inline void find_nearest(const uint8_t *routes, const uint64_t *uneaten, size_t count,
                                uint8_t tiles[DIRECTION_COUNT]) {
    bytes nearest[DIRECTION_COUNT] = {splat(255), splat(255), splat(255), splat(255)};
#pragma GCC unroll 4
    for (size_t first = 0; first < count; first += LANES) {
        const mask there = mask_at((const uint8_t *)uneaten + first / 8);
        const bytes route = pick(there, load_bytes(routes + first), 255);
        // Taking away a direction leaves its own routes below 64 and wraps the others above.
        for (int way = 0; way < DIRECTION_COUNT; way++)
            nearest[way] = least(nearest[way], route - (uint8_t)(way << ROUTE_SHIFT));
    }
    const uint32_t packed = least_of_each(nearest);
    memcpy(tiles, &packed, sizeof packed);
}

static inline void sense_energizers(const uint8_t *routes, const uint64_t *uneaten, int count,
                                    uint8_t found[ENERGIZER_ROUTES]) {
    if (count <= ENERGIZER_ROUTES) {
        // So few need no choosing. The multiplication spreads four bits over four bytes.
        const uint32_t absent = ~((uint32_t)uneaten[0] & ((1U << count) - 1)) & 15;
        uint32_t four;
        memcpy(&four, routes, sizeof four);
        four |= (absent * 0x00204081 & 0x01010101) * ROUTE_NONE;
        memcpy(found, &four, sizeof four);
        return;
    }
    memset(found, 255, ENERGIZER_ROUTES);
    for (int dot = 0; dot < count; dot++) {
        uint8_t *shortest = &found[routes[dot] >> ROUTE_SHIFT];
        if (uneaten[dot / 64] >> dot % 64 & 1 && routes[dot] < *shortest)
            *shortest = routes[dot];
    }
}

// Many mazes outgrow the cache, so this asks for all the new rows before anything waits on one.
static inline void fetch_routes(struct block *game, lane_set moved) {
    FOR_EACH_LANE (lane, moved) {
        const struct maze *maze = game->maze[lane];
        const uint8_t *routes =
            maze->routes + maze->node[pacman_tile(game, lane)] * maze->route_stride;
        senses_of(game)->routes[lane] = routes;
        for (size_t node = 0; node < maze->route_stride; node += 64)
            __builtin_prefetch(routes + node);
    }
}

static inline struct sensed_record *sensed_by(struct block *game, lane_set lane) {
    return (struct sensed_record *)bundle_row(&senses_of(game)->rows, lane);
}

static inline void sense_food(struct block *game, lane_set moved) {
    FOR_EACH_LANE (lane, moved) {
        const struct maze *maze = game->maze[lane];
        const uint8_t *routes = senses_of(game)->routes[lane];
        struct sensed_record *sensed = sensed_by(game, lane);
        find_nearest(routes, game->uneaten[lane], (size_t)maze->dot_count, sensed->dot_tiles);
        sense_energizers(routes, game->uneaten[lane], maze->energizer_count,
                         sensed->energizer_routes);
        sensed->fruit_route = routes[maze->fruit_node];
    }
}

static inline void count_quarters(struct block *game, lane_set fed) {
    FOR_EACH_LANE (lane, fed) {
        const struct maze *maze = game->maze[lane];
        int counts[4] = {0};
        for (int word = 0; word * 64 < maze->dot_count; word++)
            for (int quarter = 0; quarter < 4; quarter++)
                counts[quarter] += __builtin_popcountll(game->uneaten[lane][word] &
                                                        maze->quarter_dots[word][quarter]);
        for (int quarter = 0; quarter < 4; quarter++)
            sensed_by(game, lane)->quarters[quarter] = (uint8_t)counts[quarter];
    }
}

static inline void tile_indices(uint16_t *tiles, bytes col, bytes row) {
    const bytes low = row << 5 | col % FIELD_SIZE, high = row % FIELD_SIZE >> 3;
    store_pairs(tiles, low, high);
}

// The routes from Pac-Man to each ghost's `ahead`, and to the tile that it will take after that.
static inline void find_ghosts(const struct block *game, lane_set lanes,
                               bytes found[GHOST_COUNT][2]) {
    alignas(LANES) uint16_t tiles[GHOST_COUNT][2][LANES];
    FOR_EACH_GHOST (name, BLINKY) {
        const struct ghost *ghost = &game->ghosts[name];
        tile_indices(tiles[name][0], ghost->ahead_col, ghost->ahead_row);
        tile_indices(tiles[name][1], ghost->ahead_col + look_up(direction_dx, ghost->next),
                     ghost->ahead_row + look_up(direction_dy, ghost->next));
        found[name][0] = found[name][1] = splat(0);
    }
    FOR_EACH_GHOST (name, BLINKY) {
        FOR_EACH_LANE (lane, lanes & lanes_of(is_roaming(&game->ghosts[name]))) {
            const uint16_t *node = game->maze[lane]->node;
            const uint8_t *routes = senses_of(game)->routes[lane];
            at(found[name][0], lane) = routes[node[tiles[name][0][lane]]];
            at(found[name][1], lane) = routes[node[tiles[name][1][lane]]];
        }
    }
}

static inline void mark_way(bytes ways[DIRECTION_COUNT], mask where, bytes direction, bytes value) {
    for (int way = 0; way < DIRECTION_COUNT; way++)
        set(ways[way], where & eq(direction, way), most(ways[way], value));
}

static inline void mark_route(bytes ways[DIRECTION_COUNT], mask where, bytes route) {
    mark_way(ways, where, route_direction(route), nearness(route_tiles(route)));
}

static inline void describe_heading(bytes *x, bytes *y, bytes direction) {
    static const int8_t full_dx[16] = {[RIGHT] = FULL, [LEFT] = -FULL};
    static const int8_t full_dy[16] = {[DOWN] = FULL, [UP] = -FULL};
    *x = look_up(full_dx, direction);
    *y = look_up(full_dy, direction);
}

static inline void describe_ghost(const struct block *game, int name, const bytes routes[2],
                                  struct features *out) {
    const struct ghost *ghost = &game->ghosts[name];
    struct ghost_features *own = &out->ghosts[name];
    const mask roaming = is_roaming(ghost) & ne(game->victim, 1 + name);
    const mask blue = nonzero(ghost->blue);
    const bytes tiles = route_tiles(routes[0]);

    own->dx = (ghost->x >> 1) - (game->pacman.x >> 1);
    own->dy = (ghost->y >> 1) - (game->pacman.y >> 1);
    describe_heading(&own->heading_x, &own->heading_y, ghost->direction);
    own->mode = pick(roaming, pick(blue, (uint8_t)-FULL, FULL), 0);
    own->nearness = pick(roaming, nearness(tiles), 0);

    // A ghost about to enter his own tile is on the side that it comes from.
    const bytes way = pick(eq(tiles, 0), opposite(ghost->direction), route_direction(routes[0]));
    const mask coming = le(tiles, 1) | lt(route_tiles(routes[1]), tiles);
    mark_way(out->hunter, ~blue & coming, way, own->nearness);
    mark_way(out->prey, blue, way, own->nearness);
}

// An eighth of a two-byte number, up to FULL.
static inline bytes eighth(bytes low, bytes high) {
    return pick(le(high, FULL >> 5), high << 5 | low >> 3, FULL);
}

static inline void describe_progress(const struct block *game, const struct sensed *sensed,
                                     struct features *out) {
    static const uint8_t quarters[16] = {0, FULL / 4, FULL / 2, 3 * FULL / 4, FULL};
    static const uint8_t halves[16] = {0, FULL / 2, FULL};
    for (int quarter = 0; quarter < 4; quarter++) {
        // The first dot counts for more, so that an empty quarter stands out.
        const bytes dots = least(sensed->quarters[quarter], FULL - 32);
        out->quarters[quarter] = pick(nonzero(dots), dots + 32, 0);
    }
    out->fright = eighth(game->fright_ticks[0], game->fright_ticks[1]);

    bytes end[2];
    look_up_wave_end(game, end);
    const bytes borrow = pick(lt(end[0], game->wave_timer[0]), 1, 0);
    const bytes left = eighth(end[0] - game->wave_timer[0], end[1] - game->wave_timer[1] - borrow);
    out->wave = pick(has(game->wave, 1), pick(eq(game->wave, LAST_WAVE), FULL, left), -left);

    out->chain = look_up(quarters, game->chain);
    out->elroy = look_up(halves, game->elroy);
    out->level = least(game->level, 21) * 6;
    out->lives = least(game->lives, 7) * 18;
}

static inline void describe_games(struct block *game, lane_set lanes, struct features *out) {
    const struct pacman *pacman = &game->pacman;
    const lane_set moved = lanes & lanes_of(has(game->dirty, DIRTY_NEW_TILE));
    fetch_routes(game, moved);
    count_quarters(game, lanes & lanes_of(has(game->dirty, DIRTY_DOTS_CHANGED)));
    set(game->dirty, mask_of(lanes), 0);
    bytes ghost_routes[GHOST_COUNT][2];
    find_ghosts(game, lanes, ghost_routes);
    sense_food(game, moved);
    struct sensed sensed;
    transpose(&senses_of(game)->rows, (bytes *)&sensed);

    static const int8_t from_centre[16] = {-4 * 31, -3 * 31, -2 * 31, -31,   0,
                                           31,      2 * 31,  3 * 31,  4 * 31};
    out->x = most(pacman->x, 1) - 128;
    out->y = most(pacman->y, 1) - 128;
    out->x_in_tile = look_up(from_centre, pacman->x % TILE_PX + (4 - CENTRE_X));
    out->y_in_tile = look_up(from_centre, pacman->y % TILE_PX + (4 - CENTRE_Y));
    describe_heading(&out->heading_x, &out->heading_y, pacman->direction);
    describe_progress(game, &sensed, out);

    for (int way = 0; way < DIRECTION_COUNT; way++) {
        out->open[way] = pick(has(game->kinds.pacman, direction_bit[way]), FULL, 0);
        out->dot[way] = nearness(least(sensed.dot_tiles[way], ROUTE_NONE));
        out->energizer[way] = out->hunter[way] = out->prey[way] = out->fruit[way] = splat(0);
    }
    for (int i = 0; i < ENERGIZER_ROUTES; i++)
        mark_route(out->energizer, ~NO_LANES, sensed.energizer_routes[i]);
    mark_route(out->fruit, nonzero(game->fruit_countdown), sensed.fruit_route);
    FOR_EACH_GHOST (name, BLINKY)
        describe_ghost(game, name, ghost_routes[name], out);
}

__attribute__((flatten)) static void write_features(struct block *game, lane_set lanes,
                                                    uint8_t *out, size_t stride) {
    struct features features;
    describe_games(game, lanes, &features);

    enum { BUNDLES = ARCADE_FEATURES / BUNDLE };
    struct bundle bundles[BUNDLES];
    for (int i = 0; i < BUNDLES; i++)
        transpose((const uint8_t *)&features + i * sizeof(struct bundle), bundles[i].rows);
    FOR_EACH_LANE (lane, lanes) {
        float *row = (float *)(out + lane * stride);
        for (int i = 0; i < BUNDLES; i++)
            store_scaled(row + i * BUNDLE, bundle_row(&bundles[i], lane), 1.0f / FULL);
    }
}
