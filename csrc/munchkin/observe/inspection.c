#include "munchkin/observe/inspection.h"

#include "munchkin/minds/senses.h"
#include "munchkin/observe/screen.h"

#define DESCRIBE(name, extent, shape)                                                              \
    {#name, shape "i4", offsetof(struct munchkin_inspection, name)},
#define DESCRIBE_ONE(name) DESCRIBE(name, , "")

const pacenv_field munchkin_inspection_fields[] = {
    MUNCHKIN_INSPECTION_FIELDS(DESCRIBE_ONE, DESCRIBE){0}};

static void place(int32_t xy[2], bool present, struct screen_point point) {
    xy[0] = present ? point.x : NOWHERE;
    xy[1] = present ? point.y : NOWHERE;
}

static void inspect_muncher(const struct munchkin *game, int i, struct munchkin_inspection *out) {
    const struct walker walker = crowd_walker(&game->munchers, i);
    const uint8_t kind = game->munchers.kind[i];
    const struct muncher_senses senses = munchkin_senses(
        i, muncher_mood_of(kind, game->mode, game->invincible_beats), walker, game->player);
    const bool steers = kind >= MUNCHER_DANGEROUS && senses.mood != MUNCHER_RANDOM &&
                        !muncher_in_spell(game->memories[i]);
    const struct muncher_cell target = muncher_target(&senses, game->memories[i]);
    out->muncher_kind[i] = kind;
    out->muncher_heading[i] = walker.heading;
    out->muncher_recharge_beats[i] = game->recharge_beats[i];
    out->muncher_mood[i] = steers ? (int)senses.mood : MUNCHER_RANDOM;
    out->muncher_intercepts[i] =
        out->muncher_mood[i] == MUNCHER_HUNTING && muncher_intercepts(i, game->memories[i]);
    place(out->muncher_xy[i], kind != ABSENT, walker_on_screen(walker));
    place(out->muncher_target_xy[i], steers, centre_on_screen(target.col, target.row));
}

void munchkin_inspect(const struct munchkin_world *world, const struct munchkin *game,
                      struct munchkin_inspection *out) {
    *out = (struct munchkin_inspection){
        .maze = listed_index(world, game),
        .level = game->level,
        .lives = game->lives,
        .score = munchkin_score(game),
        .mode = game->mode,
        .end = game->ending,
        .munchies_left = MUNCHIES - game->munchies_eaten,
        .cunning = game->cunning,
        .walls_hidden = walls_hidden(game),
        .box_opening = game->box_opening,
        .box_beats = game->box_beats,
        .power_beats = game->power_beats,
        .invincible_beats = game->invincible_beats,
        .fuse_beats = fuse_beats(game),
        .player_heading = game->player.heading,
    };
    place(out->player_xy, true, walker_on_screen(game->player));
    place(out->bomb_xy, game->bomb_cell != NO_CELL, cell_on_screen(game->bomb_cell));
    for (int key = 0; key < KEYS; key++) {
        const int cell = cell_of_key(&game->maze, key);
        place(out->key_xy[key], cell != NO_CELL, cell_on_screen(cell));
    }
    for (int i = 0; i < MUNCHIES; i++) {
        const struct walker walker = crowd_walker(&game->munchies, i);
        out->munchie_kind[i] = game->munchies.kind[i];
        out->munchie_heading[i] = walker.heading;
        place(out->munchie_xy[i], game->munchies.kind[i] != MUNCHIE_GONE, walker_on_screen(walker));
    }
    for (int i = 0; i < MAX_MUNCHERS; i++)
        inspect_muncher(game, i, out);
}
