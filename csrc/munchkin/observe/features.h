// The feature vector: the game as seen from the next centre at which Munchkin can turn.
#pragma once

#include "munchkin/observe/feature_list.h"
#include "munchkin/observe/routes.h"

#define FOUR_PLANES(name) bytes name[DIRECTION_COUNT];

// The whole numbers, as signed bytes, from which the features are computed.
struct feature_planes {
    // The way to the nearest of each object: steps to a centre, and pixels beyond it.
    bytes steps[OBJECT_COUNT][DIRECTION_COUNT], beyond_px[OBJECT_COUNT][DIRECTION_COUNT];
    MUNCHKIN_FRACTIONS(FOUR_PLANES, ONE_PLANE)
};

enum { FUSE_OFFSET = 128 }; // A fuse is too long for a signed byte, so its plane holds this less.

// --- The nearest of each object ---

enum { GOING = 0x80, STEP_BITS = CHAR_BIT - ROUTE_DIRECTION_BITS };

// The way to a thing.
struct bearing {
    bytes kind; // A walker's, plus GOING if it is.
    bytes way;  // The direction of the first step, above the number of steps to a centre.
    bytes beyond_px;
};

// `at_centre` is the direction of a thing that is reached by way of Munchkin's own centre.
static inline bytes way_of(bytes route, bytes at_centre) {
    const bytes steps = shift_right(route, ROUTE_DIRECTION_BITS);
    return shift_left(pick(eq(steps, 0), at_centre, route), STEP_BITS) | steps;
}

// A walker is reached by way of the nearer of the two centres that it is between. By the one ahead
// of it, it is coming, and by the other going.
static inline void take_bearings(const struct crowd_planes *crowd,
                                 const struct walker_routes *routes, int count,
                                 struct bearing *out) {
    for (int i = 0; i < count; i++) {
        const bytes ahead = routes[i].ahead, behind = routes[i].behind, away_px = crowd->away_px[i];
        const bytes steps_ahead = shift_right(ahead, ROUTE_DIRECTION_BITS);
        const bytes steps_behind = shift_right(behind, ROUTE_DIRECTION_BITS);
        const mask going = (lt(steps_behind, steps_ahead) & nonzero(away_px)) |
                           (eq(steps_behind, steps_ahead) & lt(CELL_PX / 2, away_px));
        out[i] = (struct bearing){
            .kind = crowd->kind[i] | pick(going, GOING, 0),
            .way = way_of(pick(going, behind, ahead), crowd->heading[i] ^ pick(going, 0, 2)),
            .beyond_px = pick(going, splat(CELL_PX) - away_px, away_px)};
    }
}

// Among the things whose kind, without the `ignored` bits, is `kind`: the fewest steps in each
// direction, and then the fewest pixels of those with so few steps. Nine inlined copies of this
// would crowd the instruction cache.
__attribute__((noinline)) static void find_nearest(struct feature_planes *out,
                                                   enum munchkin_object object,
                                                   const struct bearing *bearings, int count,
                                                   uint8_t kind, uint8_t ignored) {
    bytes ways[MUNCHIES], beyond_px[MUNCHIES];
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const mask counts = eq(bearings[i].kind & ~splat(ignored), kind);
        ways[kept] = pick(counts, bearings[i].way, UNREACHABLE);
        beyond_px[kept] = bearings[i].beyond_px;
        kept += any(counts);
    }
    // Taking a direction out of a way leaves its steps, or more than UNREACHABLE if it is another.
    bytes steps[DIRECTION_COUNT], px[DIRECTION_COUNT];
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        steps[direction] = splat(UNREACHABLE);
        px[direction] = splat(CELL_PX);
    }
    for (int i = 0; i < kept; i++)
        for (int direction = 0; direction < DIRECTION_COUNT; direction++)
            steps[direction] = least(steps[direction], ways[i] ^ splat(direction << STEP_BITS));
    for (int i = 0; i < kept; i++)
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            const mask nearest = eq(ways[i], steps[direction] ^ splat(direction << STEP_BITS));
            px[direction] = least(px[direction], pick(nearest, beyond_px[i], 255));
        }
    memcpy(out->steps[object], steps, sizeof steps);
    memcpy(out->beyond_px[object], px, sizeof px);
}

// Things that lie at centres. One that is absent has the route of NO_CELL, which is UNREACHABLE.
static inline void find_nearest_cell(struct feature_planes *out, enum munchkin_object object,
                                     const bytes *routes, int count, bytes heading) {
    struct bearing bearings[KEYS];
    for (int i = 0; i < count; i++)
        bearings[i] = (struct bearing){.way = way_of(routes[i], heading)};
    find_nearest(out, object, bearings, count, 0, 0);
}

static inline void look_around(const struct munchkin_block *game, int muncher_places,
                               struct feature_planes *out) {
    const struct route_cache *routes = &game->cache;
    struct bearing bearings[MUNCHIES];
    take_bearings(&game->munchies, routes->munchies, MUNCHIES, bearings);
    find_nearest(out, OBJECT_MUNCHIE_COMING, bearings, MUNCHIES, MUNCHIE_PLAIN, 0);
    find_nearest(out, OBJECT_MUNCHIE_GOING, bearings, MUNCHIES, MUNCHIE_PLAIN | GOING, 0);
    find_nearest(out, OBJECT_POWER, bearings, MUNCHIES, MUNCHIE_POWER, GOING);
    take_bearings(&game->munchers, routes->munchers, muncher_places, bearings);
    find_nearest(out, OBJECT_DANGER_COMING, bearings, muncher_places, MUNCHER_DANGEROUS, 0);
    find_nearest(out, OBJECT_DANGER_GOING, bearings, muncher_places, MUNCHER_DANGEROUS | GOING, 0);
    find_nearest(out, OBJECT_EDIBLE, bearings, muncher_places, MUNCHER_EDIBLE, GOING);
    find_nearest_cell(out, OBJECT_KEY, routes->keys, KEYS, game->player.heading);
    find_nearest_cell(out, OBJECT_BOMB, &routes->bomb, 1, game->player.heading);
    find_nearest_cell(out, OBJECT_BOX, &routes->box, 1, game->player.heading);
}

// --- The other features ---

// How far the Muncher that will leave the box first has recharged, or 0 if none is in it.
static inline bytes most_recharged(const struct munchkin_block *game) {
    bytes beats = splat(RECHARGE_BEATS);
    for (int i = 0; i < MAX_MUNCHERS; i++)
        set(beats, eq(game->munchers.kind[i], MUNCHER_RECHARGING),
            least(beats, game->recharge_beats[i]));
    return RECHARGE_BEATS - beats;
}

static inline void count_parts(const struct munchkin_block *game, bytes ways,
                               struct feature_planes *out) {
    for (int way = 0; way < DIRECTION_COUNT; way++) {
        out->open[way] = ways >> way & 1;
        out->heading[way] = pick(eq(game->player.heading, way), 1 - game->standing, 0);
        out->box_opening[way] = pick(eq(game->box_opening, way), 1, 0);
    }
    bytes row = {0};
    for (int first = COLS; first < CELLS; first += COLS)
        add(row, ge(game->player.cell, first), 1);
    out->away = game->player.away_px;
    out->column = 2 * (game->player.cell - COLS * row) - (COLS - 1);
    out->row = 2 * row - (ROWS - 1);
    out->walls_hidden = hidden_walls(game);
    out->box_time = game->box_beats;
    out->power_time = game->power_beats;
    out->invincible_time = game->invincible_beats;
    out->fuse_time =
        pick(eq(game->bomb_cell, NO_CELL), 0, least(game->bomb_beats, FUSE_BEATS)) - FUSE_OFFSET;
    out->recharged = most_recharged(game);
    out->munchies_left = MUNCHIES - game->munchies_eaten;
    out->tempo = speed_by_level(game, tick_speeds) - FULL_SPEED;
    out->spare_life = pick(lt(1, game->lives), 1, 0);
}

// --- To floats ---

#define FOUR_WHOLES(name) 1, 1, 1, 1,
#define ONE_WHOLE(name, whole) whole,

enum {
    NEARNESS_COUNT = OBJECT_COUNT * DIRECTION_COUNT,
    FEATURE_PLANES = sizeof(struct feature_planes) / sizeof(bytes),
    FRACTION_COUNT = FEATURE_PLANES - 2 * NEARNESS_COUNT,
    HALF_NEARNESS_PX = 2 * CELL_PX,
};

static inline void divide(const float *restrict numbers, float *restrict out) {
    static const float wholes[FRACTION_COUNT] = {MUNCHKIN_FRACTIONS(FOUR_WHOLES, ONE_WHOLE)};
    static const float offsets[FRACTION_COUNT] = {
        [offsetof(struct munchkin_features, fuse_time) / sizeof(float) - NEARNESS_COUNT] =
            FUSE_OFFSET};
    const float *steps = numbers, *beyond_px = steps + NEARNESS_COUNT;
    const float *parts = beyond_px + NEARNESS_COUNT;
#pragma GCC unroll 1 // Or gcc would unroll it before it could make vectors of it.
    for (int i = 0; i < NEARNESS_COUNT; i++)
        out[i] = (float)(steps[i] != UNREACHABLE ? HALF_NEARNESS_PX : 0) /
                 (HALF_NEARNESS_PX + steps[i] * CELL_PX + beyond_px[i]);
    for (int i = 0; i < FRACTION_COUNT; i++)
        out[NEARNESS_COUNT + i] = (parts[i] + offsets[i]) / wholes[i];
}

static void write_features(struct munchkin_block *game, lane_set lanes, uint8_t *out,
                           size_t stride) {
    const int places = muncher_places(game);
    const bytes ways = visible_ways(game, lanes);
    update_routes(game, lanes, places);
    struct feature_planes planes;
    look_around(game, places, &planes);
    count_parts(game, ways, &planes);
    alignas(LANES) float numbers[LANES][FEATURE_PLANES];
    planes_to_floats((bytes *)&planes, FEATURE_PLANES, 1, lanes, (uint8_t *)numbers,
                     sizeof *numbers, false);
    FOR_EACH_LANE (lane, lanes)
        divide(numbers[lane], (float *)(out + lane * stride));
}
