// The `features` observation; docs/observations.md describes each entry.
//
// Entries are computed as signed bytes in lanes, then transposed and scaled so that FULL is 1.0.
#pragma once

#include "arcade/observe/distances.h"
#include "arcade/observe/feature_names.h"
#include "arcade/rules/frame.h"

enum { FULL = 127 };

struct ghost_features {
    bytes dx, dy, heading_x, heading_y, mode, nearness;
};

struct features {
    bytes open[DIRECTION_COUNT], dot[DIRECTION_COUNT], energizer[DIRECTION_COUNT];
    bytes hunter[DIRECTION_COUNT], prey[DIRECTION_COUNT], fruit[DIRECTION_COUNT];
    struct ghost_features ghosts[GHOST_COUNT];
    bytes x, y, x_in_tile, y_in_tile, heading_x, heading_y;
    bytes quarters[QUARTERS];
    bytes fright, wave, chain, elroy, level, lives;
};
_Static_assert(sizeof(struct features) == ARCADE_FEATURES * LANES, "as the world declares");

// 4 / (4 + tiles), which resolves the short distances best; 0 for NO_ROUTE.
static inline bytes nearness(bytes tiles) {
#define NEAR_1(n) ((n) == NO_ROUTE ? 0 : (FULL * 8 / (4 + (n)) + 1) / 2)
#define NEAR_4(n) NEAR_1(n), NEAR_1((n) + 1), NEAR_1((n) + 2), NEAR_1((n) + 3)
#define NEAR_16(n) NEAR_4(n), NEAR_4((n) + 4), NEAR_4((n) + 8), NEAR_4((n) + 12)
    static const uint8_t table[64] = {NEAR_16(0), NEAR_16(16), NEAR_16(32), NEAR_16(48)};
    return look_up(table, tiles);
}

static inline void mark_way(bytes ways[DIRECTION_COUNT], bytes direction, bytes value) {
    for (int way = 0; way < DIRECTION_COUNT; way++)
        ways[way] = most(ways[way], pick(eq(direction, way), value, 0));
}

static inline void describe_nearest(bytes ways[DIRECTION_COUNT], struct classes classes,
                                    const struct shortest *shortest) {
    for (int way = 0; way < DIRECTION_COUNT; way++)
        ways[way] = splat(0);
    for (int i = 0; i < ROUTE_CLASSES; i++)
        mark_way(ways, shift_right(classes.directions, 2 * i) & splat(3),
                 nearness(lengthen(shortest_tiles(shortest, i), has(classes.farther, 1 << i))));
}

static inline void describe_food(const struct block *game, const struct distance_cache *cache,
                                 struct classes classes, lane_set lanes, struct features *out) {
    struct shortest dots, energizers = no_routes();
    load_quads(cache->dots, dots.of_class);
    describe_nearest(out->dot, classes, &dots);

    bytes routes[ROUTE_CLASSES];
    load_quads(cache->energizers, routes);
    for (int i = 0; i < ROUTE_CLASSES; i++)
        keep_shortest(&energizers, routes[i]);
    describe_nearest(out->energizer, classes, &energizers);

    for (int quarter = 0; quarter < QUARTERS; quarter++) {
        // The first dot counts for more, so that an empty quarter stands out.
        const bytes dots = least(cache->quarter_dots[quarter], FULL - 32);
        out->quarters[quarter] = pick(nonzero(dots), dots + 32, 0);
    }

    const lane_set with_fruit = lanes & lanes_of(nonzero(game->fruit_countdown));
    if (with_fruit) {
        const struct way fruit = follow_route(classes, route_to_fruit(game, cache, with_fruit));
        mark_way(out->fruit, pick(eq(fruit.tiles, 0), RIGHT, fruit.direction),
                 nearness(fruit.tiles));
    }
}

static inline void describe_heading(bytes *x, bytes *y, bytes direction) {
    static const int8_t full_dx[16] = {[RIGHT] = FULL, [LEFT] = -FULL};
    static const int8_t full_dy[16] = {[DOWN] = FULL, [UP] = -FULL};
    *x = look_up(full_dx, direction);
    *y = look_up(full_dy, direction);
}

// An absent ghost's entries are all 0.
static inline void describe_ghost(const struct block *game, mask wanted, int ghost_index,
                                  struct classes classes, const struct distance_cache *cache,
                                  struct features *out) {
    const struct ghost *ghost = &game->ghosts[ghost_index];
    struct ghost_features *own = &out->ghosts[ghost_index];
    const mask absent = is_absent(ghost);
    own->dx = pick(absent, 0, shift_right(ghost->x, 1) - shift_right(game->pacman.x, 1));
    own->dy = pick(absent, 0, shift_right(ghost->y, 1) - shift_right(game->pacman.y, 1));
    describe_heading(&own->heading_x, &own->heading_y,
                     pick(absent, DIRECTION_COUNT, ghost->direction));

    const mask roaming = wanted & is_roaming(ghost) & ne(game->victim, 1 + ghost_index);
    const mask blue = roaming & nonzero(ghost->blue);
    own->mode = pick(blue, (uint8_t)-FULL, pick(roaming, FULL, 0));
    own->nearness = splat(0);
    if (!any(roaming))
        return;
    const struct way way = follow_route(classes, cache->ahead[ghost_index]);
    own->nearness = pick(roaming, nearness(way.tiles), 0);

    // A ghost about to enter Pac-Man's own tile is on the side that it comes from.
    const bytes side = pick(eq(way.tiles, 0), opposite(ghost->direction), way.direction);
    const mask coming =
        le(way.tiles, 1) | lt(route_tiles(classes, cache->beyond[ghost_index]), way.tiles);
    mark_way(out->hunter, side, pick(coming & ~blue, own->nearness, 0));
    if (any(blue))
        mark_way(out->prey, side, pick(blue, own->nearness, 0));
}

// An eighth of a two-byte number, up to FULL.
static inline bytes eighth(bytes low, bytes high) {
    return pick(le(high, FULL >> 5), shifted_digit(high, low, 5), FULL);
}

static inline void describe_progress(const struct block *game, struct features *out) {
    static const uint8_t quarters[16] = {0, FULL / 4, FULL / 2, 3 * FULL / 4, FULL};
    static const uint8_t halves[16] = {0, FULL / 2, FULL};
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

static inline void describe_games(struct block *game, const struct arcade_world *world,
                                  lane_set lanes, struct features *out) {
    struct distance_cache *cache = &((struct observed_block *)game)->cache;
    find_rows(game, cache, observed_world(world)->routes,
              lanes & lanes_of(has(game->dirty, DIRTY_NEW_TILE)));

    const struct pacman *pacman = &game->pacman;
    static const int8_t from_centre[16] = {-4 * 31, -3 * 31, -2 * 31, -31,   0,
                                           31,      2 * 31,  3 * 31,  4 * 31};
    out->x = most(pacman->x, 1) - 128;
    out->y = most(pacman->y, 1) - 128;
    out->x_in_tile = look_up(from_centre, pacman->x % TILE_PX + (4 - CENTRE_X));
    out->y_in_tile = look_up(from_centre, pacman->y % TILE_PX + (4 - CENTRE_Y));
    describe_heading(&out->heading_x, &out->heading_y, pacman->direction);
    describe_progress(game, out);

#pragma GCC unroll 4 // Or gcc would clear them with a slow string instruction.
    for (int way = 0; way < DIRECTION_COUNT; way++) {
        out->open[way] = pick(has(game->kinds.pacman, direction_bit[way]), FULL, 0);
        out->hunter[way] = out->prey[way] = out->fruit[way] = splat(0);
    }
    const struct classes classes = update_distances(game, cache, world, lanes);
    FOR_EACH_GHOST_IN_TURN (ghost_index, BLINKY)
        describe_ghost(game, mask_of(lanes), ghost_index, classes, cache, out);
    describe_food(game, cache, classes, lanes, out);
}

__attribute__((flatten)) static void write_features(struct block *game,
                                                    const struct arcade_world *world,
                                                    lane_set lanes, uint8_t *out, size_t stride,
                                                    bool uncached) {
    struct features features;
    describe_games(game, world, lanes, &features);
    planes_to_floats((bytes *)&features, ARCADE_FEATURES, 1.0F / FULL, lanes, out, stride,
                     uncached);
}
