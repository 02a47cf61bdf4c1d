// The feature vector: the game as seen from the next centre at which Munchkin can turn.
#pragma once

#include "munchkin/observe/feature_list.h"
#include "munchkin/rules/block.h"

#define FOUR_PLANES(name) bytes name[DIRECTION_COUNT];

// The whole numbers, as signed bytes, from which the features are computed.
struct feature_planes {
    // The way to the nearest of each object: steps to a centre, and pixels beyond it.
    bytes steps[OBJECT_COUNT][DIRECTION_COUNT], beyond_px[OBJECT_COUNT][DIRECTION_COUNT];
    MUNCHKIN_FRACTIONS(FOUR_PLANES, ONE_PLANE)
};

enum { FUSE_OFFSET = 128 }; // A fuse is too long for a signed byte, so its plane holds this less.

// --- What Munchkin can see ---

static inline bool lane_hides_walls(const struct munchkin_block *game, lane_set lane) {
    return hides_walls(at(game->invisible, lane), at(game->standing, lane));
}

static inline const struct munchkin_maze *maze_seen_in(const struct munchkin_block *game,
                                                       lane_set lane) {
    return lane_hides_walls(game, lane) ? &munchkin_bare_maze : &game->mazes[lane];
}

// The stick counts only at a centre, so this speaks of the next one.
static inline unsigned ways_seen_in(const struct munchkin_block *game, lane_set lane) {
    return open_ways(maze_seen_in(game, lane), at(game->player.cell, lane),
                     at(game->box_opening, lane));
}

static inline const uint8_t *routes_seen_in(struct munchkin_block *game, lane_set lane) {
    struct cached_routes *cached = &game->routes[lane_hides_walls(game, lane)][lane];
    if (cached->from != at(game->player.cell, lane)) {
        cached->from = at(game->player.cell, lane);
        munchkin_find_routes(maze_seen_in(game, lane), cached->from, &cached->routes);
    }
    return cached->routes.to;
}

// The routes to the two centres that each member of a crowd is between.
struct crowd_routes {
    bytes ahead[MUNCHIES], behind[MUNCHIES];
};

// All that depends on a game's own maze, and so is fetched for one lane at a time.
struct maze_facts {
    struct crowd_routes munchies, munchers;
    bytes to_keys[KEYS], to_bomb, to_box;
    bytes ways;
};

// Looks up a lane's byte of each of `count` planes.
static inline void fetch(bytes *out, const bytes *cells, int count, const uint8_t *to,
                         lane_set lane) {
    for (int i = 0; i < count; i++)
        at(out[i], lane) = to[at(cells[i], lane)];
}

static inline void fetch_crowd(struct crowd_routes *out, const struct crowd_planes *crowd,
                               int count, const uint8_t *to, lane_set lane) {
    fetch(out->ahead, crowd->cell, count, to, lane);
    fetch(out->behind, crowd->behind, count, to, lane);
}

static inline void fetch_facts(struct munchkin_block *game, lane_set lanes, int muncher_places,
                               struct maze_facts *facts) {
    FOR_EACH_LANE (lane, lanes) {
        const uint8_t *to = routes_seen_in(game, lane);
        at(facts->ways, lane) = (uint8_t)ways_seen_in(game, lane);
        fetch_crowd(&facts->munchies, &game->munchies, MUNCHIES, to, lane);
        if (muncher_places == CLASSIC_MUNCHERS) // A constant count unrolls the loops.
            fetch_crowd(&facts->munchers, &game->munchers, CLASSIC_MUNCHERS, to, lane);
        else
            fetch_crowd(&facts->munchers, &game->munchers, MAX_MUNCHERS, to, lane);
        fetch(facts->to_keys, game->key_cells, KEYS, to, lane);
        fetch(&facts->to_bomb, &game->bomb_cell, 1, to, lane);
        at(facts->to_box, lane) = to[BOX_CELL];
    }
}

// --- The nearest of each object ---

struct bearing {
    bytes direction, steps, beyond_px;
};

// `at_centre` is the direction of a thing that is reached by way of Munchkin's own centre.
static inline struct bearing take_bearing(bytes route, bytes beyond_px, bytes at_centre) {
    const bytes steps = route >> ROUTE_DIRECTION_BITS;
    const bytes direction = pick(eq(steps, 0), at_centre, route & (DIRECTION_COUNT - 1));
    return (struct bearing){direction, steps, beyond_px};
}

static inline void note_object(struct feature_planes *out, enum munchkin_object object, mask where,
                               struct bearing bearing) {
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        bytes *steps = &out->steps[object][direction], *px = &out->beyond_px[object][direction];
        const mask nearer =
            lt(bearing.steps, *steps) | (eq(bearing.steps, *steps) & le(bearing.beyond_px, *px));
        const mask taken = where & eq(bearing.direction, direction) & nearer;
        set(*steps, taken, bearing.steps);
        set(*px, taken, bearing.beyond_px);
    }
}

// Members of one kind are the object `coming` or, if they are going, the one after it. Members of
// another kind are the object `either_way`.
struct crowd_objects {
    uint8_t kind, other_kind;
    enum munchkin_object coming, either_way;
};

// A walker is reached by way of the nearer of the two centres that it is between. By the one ahead
// of it, it is coming, and by the other going.
static inline void note_crowd(struct feature_planes *out, const struct crowd_planes *crowd,
                              const struct crowd_routes *routes, int count,
                              struct crowd_objects objects) {
    for (int i = 0; i < count; i++) {
        const bytes ahead = routes->ahead[i], behind = routes->behind[i],
                    away_px = crowd->away_px[i];
        const bytes steps_ahead = ahead >> ROUTE_DIRECTION_BITS;
        const bytes steps_behind = behind >> ROUTE_DIRECTION_BITS;
        const mask going = (lt(steps_behind, steps_ahead) & nonzero(away_px)) |
                           (eq(steps_behind, steps_ahead) & lt(CELL_PX / 2, away_px));
        const struct bearing bearing =
            take_bearing(pick(going, behind, ahead), pick(going, CELL_PX - away_px, away_px),
                         pick(going, crowd->heading[i], crowd->heading[i] ^ 2));
        const mask kind = eq(crowd->kind[i], objects.kind);
        const mask other_kind = eq(crowd->kind[i], objects.other_kind);
        if (any(kind)) {
            note_object(out, objects.coming, kind & ~going, bearing);
            note_object(out, objects.coming + 1, kind & going, bearing);
        }
        if (any(other_kind))
            note_object(out, objects.either_way, other_kind, bearing);
    }
}

// What is absent has the route of NO_CELL, which is UNREACHABLE.
static inline void note_cell(struct feature_planes *out, enum munchkin_object object, bytes route,
                             bytes heading) {
    note_object(out, object, ~NO_LANES, take_bearing(route, splat(0), heading));
}

static inline void find_nearest(const struct munchkin_block *game, const struct maze_facts *facts,
                                int muncher_places, struct feature_planes *out) {
    for (int object = 0; object < OBJECT_COUNT; object++)
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            out->steps[object][direction] = splat(UNREACHABLE);
            out->beyond_px[object][direction] = splat(0);
        }
    note_crowd(
        out, &game->munchies, &facts->munchies, MUNCHIES,
        (struct crowd_objects){MUNCHIE_PLAIN, MUNCHIE_POWER, OBJECT_MUNCHIE_COMING, OBJECT_POWER});
    note_crowd(out, &game->munchers, &facts->munchers, muncher_places,
               (struct crowd_objects){MUNCHER_DANGEROUS, MUNCHER_EDIBLE, OBJECT_DANGER_COMING,
                                      OBJECT_EDIBLE});
    for (int key = 0; key < KEYS; key++)
        note_cell(out, OBJECT_KEY, facts->to_keys[key], game->player.heading);
    note_cell(out, OBJECT_BOMB, facts->to_bomb, game->player.heading);
    note_cell(out, OBJECT_BOX, facts->to_box, game->player.heading);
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

static inline void count_parts(const struct munchkin_block *game, const struct maze_facts *facts,
                               struct feature_planes *out) {
    for (int way = 0; way < DIRECTION_COUNT; way++) {
        out->open[way] = facts->ways >> way & 1;
        out->heading[way] = pick(eq(game->player.heading, way), 1 - game->standing, 0);
        out->box_opening[way] = pick(eq(game->box_opening, way), 1, 0);
    }
    bytes row = {0};
    for (int first = COLS; first < CELLS; first += COLS)
        add(row, ge(game->player.cell, first), 1);
    out->away = game->player.away_px;
    out->column = 2 * (game->player.cell - COLS * row) - (COLS - 1);
    out->row = 2 * row - (ROWS - 1);
    out->walls_hidden = game->invisible & ~game->standing;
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
#pragma GCC unroll 1
    for (int i = 0; i < NEARNESS_COUNT; i++)
        out[i] = (float)(steps[i] != UNREACHABLE ? HALF_NEARNESS_PX : 0) /
                 (HALF_NEARNESS_PX + steps[i] * CELL_PX + beyond_px[i]);
    for (int i = 0; i < FRACTION_COUNT; i++)
        out[NEARNESS_COUNT + i] = (parts[i] + offsets[i]) / wholes[i];
}

static void write_features(struct munchkin_block *game, lane_set lanes, uint8_t *out,
                           size_t stride) {
    const int places = muncher_places(game);
    struct maze_facts facts = {0};
    struct feature_planes planes;
    fetch_facts(game, lanes, places, &facts);
    find_nearest(game, &facts, places, &planes);
    count_parts(game, &facts, &planes);
    alignas(LANES) float numbers[LANES][FEATURE_PLANES];
    planes_to_floats((bytes *)&planes, FEATURE_PLANES, 1, lanes, (uint8_t *)numbers,
                     sizeof *numbers);
    FOR_EACH_LANE (lane, lanes)
        divide(numbers[lane], (float *)(out + lane * stride));
}
