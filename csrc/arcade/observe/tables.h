// The arcade world, together with what its observations keep for each maze.
#pragma once

#include "arcade/observe/pictures.h"
#include "arcade/observe/routes.h"
#include "arcade/rules/world.h"

// The rules see only the first part. The arrays are indexed like its mazes.
struct observed_world {
    struct arcade_world rules;
    const struct routes **routes;
    void *routes_allocation;
    struct scenery *sceneries;
};

static inline const struct observed_world *observed_world(const struct arcade_world *world) {
    return (const struct observed_world *)world;
}
