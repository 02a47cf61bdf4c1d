// Long play with the invariants checked after every step.
//
// A trial draws a game, minds, mazes, options and a batch size from its seed. The fastest
// instruction set plays step by step, both as a batch and statelessly. Each of the others follows
// by rollout, and must arrive at the same rewards, snapshots and views. A third set would take
// longer than all the rest, so it joins every fourth trial.
#pragma once

#include <stdint.h>

// How much was played, and how much of it was hard to reach. `frames` counts each frame once,
// however many instruction sets played it, and leaves out those of a step that starts a new game.
// clang-format off
#define SOAK_COUNTS(COUNT)                                                                         \
    COUNT(trials) COUNT(steps) COUNT(frames) COUNT(frames_on_every_set) COUNT(munchkin_frames)     \
    COUNT(other_maze_frames) COUNT(other_mind_frames) COUNT(fright_frames) COUNT(eyes_frames)      \
    COUNT(elroy_frames) COUNT(frames_past_level_20) COUNT(levels_cleared) COUNT(episodes)          \
    COUNT(houseless_frames) COUNT(absent_ghost_frames) COUNT(configured_frames)
// clang-format on

#define SOAK_MEMBER(name) uint64_t name;

struct soak_counts {
    SOAK_COUNTS(SOAK_MEMBER)
};

// Plays about `steps` steps in each slot, and adds to `counts`. Returns the first fault, or NULL.
const char *soak_trial(uint64_t seed, int steps, struct soak_counts *counts);
