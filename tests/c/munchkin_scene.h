// Sets scenes for the tests of Munchkin's rules.
#pragma once

#include <string.h>

#include "../support/munchkin_worlds.h"
#include "../support/worlds.h"
#include "check.h"
#include "munchkin/maze/generator.h"
#include "munchkin/maze/routes.h"
#include "munchkin/maze/text.h"
#include "munchkin/observe/feature_list.h"
#include "munchkin/rules/levels.h"
#include "munchkin/rules/rounds.h"

struct scene {
    struct munchkin_world world;
    struct munchkin game;
    struct game_events events;
};

static inline int cell_at(int row, int col) {
    return row * COLS + col;
}

static inline int route_direction(const struct munchkin_routes *routes, int cell) {
    return routes->to[cell] % DIRECTION_COUNT;
}

static inline struct munchkin_maze preset(const char *name) {
    struct munchkin_maze maze;
    for (int i = 0; i < MUNCHKIN_PRESETS; i++)
        if (strcmp(munchkin_presets[i].name, name) == 0) {
            munchkin_load_preset(&maze, i);
            return maze;
        }
    FAIL("no preset is called %s", name);
}

// A game as it starts, with three lives in arcade mode and one in classic.
static inline struct scene started_with(enum munchkin_mode mode, struct listed_maze entry,
                                        int level, uint32_t random) {
    static const struct world *model;
    if (!model)
        model = make_munchkin(all_sets()[0], MODE_CLASSIC, false, (const char *[]){"sequence"}, 1);
    struct scene scene = {.world = *munchkin_world(model)};
    scene.world.mode = mode;
    struct munchkin_world with_entry = scene.world;
    with_entry.mazes.entries = &entry;
    const struct game_setup setup = {
        .level = (uint8_t)level, .lives = mode == MODE_ARCADE ? 3 : 1, .minds = model->minds};
    munchkin_start(&with_entry, &scene.game, &setup, random);
    return scene;
}

static inline struct scene started(enum munchkin_mode mode, struct munchkin_maze maze, int level) {
    return started_with(mode, (struct listed_maze){SOURCE_FIXED, maze}, level, 1);
}

static inline bool next_round(struct scene *scene) {
    return munchkin_next_round(&scene->world, &scene->game);
}

// A bare maze without Munchers or bombs. Its Munchies are all walled into the first cell.
static inline struct scene quiet(enum munchkin_mode mode, int level) {
    struct scene scene = started(mode, munchkin_bare_maze, level);
    munchkin_build_wall(&scene.game.maze, 0, RIGHT);
    munchkin_build_wall(&scene.game.maze, 0, DOWN);
    for (int i = 0; i < MUNCHIES; i++)
        crowd_place(&scene.game.munchies, i, walker_at_centre(0, RIGHT));
    scene.game.munchers = (struct crowd){0};
    memset(scene.game.recharge_beats, 0, sizeof scene.game.recharge_beats);
    scene.game.bomb_beats = 0;
    return scene;
}

static inline void put_muncher(struct scene *scene, int i, enum muncher_kind kind,
                               struct walker walker) {
    crowd_place(&scene->game.munchers, i, walker);
    scene->game.munchers.kind[i] = kind;
}

// Loads the scene's game, unchecked and with the options that it has, into lane 0 of a block.
static inline void *load_scene(struct scene *scene) {
    static void *block;
    const struct world *world = &scene->world.base;
    if (!block)
        block = make_block(all_sets()[0], world);
    scene->world.invisible = scene->game.invisible;
    struct game_setup setup = {
        .minds.cunning =
            (int8_t)(scene->game.cunning_fixed ? scene->game.cunning : CUNNING_BY_LEVEL)};
    world->ops->load(world, block, 1, (const uint8_t *)&scene->game, 0, &setup, NULL);
    return block;
}

static inline void look(struct scene *scene, pacenv_view view, void *out) {
    scene->world.base.ops->view(&scene->world.base, load_scene(scene), 1, view, out, 0);
}

static inline struct munchkin_features features_of(struct scene *scene) {
    struct munchkin_features features;
    look(scene, PACENV_VIEW_FEATURES, &features);
    return features;
}

// Holds an action for some frames, or until the round ends.
static inline void play(struct scene *scene, pacenv_action action, int frames) {
    const struct world *world = &scene->world.base;
    const struct game_controls controls = {.stick[0][0] = action};
    void *block = load_scene(scene);
    for (bool ended = scene->game.ending; frames > 0 && !ended; frames--)
        ended = world->ops->frame(world, block, 1, &controls, &scene->events);
    world->ops->view(world, block, 1, PACENV_VIEW_STATE, (uint8_t *)&scene->game, 0);
}

static inline void wait_beats(struct scene *scene, int beats) {
    play(scene, PACENV_ACTION_NONE, beats * FRAMES_PER_BEAT);
}

// Two frames hold at least one tick at every level.
static inline void feed_munchie(struct scene *scene, int i) {
    crowd_place(&scene->game.munchies, i, scene->game.player);
    play(scene, PACENV_ACTION_NONE, 2);
}

static inline void meet_muncher(struct scene *scene, int i, enum muncher_kind kind) {
    put_muncher(scene, i, kind, scene->game.player);
    play(scene, PACENV_ACTION_NONE, 2);
}

static inline void walk_one_cell(struct scene *scene, pacenv_action action) {
    play(scene, action, 2);
    while (scene->game.player.away_px && !scene->game.ending)
        play(scene, PACENV_ACTION_NONE, 1);
}

static inline int count_of(const struct crowd *crowd, uint8_t kind) {
    int count = 0;
    for (int i = 0; i < CROWD_SIZE; i++)
        count += crowd->kind[i] == kind;
    return count;
}

static inline int happened(const struct scene *scene, enum munchkin_event event) {
    return scene->events.count[event][0];
}
