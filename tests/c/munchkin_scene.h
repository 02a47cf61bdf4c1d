// Sets scenes for the tests of Munchkin's rules.
#pragma once

#include <string.h>

#include "check.h"
#include "munchkin/rules/levels.h"

struct scene {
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
static inline struct scene started(enum munchkin_mode mode, struct munchkin_maze maze, int level) {
    struct scene scene = {0};
    const struct munchkin_options options = {.mode = mode, .maze = maze};
    munchkin_start(&scene.game, &options, level, mode == MODE_ARCADE ? 3 : 1, 1);
    return scene;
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
        munchkin_frame(&scene->game, action, &scene->events, 0);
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
