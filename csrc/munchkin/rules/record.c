#include "munchkin/rules/record.h"

#include "munchkin/maze/routes.h"

#define DESCRIBE(name, member, format) {name, format, offsetof(struct munchkin, member)},
#define DESCRIBE_PLAYER(name, max) DESCRIBE("player_" #name, player.name, "u1")
#define DESCRIBE_MUNCHIES(name, max) DESCRIBE("munchie_" #name, munchies.name, "(12,)u1")
#define DESCRIBE_MUNCHERS(name, max) DESCRIBE("muncher_" #name, munchers.name, "(7,)u1")
#define DESCRIBE_ONE(name, max) DESCRIBE(#name, name, "u1")
#define DESCRIBE_MANY(name, count, max) DESCRIBE(#name, name, "(" #count ",)u1")

// clang-format off
const pacenv_field munchkin_record_fields[] = {
    WALKER_FIELDS(DESCRIBE_PLAYER)
    MUNCHKIN_FIELDS(DESCRIBE_ONE, DESCRIBE_MANY)
    WALKER_FIELDS(DESCRIBE_MUNCHIES) DESCRIBE_MUNCHIES(pace, ) DESCRIBE_MUNCHIES(kind, )
    WALKER_FIELDS(DESCRIBE_MUNCHERS) DESCRIBE_MUNCHERS(pace, ) DESCRIBE_MUNCHERS(kind, )
    DESCRIBE("muncher_recharge_beats", recharge_beats, "(7,)u1")
    DESCRIBE("muncher_memory", memories, "(7,4)u1")
    DESCRIBE("ways", maze.ways, "(7,9)u1")
    DESCRIBE("doors", maze.doors, "(7,9)u1")
    DESCRIBE("keys", maze.keys, "(2,)u1")
    DESCRIBE("keys_taken", maze.keys_taken, "u1")
    {0},
};
// clang-format on
_Static_assert(MUNCHIES == 12 && MAX_MUNCHERS == 7 && MUNCHER_MEMORY_BYTES == 4, "as above");
_Static_assert(sizeof(struct munchkin) <= MAX_RECORD_BYTES, "snapshots have room for it");
_Static_assert(alignof(struct munchkin) == 1, "records are unaligned");

#define MAX_ONE(name, max) .name = max,
#define MAX_MANY(name, count, max) .name = {[0 ...(count) - 1] = max},
#define MAX_MUNCHIES_ONLY(name, max)                                                               \
    .name = {max, max, max, max, max, max, max, max, max, max, max, max},
#define MAX_MUNCHERS_ONLY(name, max) .name = {max, max, max, max, max, max, max},
#define MAX_CROWD(MAX, last_kind)                                                                  \
    { WALKER_FIELDS(MAX) MAX(pace, FULL_SPEED - 1) MAX(kind, last_kind) }

// The largest value of each byte. A crowd's spare places must be zero.
// clang-format off
static const struct munchkin maxima = {
    .player = {WALKER_FIELDS(MAX_ONE)},
    MUNCHKIN_FIELDS(MAX_ONE, MAX_MANY)
    .munchies = MAX_CROWD(MAX_MUNCHIES_ONLY, MUNCHIE_POWER),
    .munchers = MAX_CROWD(MAX_MUNCHERS_ONLY, MUNCHER_EATEN),
    MAX_MANY(recharge_beats, MAX_MUNCHERS, 255)
    .memories = {[0 ... MAX_MUNCHERS - 1] = {255, 255, 255, 255}},
    .maze = {
        MAX_MANY(ways, CELLS, ALL_WAYS)
        MAX_MANY(doors, CELLS, 255)
        MAX_MANY(keys, KEYS, NO_CELL)
        MAX_ONE(keys_taken, (1 << KEYS) - 1)
    },
};
// clang-format on

// The rules and the observations are safe with any record that passes this, however absurd.
static const char *field_fault(const struct munchkin *game) {
    const uint8_t *bytes = (const uint8_t *)game;
    uint8_t too_large = 0;
    for (size_t i = 0; i < sizeof *game; i++)
        too_large |= bytes[i] > ((const uint8_t *)&maxima)[i];
    if (too_large || game->level == 0 || game->box_beats == 0)
        return "a field is out of range";
    if (game->lives == 0 && game->ending != ENDING_DEATH)
        return "the game goes on without a life";
    int gone = 0;
    for (int i = 0; i < MUNCHIES; i++)
        gone += game->munchies.kind[i] == MUNCHIE_GONE;
    if (gone != game->munchies_eaten || (gone == MUNCHIES) != (game->ending == ENDING_CLEARED))
        return "its Munchies do not add up";
    return NULL;
}

static bool is_in_wall(const struct munchkin *game, struct walker walker) {
    const bool in_corridor = (munchkin_neighbours[walker.behind][walker.heading] == walker.cell) &
                             game->maze.ways[walker.behind] >> walker.heading;
    return (walker.away_px > 0) & !in_corridor;
}

// What holds in every game that was played or edited.
static const char *position_fault(const struct munchkin *game) {
    const struct crowd *munchies = &game->munchies, *munchers = &game->munchers;
    if (!munchkin_walls_are_sound(&game->maze))
        return "the maze has a hole in its outer wall, or a wall or door with only one face";
    if (is_in_wall(game, game->player))
        return "Munchkin is in a wall";
    for (int i = 0; i < MUNCHIES; i++)
        if (is_in_wall(game, crowd_walker(munchies, i)) || munchies->cell[i] == BOX_CELL)
            return "a Munchie is in a wall or the box";
    for (int i = 0; i < MAX_MUNCHERS; i++) {
        if (is_in_wall(game, crowd_walker(munchers, i)))
            return "a Muncher is in a wall";
        if (munchers->kind[i] == MUNCHER_EDIBLE && !game->power_beats)
            return "a Muncher is edible without power";
        if ((munchers->kind[i] == MUNCHER_RECHARGING) != (game->recharge_beats[i] > 0))
            return "a Muncher's time to recharge does not fit its kind";
    }
    if (game->ending == ENDING_DEATH ? game->lives > 0 : game->ending && game->level < FINAL_LEVEL)
        return "the game has ended too soon";
    return NULL;
}

const char *munchkin_record_fault(const struct munchkin_world *world, const struct munchkin *game) {
    const char *fault = field_fault(game);
    // A replay of format 1 may start from any snapshot that release 0.1.0 accepted.
    if (fault || world->base.replay_format_1)
        return fault;
    if (game->mode != world->mode)
        return game->mode == MODE_ARCADE
                   ? "it was played with mode=\"arcade\", and this game has mode=\"classic\""
                   : "it was played with mode=\"classic\", and this game has mode=\"arcade\"";
    return position_fault(game);
}
