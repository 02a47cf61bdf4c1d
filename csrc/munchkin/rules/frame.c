// The rules of play: what happens in a frame.

#include "munchkin/maze/routes.h"
#include "munchkin/rules/levels.h"

enum { MUNCHIE_POINTS = 1, POWER_POINTS = 3, FIRST_MUNCHER_POINTS = 5 };
enum { KEY_POINTS = 5, BOMB_POINTS = 10, MAX_SCORE = 0xFFFFFF };
enum { INTERCEPT_LEAD_CELLS = 2 };
enum { NEAREST_BOMB_STEPS = 2, FARTHEST_BOMB_STEPS = 8 };

// Where a frame's events are counted.
struct tally {
    struct game_events *events;
    size_t lane;
};

static void award(struct munchkin *game, struct tally tally, enum munchkin_event event,
                  int points) {
    tally.events->count[event][tally.lane]++;
    const int before = munchkin_score(game), after = at_most(before + points, MAX_SCORE);
    write_little_endian(game->score, sizeof game->score, (uint32_t)after);
    if (game->mode == MODE_ARCADE && after / EXTRA_LIFE_POINTS > before / EXTRA_LIFE_POINTS)
        game->lives += game->lives < UINT8_MAX;
}

static void end_round(struct munchkin *game, struct tally tally, enum munchkin_ending ending) {
    tally.events->count[ending == ENDING_DEATH ? DIED : CLEARED_LEVEL][tally.lane]++;
    game->ending = ending;
}

// --- Walking ---

static void move_player(struct munchkin *game, pacenv_action action) {
    struct walker *player = &game->player;
    game->standing = false;
    if (player->away_px)
        player->away_px--;
    else if (ways_of_action(action) & open_ways(game, &game->maze, player->cell))
        *player = walker_leaving(player->cell, action_direction[action]);
    else
        game->standing = true;
}

static void move_munchies(struct munchkin *game) {
    struct crowd *munchies = &game->munchies;
    const crowd_bytes speeds = ~crowd_is(munchies, ABSENT) & munchie_speed(game->munchies_eaten);
    FOR_EACH_LANE (i, crowd_walk(munchies, speeds)) {
        const unsigned ways = munchie_ways(game, munchies->cell[i]);
        if (!ways)
            continue;
        const int way = muncher_wander(ways, munchies->heading[i], (uint8_t)draw_random(game));
        crowd_place(munchies, i, walker_leaving(munchies->cell[i], way));
    }
}

static struct muncher_cell coordinates(int cell) {
    return (struct muncher_cell){.col = cell % COLS, .row = cell / COLS};
}

struct muncher_senses munchkin_senses(const struct munchkin *game, int index) {
    const struct walker walker = crowd_walker(&game->munchers, index);
    const enum muncher_kind kind = game->munchers.kind[index];
    const bool aimless = game->mode == MODE_CLASSIC || game->invincible_beats;
    return (struct muncher_senses){
        .candidates = open_ways(game, &game->maze, walker.cell),
        .heading = walker.heading,
        .player_heading = game->player.heading,
        .at = coordinates(walker.cell),
        .player = coordinates(game->player.cell),
        .home = coordinates(BOX_CELL),
        .mood = aimless                  ? MUNCHER_RANDOM
                : kind == MUNCHER_EATEN  ? MUNCHER_HOMING
                : kind == MUNCHER_EDIBLE ? MUNCHER_FLEEING
                                         : MUNCHER_HUNTING,
        .index = index,
        .lead_cells = INTERCEPT_LEAD_CELLS,
        .cunning = game->cunning,
    };
}

static void turn_muncher(struct munchkin *game, int i) {
    struct crowd *munchers = &game->munchers;
    const int cell = munchers->cell[i];
    const bool eaten = munchers->kind[i] == MUNCHER_EATEN;
    const struct muncher_senses senses = munchkin_senses(game, i);
    if (eaten && cell == BOX_CELL) {
        munchers->kind[i] = MUNCHER_RECHARGING;
        game->recharge_beats[i] = RECHARGE_BEATS;
    } else if (eaten && box_sides(cell)) {
        if (senses.candidates & box_sides(cell)) // Or else it waits for the opening to come round.
            crowd_place(munchers, i, walker_leaving(cell, __builtin_ctz(box_sides(cell))));
    } else if (senses.candidates) {
        const int way = muncher_decide(&senses, draw_random(game), game->memories[i]);
        crowd_place(munchers, i, walker_leaving(cell, way));
    }
}

static void move_munchers(struct munchkin *game) {
    struct crowd *munchers = &game->munchers;
    const crowd_bytes speeds =
        (crowd_is(munchers, MUNCHER_DANGEROUS) & dangerous_speed(game->level)) |
        (crowd_is(munchers, MUNCHER_EDIBLE) & EDIBLE_SPEED) |
        (crowd_is(munchers, MUNCHER_EATEN) & EATEN_SPEED);
    FOR_EACH_LANE (i, crowd_walk(munchers, speeds))
        turn_muncher(game, (int)i);
}

// --- Meeting ---

static void change_munchers(struct munchkin *game, enum muncher_kind from, enum muncher_kind to) {
    FOR_EACH_LANE (i, crowd_members(crowd_is(&game->munchers, from)))
        game->munchers.kind[i] = to;
}

static void eat_munchie(struct munchkin *game, size_t i, struct tally tally) {
    if (game->munchies.kind[i] == MUNCHIE_POWER) {
        award(game, tally, ATE_POWER_MUNCHIE, POWER_POINTS);
        game->power_beats = (uint8_t)power_beats(game->level);
        game->chain = 0;
        change_munchers(game, MUNCHER_DANGEROUS, MUNCHER_EDIBLE);
    } else {
        award(game, tally, ATE_MUNCHIE, MUNCHIE_POINTS);
    }
    game->munchies.kind[i] = MUNCHIE_GONE;
    if (++game->munchies_eaten == MUNCHIES)
        end_round(game, tally, ENDING_CLEARED);
}

static void meet_munchies(struct munchkin *game, struct tally tally) {
    const struct crowd *munchies = &game->munchies;
    const crowd_bytes met = crowd_touching(munchies, game->player) & ~crowd_is(munchies, ABSENT);
    FOR_EACH_LANE (i, crowd_members(met))
        eat_munchie(game, i, tally);
}

static void meet_munchers(struct munchkin *game, struct tally tally) {
    struct crowd *munchers = &game->munchers;
    const crowd_bytes met = crowd_touching(munchers, game->player) & ~crowd_is(munchers, ABSENT);
    FOR_EACH_LANE (i, crowd_members(met)) {
        if (game->ending)
            return;
        if (munchers->kind[i] == MUNCHER_DANGEROUS && !game->invincible_beats) {
            end_round(game, tally, ENDING_DEATH);
        } else if (munchers->kind[i] == MUNCHER_EDIBLE) {
            award(game, tally, ATE_MUNCHER, FIRST_MUNCHER_POINTS << game->chain);
            game->chain = (uint8_t)at_most(game->chain + 1, LONGEST_CHAIN);
            munchers->kind[i] = MUNCHER_EATEN;
        }
    }
}

// Keys and bombs lie at centres, so Munchkin meets them only on the way in.
static void pick_up(struct munchkin *game, struct tally tally) {
    const bool in_reach = game->player.away_px < REACH_PX;
    for (int key = 0; key < KEYS; key++)
        if (cell_of_key(&game->maze, key) == game->player.cell && in_reach) {
            munchkin_unlock(&game->maze, key);
            award(game, tally, TOOK_KEY, KEY_POINTS);
        }
    if (game->bomb_cell == game->player.cell && in_reach) {
        game->bomb_cell = NO_CELL;
        game->bomb_beats = (uint8_t)bomb_wait_beats(game);
        award(game, tally, ATE_BOMB, BOMB_POINTS);
    }
}

// --- Timers ---

// A bomb appears only where Munchkin can get to in good time.
static void drop_bomb(struct munchkin *game) {
    struct munchkin_routes routes;
    munchkin_find_routes(&game->maze, game->player.cell, &routes);
    uint8_t cells[CELLS];
    int count = 0;
    for (int cell = 0; cell < CELLS; cell++)
        if (cell != BOX_CELL && route_steps(&routes, cell) >= NEAREST_BOMB_STEPS &&
            route_steps(&routes, cell) <= FARTHEST_BOMB_STEPS)
            cells[count++] = (uint8_t)cell;
    game->bomb_cell = count ? cells[random_below(draw_random(game), count)] : NO_CELL;
    game->bomb_beats = FUSE_BEATS;
}

static bool runs_out(uint8_t *beats) {
    return *beats && --*beats == 0;
}

static void beat(struct munchkin *game, struct tally tally) {
    if (runs_out(&game->box_beats)) {
        game->box_opening = (game->box_opening + 1) % DIRECTION_COUNT;
        game->box_beats = BOX_TURN_BEATS;
    }
    if (runs_out(&game->power_beats))
        change_munchers(game, MUNCHER_EDIBLE, MUNCHER_DANGEROUS);
    runs_out(&game->invincible_beats);
    for (int i = 0; i < MAX_MUNCHERS; i++)
        if (runs_out(&game->recharge_beats[i]))
            game->munchers.kind[i] = MUNCHER_DANGEROUS;
    if (runs_out(&game->bomb_beats)) {
        if (game->bomb_cell == NO_CELL)
            drop_bomb(game);
        else
            end_round(game, tally, ENDING_DEATH);
    }
}

void munchkin_frame(struct munchkin *game, pacenv_action action, struct game_events *events,
                    size_t lane) {
    const struct tally tally = {events, lane};
    const unsigned pace = game->tick_pace + tick_speed(game->level);
    game->tick_pace = pace % FULL_SPEED;
    for (unsigned ticks = pace / FULL_SPEED; ticks > 0 && !game->ending; ticks--) {
        move_player(game, action);
        move_munchies(game);
        move_munchers(game);
        pick_up(game, tally);
        meet_munchies(game, tally);
        meet_munchers(game, tally);
    }
    game->clock = (game->clock + 1) % CLOCK_FRAMES;
    if (game->clock % FRAMES_PER_BEAT == 0 && !game->ending)
        beat(game, tally);
}
