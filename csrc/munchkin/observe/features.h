// The feature vector: the game as seen from the next centre at which Munchkin can turn.
#pragma once

#include "munchkin/maze/routes.h"
#include "munchkin/rules/game.h"

// What Munchkin looks for in each direction. Walkers are told apart by whether they are coming.
enum sight {
    SIGHT_MUNCHIE_COMING,
    SIGHT_MUNCHIE_GOING,
    SIGHT_DANGER_COMING,
    SIGHT_DANGER_GOING,
    SIGHT_POWER,
    SIGHT_EDIBLE,
    SIGHT_KEY,
    SIGHT_BOMB,
    SIGHT_BOX,
    SIGHT_COUNT
};

// docs/munchkin.md explains each.
struct munchkin_features {
    float nearness[SIGHT_COUNT][DIRECTION_COUNT];
    float open[DIRECTION_COUNT], heading[DIRECTION_COUNT], box_opening[DIRECTION_COUNT];
    float away, col, row, walls_hidden;
    float box_time, power_time, invincible_time, fuse_time, recharged;
    float munchies_left, tempo, spare_life;
};

// The routes in the maze and in the bare one that is seen while the walls are hidden. Each stays
// good until Munchkin heads for another cell or takes a key. A new maze needs a zeroed cache.
struct route_cache {
    struct cached_routes {
        struct munchkin_routes routes;
        uint8_t filled, from, keys_taken;
    } by_walls_hidden[2];
};

void munchkin_features(const struct munchkin *game, struct route_cache *cache,
                       struct munchkin_features *out);
