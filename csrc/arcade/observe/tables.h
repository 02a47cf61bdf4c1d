// The arcade world, together with what its observations keep for each maze.
#pragma once

#include "arcade/observe/pictures.h"
#include "arcade/observe/routes.h"
#include "arcade/rules/world.h"

// The rules see only the first part. The arrays are indexed like its mazes.
struct observed_world {
    struct arcade_world rules;
    const struct routes **routes;
    struct scenery *sceneries;

    // Each is one allocation, so that many mazes lie on few huge pages. On small pages, translating
    // their addresses would take much of a step.
    struct maze *maze_tables;
    void *routes_allocation;
};

static inline const struct observed_world *observed_world(const struct arcade_world *world) {
    return (const struct observed_world *)world;
}
