// What the tests of the arcade game's mazes share.
#pragma once

#include <string.h>

#include "arcade/maze/maze.h"
#include "check.h"

static inline struct maze *must_create_maze(const char *text) {
    pacenv_error error;
    struct maze *maze = maze_create(text, strlen(text), &error);
    if (!maze)
        FAIL("%s", error.message);
    return maze;
}

static inline uint64_t maze_digest_of(const char *text) {
    struct maze *maze = must_create_maze(text);
    uint64_t digest = 0;
    for (int i = 0; i < MAZE_DIGEST_BYTES; i++)
        digest = digest << 8 | maze->digest[i];
    maze_destroy(maze);
    return digest;
}
