#include "munchkin/rules/frame.h"

#include "munchkin/maze/routes.h"
#include "munchkin/minds/senses.h"
#include "munchkin/rules/levels.h"

enum { MUNCHIE_POINTS = 1, POWER_POINTS = 3, FIRST_MUNCHER_POINTS = 5 };
enum { KEY_POINTS = 5, BOMB_POINTS = 10 };
enum { NEAREST_BOMB_STEPS = 2, FARTHEST_BOMB_STEPS = 8 };

// Where a frame's events are counted.
struct tally {
    struct game_events *events;
    size_t lane;
    bool extra_lives;
};

static void award(struct munchkin *game, struct tally tally, enum munchkin_event event,
                  int points) {
    tally.events->count[event][tally.lane]++;
    const int before = munchkin_score(game), after = at_most(before + points, MUNCHKIN_MAX_SCORE);
    write_little_endian(game->score, sizeof game->score, (uint32_t)after);
    if (tally.extra_lives && after / EXTRA_LIFE_POINTS > before / EXTRA_LIFE_POINTS)
        game->lives += game->lives < UINT8_MAX;
}

static void kill_player(struct munchkin *game, struct tally tally, int killer) {
    const int cell = nearest_centre(game->player).cell;
    tally.events->count[DIED][tally.lane]++;
    tally.events->killer[tally.lane] = (int8_t)killer;
    tally.events->death_col[tally.lane] = (int8_t)(cell % COLS);
    tally.events->death_row[tally.lane] = (int8_t)(cell / COLS);
    game->ending = ENDING_DEATH;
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
    if (++game->munchies_eaten == MUNCHIES) {
        tally.events->count[CLEARED_LEVEL][tally.lane]++;
        game->ending = ENDING_CLEARED;
    }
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
            kill_player(game, tally, (int)i);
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
    const cell_set cells =
        munchkin_cells_at(&game->maze, game->player.cell, NEAREST_BOMB_STEPS, FARTHEST_BOMB_STEPS) &
        ~only_cell(BOX_CELL);
    game->bomb_cell = (uint8_t)(cells ? pick_cell(cells, draw_random(game)) : NO_CELL);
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
            kill_player(game, tally, -1);
    }
}

void munchkin_frame(const struct munchkin_world *world, struct munchkin *game, pacenv_action action,
                    struct game_events *events, size_t lane) {
    const struct tally tally = {events, lane,
                                game->mode == MODE_ARCADE && !world->base.no_extra_life};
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
