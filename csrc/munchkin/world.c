#include "munchkin/world.h"

#include <stdlib.h>

#include "common/error.h"
#include "munchkin/observe/feature_list.h"
#include "munchkin/observe/inspection.h"
#include "munchkin/observe/pictures.h"
#include "munchkin/rules/record.h"

#define FEATURE(name, member) {name, "f4", offsetof(struct munchkin_features, member)},
#define BY_DIRECTION(name, member)                                                                 \
    FEATURE(name "_right", member[RIGHT])                                                          \
    FEATURE(name "_down", member[DOWN])                                                            \
    FEATURE(name "_left", member[LEFT]) FEATURE(name "_up", member[UP])
#define NAME_OBJECT(constant, name) BY_DIRECTION(name, nearness[constant])
#define NAME_FOUR(name) BY_DIRECTION(#name, name)
#define NAME_ONE(name, whole) FEATURE(#name, name)

static const pacenv_field feature_fields[] = {MUNCHKIN_OBJECTS(NAME_OBJECT)
                                                  MUNCHKIN_FRACTIONS(NAME_FOUR, NAME_ONE){0}};

static void destroy(struct world *world) {
    munchkin_free_list(&((struct munchkin_world *)world)->mazes);
    free(world);
}

static const struct world description = {
    .destroy = destroy,
    .tag = {'M', 'N', 'C', 'H'},
    .record_version = 1,
    .players = 1,
    .frame_nanoseconds = 8,
    .event_names = {[ATE_MUNCHIE] = "munchie",
                    [ATE_POWER_MUNCHIE] = "power_munchie",
                    [ATE_MUNCHER] = "muncher",
                    [ATE_BOMB] = "bomb",
                    [TOOK_KEY] = "key",
                    [DIED] = "death",
                    [CLEARED_LEVEL] = "level_cleared"},
    .enemy_names = {"muncher_0", "muncher_1", "muncher_2", "muncher_3", "muncher_4", "muncher_5",
                    "muncher_6"},
    .dots_shape = {MUNCHIES},
    .views = {[PACENV_VIEW_FEATURES] = {{sizeof(struct munchkin_features) / sizeof(float)},
                                        40,
                                        feature_fields},
              [PACENV_VIEW_STATE] = {{sizeof(struct munchkin)}, 30, munchkin_record_fields},
              [PACENV_VIEW_GRID] = {{MUNCHKIN_PLANES, LATTICE_ROWS, LATTICE_COLS}, 400, NULL},
              [PACENV_VIEW_RGB] = {{MUNCHKIN_HEIGHT_PX, MUNCHKIN_WIDTH_PX, 3}, 15000, NULL},
              [PACENV_VIEW_GRAYSCALE] = {{MUNCHKIN_GRAY_PX, MUNCHKIN_GRAY_PX}, 1500, NULL},
              [PACENV_VIEW_MASKS] = {{1, PACENV_ACTION_COUNT}, 5, NULL},
              [PACENV_VIEW_INSPECTION] = {{sizeof(struct munchkin_inspection)},
                                          150,
                                          munchkin_inspection_fields}},
};

struct world *munchkin_world_open(const struct game_ops *ops, const pacenv_config *config,
                                  const struct minds *minds, pacenv_error *error) {
    struct munchkin_world *world = malloc(sizeof *world);
    if (!world) {
        fail_memory(error);
        return NULL;
    }
    *world =
        (struct munchkin_world){.base = description,
                                .mode = config->munchkin_arcade_mode ? MODE_ARCADE : MODE_CLASSIC,
                                .invisible = config->invisible};
    world->base.ops = ops;
    world->base.maze_count = (int)config->maze_count;
    world->base.minds = *minds;
    if (munchkin_read_list(&world->mazes, config->mazes, config->maze_count, error))
        return &world->base;
    destroy(&world->base);
    return NULL;
}

const pacenv_constant munchkin_constants[] = {
    {"Munchie", "GONE", MUNCHIE_GONE},
    {"Munchie", "PLAIN", MUNCHIE_PLAIN},
    {"Munchie", "POWER", MUNCHIE_POWER},
    {"Muncher", "ABSENT", ABSENT},
    {"Muncher", "RECHARGING", MUNCHER_RECHARGING},
    {"Muncher", "DANGEROUS", MUNCHER_DANGEROUS},
    {"Muncher", "EDIBLE", MUNCHER_EDIBLE},
    {"Muncher", "EATEN", MUNCHER_EATEN},
    {"Mood", "HUNTING", MUNCHER_HUNTING},
    {"Mood", "FLEEING", MUNCHER_FLEEING},
    {"Mood", "HOMING", MUNCHER_HOMING},
    {"Mood", "RANDOM", MUNCHER_RANDOM},
    {"Mode", "CLASSIC", MODE_CLASSIC},
    {"Mode", "ARCADE", MODE_ARCADE},
    {"End", "NONE", ENDING_NONE},
    {"End", "DEATH", ENDING_DEATH},
    {"End", "CLEARED", ENDING_CLEARED},
    {0},
};
