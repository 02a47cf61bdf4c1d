// The ways that Munchkin can see, and the routes from it to everything.
#pragma once

#include "munchkin/maze/waves.h"
#include "munchkin/rules/block.h"

// 1 or 0.
static inline bytes hidden_walls(const struct munchkin_block *game) {
    return game->invisible & ~game->standing;
}

static inline const struct munchkin_maze *maze_seen_in(const struct munchkin_block *game,
                                                       lane_set lane, bool hidden) {
    return hidden ? &munchkin_bare_maze : &game->mazes[lane];
}

// The stick counts only at a centre, so this speaks of the next one.
static inline bytes visible_ways(const struct munchkin_block *game, lane_set lanes) {
    const bytes hidden = hidden_walls(game);
    bytes ways = {0};
    FOR_EACH_LANE (lane, lanes)
        at(ways, lane) =
            (uint8_t)open_ways(maze_seen_in(game, lane, at(hidden, lane)),
                               at(game->player.cell, lane), at(game->box_opening, lane));
    return ways;
}

static inline const uint8_t *routes_in(const struct route_cache *cache, lane_set lane) {
    return cache->all[at(cache->hidden, lane)][lane].to;
}

static inline void look_up_walker(struct walker_routes *out, const struct crowd_planes *crowd,
                                  int i, const uint8_t *to, lane_set lane) {
    const uint8_t cell = at(crowd->cell[i], lane), behind = at(crowd->behind[i], lane);
    at(out[i].cell, lane) = cell;
    at(out[i].left, lane) = behind;
    at(out[i].ahead, lane) = to[cell];
    at(out[i].behind, lane) = to[behind];
}

static inline void look_up_everything(struct munchkin_block *game, lane_set lane) {
    struct route_cache *cache = &game->cache;
    const uint8_t *to = routes_in(cache, lane);
    for (int i = 0; i < MUNCHIES; i++)
        look_up_walker(cache->munchies, &game->munchies, i, to, lane);
    for (int i = 0; i < MAX_MUNCHERS; i++)
        look_up_walker(cache->munchers, &game->munchers, i, to, lane);
    for (int key = 0; key < KEYS; key++)
        at(cache->keys[key], lane) = to[at(game->key_cells[key], lane)];
    at(cache->bomb_cell, lane) = at(game->bomb_cell, lane);
    at(cache->bomb, lane) = to[at(game->bomb_cell, lane)];
    at(cache->box, lane) = to[BOX_CELL];
}

static inline void look_up_moved(const struct route_cache *cache, struct walker_routes *out,
                                 const struct crowd_planes *crowd, int count, lane_set lanes) {
    for (int i = 0; i < count; i++)
        FOR_EACH_LANE (lane, lanes & lanes_of(ne(out[i].cell, crowd->cell[i]) |
                                              ne(out[i].left, crowd->behind[i])))
            look_up_walker(out, crowd, i, routes_in(cache, lane), lane);
}

// In most steps Munchkin is still heading for the same cell, and so are nearly all the others.
static void update_routes(struct munchkin_block *game, lane_set lanes, int muncher_places) {
    struct route_cache *cache = &game->cache;
    const bytes hidden = hidden_walls(game);
    const mask moved =
        ne(game->player.cell, pick(nonzero(hidden), cache->from[true], cache->from[false]));
    const mask outdated = moved | ne(hidden, cache->hidden) | ne(game->bomb_cell, cache->bomb_cell);
    set(cache->hidden, mask_of(lanes), hidden);
    FOR_EACH_LANE (lane, lanes & lanes_of(moved)) {
        const uint8_t cell = at(game->player.cell, lane), is_hidden = at(hidden, lane);
        at(cache->from[is_hidden], lane) = cell;
        find_routes(maze_seen_in(game, lane, is_hidden), cell, &cache->all[is_hidden][lane]);
    }
    look_up_moved(cache, cache->munchies, &game->munchies, MUNCHIES, lanes & ~lanes_of(outdated));
    look_up_moved(cache, cache->munchers, &game->munchers, muncher_places,
                  lanes & ~lanes_of(outdated));
    FOR_EACH_LANE (lane, lanes & lanes_of(outdated))
        look_up_everything(game, lane);
}
