// How games, levels and lives begin.

#include <string.h>

#include "munchkin/rules/levels.h"

static void place_player(struct munchkin *game) {
    game->player = walker_at_centre(START_CELL, DOWN);
    game->standing = true;
    game->bomb_cell = NO_CELL;
    game->bomb_beats = (uint8_t)bomb_wait_beats(game);
    game->ending = ENDING_NONE;
}

// The three of a corner start a few pixels apart, or those that go the same way would look like
// one.
static void place_munchies(struct munchkin *game) {
    enum { HEAD_START_PX = 5 };
    game->munchies = (struct crowd){0};
    game->munchies_eaten = 0;
    for (int i = 0; i < MUNCHIES; i++) {
        const int corner = munchkin_corners[i % CORNERS], rank = i / CORNERS;
        const unsigned ways = munchie_ways(game, corner);
        struct walker walker = walker_at_centre(corner, corner % COLS ? LEFT : RIGHT);
        if (ways && rank) {
            walker = walker_leaving(corner, muncher_pick(ways, (uint8_t)draw_random(game)));
            walker.away_px = (uint8_t)(CELL_PX - rank * HEAD_START_PX);
        }
        crowd_place(&game->munchies, i, walker);
        game->munchies.kind[i] = rank || is_boss_level(game) ? MUNCHIE_PLAIN : MUNCHIE_POWER;
    }
}

static void place_munchers(struct munchkin *game) {
    game->munchers = (struct crowd){0};
    memset(game->recharge_beats, 0, sizeof game->recharge_beats);
    memset(game->memories, 0, sizeof game->memories);
    for (int i = 0; i < muncher_count(game); i++) {
        crowd_place(&game->munchers, i, walker_at_centre(BOX_CELL, DOWN));
        game->munchers.kind[i] = MUNCHER_RECHARGING;
        game->recharge_beats[i] = (uint8_t)(RELEASE_BEATS * (i + 1));
    }
}

static void begin_level(struct munchkin *game) {
    if (game->maze_source == SOURCE_RANDOM)
        munchkin_generate_maze(&game->maze, draw_random(game));
    else if (game->maze_source == SOURCE_SEQUENCE)
        munchkin_load_preset(&game->maze, (game->level - 1) % MUNCHKIN_PRESETS);
    else
        munchkin_lock(&game->maze);
    if (game->mode == MODE_ARCADE && !game->cunning_fixed)
        game->cunning = (uint8_t)muncher_cunning(game->level);
    game->box_opening = DOWN;
    game->box_beats = BOX_TURN_BEATS;
    game->clock = game->tick_pace = game->power_beats = game->chain = game->invincible_beats = 0;
    place_player(game);
    place_munchies(game);
    place_munchers(game);
}

void munchkin_start(struct munchkin *game, const struct munchkin_options *options, int level,
                    int lives, uint32_t random) {
    *game = (struct munchkin){.mode = options->mode,
                              .invisible = options->invisible,
                              .maze_source = options->source,
                              .maze = options->maze,
                              .cunning_fixed = options->cunning_fixed,
                              .cunning = options->cunning,
                              .level = (uint8_t)level,
                              .lives = (uint8_t)lives};
    write_little_endian(game->random, sizeof game->random, random);
    begin_level(game);
}

bool munchkin_next_round(struct munchkin *game) {
    if (game->ending == ENDING_CLEARED) {
        if (game->level == FINAL_LEVEL)
            return false;
        game->level++;
        begin_level(game);
        return true;
    }
    game->lives -= game->lives > 0;
    if (game->lives == 0)
        return false;
    // All else stays as it is, so Munchkin may come back right beside a Muncher.
    place_player(game);
    game->invincible_beats = INVINCIBLE_BEATS;
    return true;
}
