#include "munchkin/observe/features.h"

#include "munchkin/rules/levels.h"

enum { HALF_NEARNESS_PX = 2 * CELL_PX, OUT_OF_SIGHT_PX = UNREACHABLE * CELL_PX };

struct lookout {
    const struct munchkin_routes *routes;
    int nearest_px[SIGHT_COUNT][DIRECTION_COUNT];
};

static const struct munchkin_routes *routes_in_sight(const struct munchkin *game,
                                                     struct route_cache *cache) {
    struct cached_routes *cached = &cache->by_walls_hidden[walls_hidden(game)];
    if (!cached->filled || cached->from != game->player.cell ||
        cached->keys_taken != game->maze.keys_taken) {
        cached->filled = true;
        cached->from = game->player.cell;
        cached->keys_taken = game->maze.keys_taken;
        munchkin_find_routes(visible_maze(game), game->player.cell, &cached->routes);
    }
    return &cached->routes;
}

static void note(struct lookout *lookout, enum sight sight, int direction, int distance_px) {
    int *nearest_px = &lookout->nearest_px[sight][direction];
    *nearest_px = at_most(distance_px, *nearest_px);
}

static void see_cell(struct lookout *lookout, enum sight sight, int cell, int heading) {
    if (cell == NO_CELL)
        return;
    const int steps = route_steps(lookout->routes, cell);
    note(lookout, sight, steps ? route_direction(lookout->routes, cell) : heading, steps * CELL_PX);
}

// A walker is reached by way of the nearer of the two centres that it is between. By the one ahead
// of it, it is coming, and by the other going.
struct bearings {
    crowd_bytes going, direction;
    crowd_bytes steps, beyond_px; // To that centre, and from there.
};

static inline struct bearings take_bearings(const struct munchkin_routes *routes,
                                            const struct crowd *crowd, int count) {
    const crowd_bytes ahead = crowd_look_up(routes->to, crowd->cell, count);
    const crowd_bytes behind = crowd_look_up(routes->to, crowd->behind, count);
    const crowd_bytes steps_ahead = ahead >> ROUTE_DIRECTION_BITS;
    const crowd_bytes steps_behind = behind >> ROUTE_DIRECTION_BITS;
    const crowd_bytes going =
        (crowd_bytes)(((steps_behind < steps_ahead) & (crowd->away_px > 0)) |
                      ((steps_behind == steps_ahead) & (crowd->away_px > CELL_PX / 2)));
    const crowd_bytes steps = crowd_select(going, steps_behind, steps_ahead);
    const crowd_bytes first_step = crowd_select(going, behind, ahead) & (DIRECTION_COUNT - 1);
    const crowd_bytes from_centre = crowd_select(going, crowd->heading, crowd->heading ^ 2);
    return (struct bearings){
        .going = going & 1,
        .direction = crowd_select((crowd_bytes)(steps == 0), from_centre, first_step),
        .steps = steps,
        .beyond_px = crowd_select(going, CELL_PX - crowd->away_px, crowd->away_px)};
}

static inline void see_members(struct lookout *lookout, const struct bearings *bearings,
                               crowd_bytes members, enum sight if_coming, enum sight if_going) {
    FOR_EACH_LANE (i, crowd_members(members))
        note(lookout, if_coming + (if_going - if_coming) * bearings->going[i],
             bearings->direction[i], bearings->steps[i] * CELL_PX + bearings->beyond_px[i]);
}

static void look_around(const struct munchkin *game, struct lookout *lookout) {
    const struct crowd *munchies = &game->munchies, *munchers = &game->munchers;
    const struct bearings food = take_bearings(lookout->routes, munchies, MUNCHIES);
    const struct bearings foes = take_bearings(lookout->routes, munchers, MAX_MUNCHERS);
    see_members(lookout, &food, crowd_is(munchies, MUNCHIE_PLAIN), SIGHT_MUNCHIE_COMING,
                SIGHT_MUNCHIE_GOING);
    see_members(lookout, &food, crowd_is(munchies, MUNCHIE_POWER), SIGHT_POWER, SIGHT_POWER);
    see_members(lookout, &foes, crowd_is(munchers, MUNCHER_DANGEROUS), SIGHT_DANGER_COMING,
                SIGHT_DANGER_GOING);
    see_members(lookout, &foes, crowd_is(munchers, MUNCHER_EDIBLE), SIGHT_EDIBLE, SIGHT_EDIBLE);
    const int heading = game->player.heading;
    for (int key = 0; key < KEYS; key++)
        see_cell(lookout, SIGHT_KEY, cell_of_key(&game->maze, key), heading);
    see_cell(lookout, SIGHT_BOMB, game->bomb_cell, heading);
    see_cell(lookout, SIGHT_BOX, BOX_CELL, heading);
}

static void write_directions(float out[DIRECTION_COUNT], unsigned directions) {
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        out[direction] = directions & 1U << direction ? 1 : 0;
}

static float fraction(int part, int whole) {
    return (float)at_most(part, whole) / (float)whole;
}

// How far the Muncher that will leave the box first has recharged, or 0 if none is in it.
static float most_recharged(const struct munchkin *game) {
    int beats = RECHARGE_BEATS;
    FOR_EACH_LANE (i, crowd_members(crowd_is(&game->munchers, MUNCHER_RECHARGING)))
        beats = at_most(beats, game->recharge_beats[i]);
    return fraction(RECHARGE_BEATS - beats, RECHARGE_BEATS);
}

void munchkin_features(const struct munchkin *game, struct route_cache *cache,
                       struct munchkin_features *out) {
    const struct walker player = game->player;
    struct lookout lookout;
    lookout.routes = routes_in_sight(game, cache);
    for (int sight = 0; sight < SIGHT_COUNT; sight++)
        for (int direction = 0; direction < DIRECTION_COUNT; direction++)
            lookout.nearest_px[sight][direction] = OUT_OF_SIGHT_PX;
    look_around(game, &lookout);
    for (int sight = 0; sight < SIGHT_COUNT; sight++)
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            const int px = lookout.nearest_px[sight][direction];
            out->nearness[sight][direction] = (float)(px < OUT_OF_SIGHT_PX ? HALF_NEARNESS_PX : 0) /
                                              (float)(HALF_NEARNESS_PX + px);
        }

    write_directions(out->open, open_ways(game, visible_maze(game), player.cell));
    write_directions(out->heading, game->standing ? 0 : 1U << player.heading);
    write_directions(out->box_opening, 1U << game->box_opening);
    out->away = fraction(player.away_px, CELL_PX);
    out->col = fraction(player.cell % COLS * 2 - (COLS - 1), COLS - 1);
    out->row = fraction(player.cell / COLS * 2 - (ROWS - 1), ROWS - 1);
    out->walls_hidden = walls_hidden(game);
    out->box_time = fraction(game->box_beats, BOX_TURN_BEATS);
    out->power_time = fraction(game->power_beats, LONGEST_POWER_BEATS);
    out->invincible_time = fraction(game->invincible_beats, INVINCIBLE_BEATS);
    out->fuse_time = fraction(fuse_beats(game), FUSE_BEATS);
    out->recharged = most_recharged(game);
    out->munchies_left = fraction(MUNCHIES - game->munchies_eaten, MUNCHIES);
    out->tempo = fraction(tick_speed(game->level) - FULL_SPEED, FULL_SPEED);
    out->spare_life = game->lives > 1 ? 1 : 0;
}
