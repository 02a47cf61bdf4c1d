#include "munchkin/rules/rounds.h"

#include <string.h>

#include "munchkin/maze/generator.h"
#include "munchkin/maze/routes.h"
#include "munchkin/rules/levels.h"

static void place_player(struct munchkin *game) {
    game->player = walker_at_centre(START_CELL, DOWN);
    game->standing = true;
    await_bomb(game);
    game->ending = ENDING_NONE;
}

// The three of a corner start a few pixels apart, or those that go the same way would look like
// one.
void munchkin_place_munchie(struct munchkin *game, int index) {
    enum { HEAD_START_PX = 5 };
    const int corner = munchkin_corners[index % CORNERS], rank = index / CORNERS;
    const unsigned ways = munchie_ways(&game->maze, corner);
    struct walker walker = walker_at_centre(corner, corner % COLS ? LEFT : RIGHT);
    if (ways && rank) {
        walker = walker_leaving(corner, muncher_pick(ways, (uint8_t)draw_random(game)));
        walker.away_px = (uint8_t)(CELL_PX - rank * HEAD_START_PX);
    }
    crowd_place(&game->munchies, index, walker);
    game->munchies.pace[index] = 0;
    game->munchies.kind[index] = munchie_kind_of(game, index);
}

void munchkin_remove_muncher(struct munchkin *game, int index) {
    crowd_place(&game->munchers, index, (struct walker){0});
    game->munchers.kind[index] = ABSENT;
    game->munchers.pace[index] = game->recharge_beats[index] = 0;
    memset(game->memories[index], 0, MUNCHER_MEMORY_BYTES);
}

void munchkin_place_muncher(struct munchkin *game, int index) {
    crowd_place(&game->munchers, index, walker_at_centre(BOX_CELL, DOWN));
    game->munchers.kind[index] = MUNCHER_RECHARGING;
    game->recharge_beats[index] = (uint8_t)(RELEASE_BEATS * (index + 1));
}

void munchkin_begin_level(const struct munchkin_world *world, struct munchkin *game) {
    if (game->maze_source == SOURCE_RANDOM)
        munchkin_generate_maze(&game->maze, draw_random(game));
    else if (game->maze_source == SOURCE_SEQUENCE)
        game->maze = world->mazes.sequence[(game->level - 1) % MUNCHKIN_PRESETS];
    else if (game->maze.keys_taken)
        munchkin_lock(&game->maze);
    update_cunning(game);
    game->box_opening = DOWN;
    game->box_beats = BOX_TURN_BEATS;
    game->clock = game->tick_pace = game->power_beats = game->chain = game->invincible_beats = 0;
    game->munchies_eaten = 0;
    place_player(game);
    for (int i = 0; i < MUNCHIES; i++)
        munchkin_place_munchie(game, i);
    for (int i = 0; i < MAX_MUNCHERS; i++)
        munchkin_remove_muncher(game, i);
    for (int i = 0; i < muncher_count(game); i++)
        munchkin_place_muncher(game, i);
}

// A cell that is well away from the box and holds nothing. The draw is from a stream of its own, so
// the rest of the game has the same luck as without `random_start`.
static int random_start_cell(const struct munchkin *game, uint32_t random) {
    enum { SAFE_STEPS = 3 };
    cell_set cells = munchkin_cells_at(&game->maze, BOX_CELL, SAFE_STEPS, UNREACHABLE - 1);
    for (int corner = 0; corner < CORNERS; corner++)
        cells &= ~only_cell(munchkin_corners[corner]);
    for (int key = 0; key < KEYS; key++)
        cells &= ~only_cell(game->maze.keys[key]);
    return cells ? pick_cell(cells, random_next(&(uint32_t){~random})) : START_CELL;
}

void munchkin_start(const struct munchkin_world *world, struct munchkin *game,
                    const struct game_setup *setup, uint32_t random) {
    *game = (struct munchkin){.mode = world->mode,
                              .invisible = world->invisible,
                              .level = setup->level,
                              .lives = setup->lives};
    write_little_endian(game->random, sizeof game->random, random);
    set_cunning(game, setup->minds.cunning);
    take_maze(game, &world->mazes.entries[setup->maze]);
    munchkin_begin_level(world, game);
    if (world->base.random_start)
        game->player = walker_at_centre(random_start_cell(game, random), DOWN);
}

bool munchkin_next_round(const struct munchkin_world *world, struct munchkin *game) {
    if (game->ending == ENDING_CLEARED) {
        if (game->level == FINAL_LEVEL)
            return false;
        game->level++;
        munchkin_begin_level(world, game);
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
