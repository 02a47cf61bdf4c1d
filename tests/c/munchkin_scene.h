// Sets scenes for the tests of Munchkin's rules.
#pragma once

#include <string.h>

#include "check.h"
#include "munchkin/maze/generator.h"
#include "munchkin/maze/text.h"
#include "munchkin/rules/frame.h"
#include "munchkin/rules/levels.h"
#include "munchkin/rules/rounds.h"

struct scene {
    struct munchkin_world world; // Its list of mazes is empty.
    struct munchkin game;
    struct game_events events;
};

static inline int cell_at(int row, int col) {
    return row * COLS + col;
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
    struct scene scene = {.world.mode = mode};
    for (int i = 0; i < MUNCHKIN_PRESETS && entry.source == SOURCE_SEQUENCE; i++)
        munchkin_load_preset(&scene.world.mazes.sequence[i], i);
    const struct game_setup setup = {.level = (uint8_t)level,
                                     .lives = mode == MODE_ARCADE ? 3 : 1,
                                     .minds.cunning = CUNNING_BY_LEVEL};
    scene.world.mazes.entries = &entry;
    munchkin_start(&scene.world, &scene.game, &setup, random);
    scene.world.mazes.entries = NULL;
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

// Holds an action for some frames, or until the round ends.
static inline void play(struct scene *scene, pacenv_action action, int frames) {
    for (; frames > 0 && !scene->game.ending; frames--)
        munchkin_frame(&scene->world, &scene->game, action, &scene->events, 0);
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
    return __builtin_popcountll(crowd_members(crowd_is(crowd, kind)));
}

static inline int happened(const struct scene *scene, enum munchkin_event event) {
    return scene->events.count[event][0];
}
