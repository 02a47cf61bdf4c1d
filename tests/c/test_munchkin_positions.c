// Munchkin games that come from outside: loaded records, edited positions, and random starts.

#include "munchkin_scene.h"

enum {
    GARDEN,
    VAULT = 4,
    KEEP = 6,
    RANDOM = MUNCHKIN_PRESETS,
    SEQUENCE,
    BLOCK_BYTES = 640 * MAX_LANES
};

// One game in a block of its own, handled only through the world's operations.
struct lone_game {
    const struct world *world;
    struct game_setup setup;
    struct game_events events;
    alignas(MAX_LANES) uint8_t block[BLOCK_BYTES];
};

static struct world *varied(enum munchkin_mode mode, bool invisible) {
    static struct world *worlds[2][2];
    if (!worlds[mode][invisible])
        worlds[mode][invisible] = make_varied_munchkin(all_sets()[0], mode, invisible);
    return worlds[mode][invisible];
}

static struct lone_game begin(const struct world *world, int maze, int level, uint32_t random) {
    struct lone_game game = {
        world, .setup = {.level = (uint8_t)level, .lives = 3, .minds = world->minds, .maze = maze}};
    CHECK(world->ops->game_bytes * MAX_LANES <= BLOCK_BYTES);
    world->ops->start(world, game.block, 1, &game.setup, &random);
    return game;
}

static struct munchkin record_of(struct lone_game *game) {
    struct munchkin record;
    game->world->ops->view(game->world, game->block, 1, PACENV_VIEW_STATE, (uint8_t *)&record, 0);
    return record;
}

static struct munchkin first_record(const struct world *world, int maze, int level) {
    struct lone_game game = begin(world, maze, level, 1);
    return record_of(&game);
}

// Gives the fault, or "".
static const char *load(struct lone_game *game, struct munchkin record) {
    const char *fault = NULL;
    const bool refused = game->world->ops->load(game->world, game->block, 1,
                                                (const uint8_t *)&record, 0, &game->setup, &fault);
    return refused ? fault : "";
}

// Gives the message of a refusal, or "".
static const char *edit(struct lone_game *game, struct game_edit changes) {
    static pacenv_error error;
    return game->world->ops->edit(game->world, game->block, 0, &changes, &error) ? error.message
                                                                                 : "";
}

#define CHECK_ACCEPTED(message) CHECK_CONTAINS("", message)
#define NUMBERS(...) ((const int64_t[]){__VA_ARGS__})

// Returns false when the game is over.
static bool play_frame(struct lone_game *game, pacenv_action action) {
    const struct game_ops *ops = game->world->ops;
    struct game_controls controls = {0};
    controls.stick[0][0] = action;
    return !ops->frame(game->world, game->block, 1, &controls, &game->events) ||
           !ops->next_round(game->world, game->block, 1, &game->events).game_over;
}

static struct munchkin after_clearing(struct lone_game *game, struct munchkin record) {
    for (int i = 0; i < MUNCHIES; i++)
        crowd_place(&record.munchies, i, record.player);
    CHECK_ACCEPTED(load(game, record));
    while (record_of(game).level == record.level)
        play_frame(game, PACENV_ACTION_NONE);
    return record_of(game);
}

// --- Loading ---

#define CHECK_REFUSED(damage, cause)                                                               \
    do {                                                                                           \
        struct munchkin record = good;                                                             \
        damage;                                                                                    \
        CHECK_CONTAINS(load(&game, record), cause);                                                \
    } while (0)

TEST(munchkin_load_names_what_no_play_can_reach) {
    struct lone_game game = begin(varied(MODE_ARCADE, false), GARDEN, 1, 1);
    const struct munchkin good = record_of(&game);
    const struct walker through_wall = walker_leaving(cell_at(0, 2), RIGHT);
    CHECK_ACCEPTED(load(&game, good));
    CHECK_REFUSED(record.munchers.cell[6] = CELLS, "out of range");
    CHECK_REFUSED(record.munchers.kind[MAX_MUNCHERS] = MUNCHER_DANGEROUS, "out of range");
    CHECK_REFUSED(record.lives = 0, "without a life");
    CHECK_REFUSED(record.munchies.kind[3] = MUNCHIE_GONE, "do not add up");
    CHECK_REFUSED(record.player = through_wall, "Munchkin is in a wall");
    CHECK_REFUSED(record.player.away_px = 5, "Munchkin is in a wall");
    CHECK_REFUSED(crowd_place(&record.munchies, 11, through_wall), "Munchie is in a wall");
    CHECK_REFUSED(record.munchies.cell[0] = BOX_CELL, "or the box");
    CHECK_REFUSED(crowd_place(&record.munchers, 2, through_wall), "Muncher is in a wall");
    CHECK_REFUSED(record.munchers.kind[0] = MUNCHER_EDIBLE, "edible without power");
    CHECK_REFUSED(record.recharge_beats[0] = 0, "time to recharge");
    CHECK_REFUSED(record.ending = ENDING_DEATH, "ended too soon");
    CHECK_REFUSED(record.mode = MODE_CLASSIC, "played with mode=\"classic\"");
    for (int cell = 0; cell < CELLS; cell++)
        for (int way = 0; way < DIRECTION_COUNT; way++)
            CHECK_REFUSED(record.maze.ways[cell] ^= 1 << way, "the maze has");
}

TEST(munchkin_loaded_game_takes_invisibility_and_cunning_from_its_new_home) {
    for (int invisible = 0; invisible < 2; invisible++) {
        struct lone_game game = begin(varied(MODE_ARCADE, invisible), GARDEN, 1, 1);
        game.setup.minds.cunning = 40;
        CHECK_ACCEPTED(load(&game, first_record(varied(MODE_ARCADE, !invisible), GARDEN, 3)));
        CHECK_EQ(record_of(&game).invisible, invisible);
        CHECK_EQ(after_clearing(&game, record_of(&game)).cunning, 40);
        game.setup.minds.cunning = CUNNING_BY_LEVEL;
        CHECK_ACCEPTED(load(&game, record_of(&game)));
        CHECK_EQ(record_of(&game).cunning, muncher_cunning(4));
    }
}

TEST(munchkin_foreign_maze_lasts_for_its_level) {
    const char *mazes[] = {munchkin_presets[KEEP].text, munchkin_presets[GARDEN].text};
    struct world *world = make_munchkin(all_sets()[0], MODE_CLASSIC, false, mazes, 2);
    const struct munchkin_maze keep = preset("keep");
    const int foreign[] = {VAULT, RANDOM, SEQUENCE};
    for (int i = 0; i < 3; i++) {
        struct lone_game game = begin(world, 1, 1, 1);
        const struct munchkin record = first_record(varied(MODE_CLASSIC, false), foreign[i], 1);
        CHECK_ACCEPTED(load(&game, record));
        CHECK_EQ(game.setup.maze, -1);
        CHECK(memcmp(record_of(&game).maze.ways, record.maze.ways, CELLS) == 0);
        CHECK(memcmp(after_clearing(&game, record).maze.ways, keep.ways, CELLS) == 0);
    }
    world->destroy(world);
}

TEST(munchkin_replay_of_format_1_keeps_the_options_of_its_record) {
    struct world *world =
        make_munchkin(all_sets()[0], MODE_CLASSIC, false, (const char *[]){"random"}, 1);
    world->replay_format_1 = true;
    struct lone_game game = begin(world, 0, 1, 1);
    struct munchkin record = first_record(varied(MODE_ARCADE, true), VAULT, 1);
    set_cunning(&record, 40);
    const struct munchkin next = after_clearing(&game, record);
    CHECK(next.mode == MODE_ARCADE && next.invisible && next.cunning == 40);
    CHECK(memcmp(&next.maze, &record.maze, sizeof next.maze) == 0);
    world->destroy(world);
}

TEST(munchkin_load_finds_the_first_listing_of_a_maze_even_with_open_doors) {
    enum { COUNT = 500, DISTINCT = 200 };
    static char texts[COUNT][MUNCHKIN_TEXT_BYTES];
    const char *mazes[COUNT];
    for (int i = 0; i < COUNT; i++) {
        struct munchkin_maze maze = preset("keep");
        if (i % DISTINCT != 77)
            munchkin_generate_maze(&maze, (uint32_t)(i % DISTINCT));
        munchkin_write_maze(&maze, texts[i]);
        mazes[i] = i % DISTINCT == 5 ? "random" : i % DISTINCT == 6 ? "sequence" : texts[i];
    }
    struct world *world = make_munchkin(all_sets()[0], MODE_CLASSIC, false, mazes, COUNT);
    for (int i = 0; i < COUNT; i++) {
        struct lone_game game = begin(world, i, 1, 1);
        struct munchkin record = record_of(&game);
        munchkin_unlock(&record.maze, 0);
        CHECK_ACCEPTED(load(&game, record));
        CHECK_EQ(game.setup.maze, i % DISTINCT);
    }
    world->destroy(world);
}

// --- Editing ---

static void check_plays_on(struct lone_game *game, uint64_t *random) {
    for (int step = 0; step < 3; step++) {
        const struct munchkin record = record_of(game);
        CHECK_ACCEPTED(load(game, record));
        const struct munchkin reloaded = record_of(game);
        CHECK(memcmp((const uint8_t *)&record, (const uint8_t *)&reloaded, sizeof record) == 0);
        const pacenv_action action = roll(random, PACENV_ACTION_COUNT);
        for (int frame = 0; frame < 20; frame++)
            if (!play_frame(game, action))
                return;
    }
}

TEST(munchkin_edit_to_any_cell_and_direction_is_legal_unless_that_is_shut_off) {
    uint64_t random = 0;
    int refusals = 0;
    for (int trial = 0; trial < (SEQUENCE + 1) * CELLS * DIRECTION_COUNT; trial++) {
        const int way = trial % DIRECTION_COUNT, cell = trial / DIRECTION_COUNT % CELLS;
        struct lone_game game =
            begin(varied(roll(&random, 2), false), trial / DIRECTION_COUNT / CELLS,
                  1 + (int)roll(&random, 20), 1 + roll(&random, 1000));
        for (uint32_t frames = roll(&random, 100); frames > 0; frames--)
            play_frame(&game, PACENV_ACTION_LEFT);
        bool dots[MUNCHIES];
        for (int i = 0; i < MUNCHIES; i++)
            dots[i] = i == trial % MUNCHIES || roll(&random, 2);
        const int64_t level = 1 + roll(&random, FINAL_LEVEL), ticks = roll(&random, 721);
        CHECK_ACCEPTED(edit(&game, (struct game_edit){.level = roll(&random, 2) ? &level : NULL,
                                                      .fright_ticks = trial % 3 ? &ticks : NULL,
                                                      .dots = trial % 5 ? dots : NULL}));
        const struct munchkin before = record_of(&game);
        struct munchkin_routes routes;
        munchkin_find_routes(&before.maze, START_CELL, &routes);

        const int64_t *place = NUMBERS(cell % COLS, cell / COLS, way);
        const int muncher = (int)roll(&random, (uint32_t)muncher_count(&before));
        struct game_edit changes = {.pacman = place};
        changes.enemies[muncher] = place;
        if (route_steps(&routes, cell) == UNREACHABLE) {
            CHECK_CONTAINS(edit(&game, changes), "shut off");
            refusals++;
            continue;
        }
        CHECK_ACCEPTED(edit(&game, changes));
        const struct munchkin after = record_of(&game);
        CHECK(after.player.cell == cell && after.player.heading == way);
        CHECK(after.munchers.cell[muncher] == cell && after.munchers.heading[muncher] == way);
        check_plays_on(&game, &random);
    }
    CHECK(refusals > 0);
}

TEST(munchkin_edit_of_the_level_works_out_munchers_power_cunning_and_bombs) {
    struct lone_game game = begin(varied(MODE_ARCADE, false), GARDEN, 1, 1);
    CHECK_ACCEPTED(edit(&game, (struct game_edit){.pacman = NUMBERS(1, 2, UP)}));
    CHECK_ACCEPTED(edit(&game, (struct game_edit){.level = NUMBERS(8)}));
    struct munchkin record = record_of(&game);
    CHECK_EQ(record.player.cell, cell_at(2, 1));
    CHECK_EQ(count_of(&record.munchers, MUNCHER_RECHARGING), 5);
    CHECK_EQ(count_of(&record.munchies, MUNCHIE_PLAIN), MUNCHIES);
    CHECK(record.cunning == 60 && record.bomb_beats > 0);
    CHECK_ACCEPTED(edit(&game, (struct game_edit){.level = NUMBERS(1)}));
    record = record_of(&game);
    CHECK_EQ(count_of(&record.munchers, MUNCHER_RECHARGING), 3);
    CHECK_EQ(count_of(&record.munchies, MUNCHIE_POWER), CORNERS);
    CHECK(record.cunning == 25 && record.bomb_beats == 0);
}

TEST(munchkin_edit_of_the_level_follows_the_sequence_and_keeps_what_was_eaten) {
    struct lone_game game = begin(varied(MODE_ARCADE, false), SEQUENCE, 1, 1);
    CHECK_ACCEPTED(edit(&game, (struct game_edit){.dots = (bool[MUNCHIES]){[3] = true}}));
    CHECK_ACCEPTED(edit(&game, (struct game_edit){.level = NUMBERS(1 + VAULT)}));
    CHECK(memcmp(record_of(&game).maze.ways, preset("vault").ways, CELLS) == 0);
    CHECK_EQ(record_of(&game).munchies_eaten, MUNCHIES - 1);
    CHECK_EQ(record_of(&game).munchies.kind[3], MUNCHIE_POWER);
}

TEST(munchkin_edit_sets_the_numbers_and_rounds_the_power_up_to_a_beat) {
    struct lone_game game = begin(varied(MODE_CLASSIC, false), GARDEN, 1, 1);
    CHECK_ACCEPTED(edit(&game, (struct game_edit){.enemies[1] = NUMBERS(0, 0, DOWN),
                                                  .lives = NUMBERS(7),
                                                  .score = NUMBERS(100),
                                                  .fright_ticks = NUMBERS(121)}));
    const struct munchkin record = record_of(&game);
    CHECK(record.lives == 7 && munchkin_score(&record) == 100 && record.power_beats == 11);
    CHECK_EQ(record.munchers.kind[0], MUNCHER_RECHARGING);
    CHECK_EQ(record.munchers.kind[1], MUNCHER_EDIBLE);
    CHECK_ACCEPTED(edit(&game, (struct game_edit){.fright_ticks = NUMBERS(0)}));
    CHECK_EQ(record_of(&game).munchers.kind[1], MUNCHER_DANGEROUS);
}

TEST(munchkin_edit_names_the_argument_that_it_refuses) {
    const struct {
        struct game_edit changes;
        const char *message;
    } cases[] = {
        {{.pacman = NUMBERS(COLS, 0, 0)}, "pacman: the column must be from 0 to 8, not 9"},
        {{.pacman = NUMBERS(0, INT64_MIN, 0)}, "pacman: the row"},
        {{.enemies[2] = NUMBERS(4, 3, 4)}, "muncher_2: the direction"},
        {{.enemies[0] = NUMBERS(0, 0, 0)}, "muncher_0: cell (0, 0) is shut off"},
        {{.enemies[3] = NUMBERS(4, 3, 0)}, "there is no muncher_3"},
        {{.score = NUMBERS(-1)}, "score"},
        {{.score = NUMBERS(1 << 24)}, "score"},
        {{.fright_ticks = NUMBERS(721)}, "fright_ticks must be from 0 to 720"},
        {{.dots = (bool[MUNCHIES]){0}}, "dots"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct lone_game game = begin(varied(MODE_CLASSIC, false), VAULT, 1, 1);
        CHECK_CONTAINS(edit(&game, cases[i].changes), cases[i].message);
    }
}

// --- Starting ---

TEST(munchkin_random_start_is_safe_and_changes_nothing_else) {
    struct world *world = make_varied_munchkin(all_sets()[0], MODE_ARCADE, false);
    world->random_start = true;
    for (int maze = 0; maze <= SEQUENCE; maze++) {
        cell_set starts = 0;
        for (uint32_t seed = 1; seed < 200; seed++) {
            struct lone_game game = begin(world, maze, 2, seed);
            struct lone_game usual = begin(varied(MODE_ARCADE, false), maze, 2, seed);
            struct munchkin record = record_of(&game), expected = record_of(&usual);
            struct munchkin_routes routes;
            munchkin_find_routes(&record.maze, BOX_CELL, &routes);
            const int steps = route_steps(&routes, record.player.cell);
            CHECK(steps >= 3 && steps < UNREACHABLE);
            starts |= only_cell(record.player.cell);
            expected.player = record.player;
            CHECK(memcmp((uint8_t *)&record, (uint8_t *)&expected, sizeof record) == 0);
            for (int frame = 0; frame < 2; frame++)
                play_frame(&game, PACENV_ACTION_NONE);
            record = record_of(&game);
            CHECK_EQ(munchkin_score(&record), 0);
        }
        CHECK(__builtin_popcountll(starts) > 20);
    }
    world->destroy(world);
}
