#include "arcade/world.h"

#include <stdlib.h>
#include <string.h>

#include "arcade/deciding.h"
#include "arcade/inspection.h"

enum { SEARCH_NANOSECONDS_PER_FRAME = 20 };

static uint64_t digest_number(const uint8_t digest[MAZE_DIGEST_BYTES]) {
    uint64_t number;
    memcpy(&number, digest, sizeof number);
    return number;
}

// How many of the first `count` entries of `by_digest` lie below `digest`.
static int rank(const struct arcade_world *world, int count, uint64_t digest) {
    int low = 0, high = count;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (world->mazes[world->by_digest[middle]].digest < digest)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int arcade_find_maze(const struct arcade_world *world, const uint8_t digest[MAZE_DIGEST_BYTES]) {
    const uint64_t wanted = digest_number(digest);
    const int index = world->by_digest[rank(world, world->base.maze_count - 1, wanted)];
    return world->mazes[index].digest == wanted ? index : -1;
}

static void destroy(struct world *base) {
    struct arcade_world *world = (struct arcade_world *)base;
    for (int i = 0; i < base->maze_count; i++) {
        scenery_destroy(world->mazes[i].scenery);
        maze_destroy(world->mazes[i].maze);
    }
    free(world->mazes);
    free(world->by_digest);
    free(world);
}

static bool adopt_maze(struct arcade_world *world, struct maze *maze) {
    struct scenery *scenery = scenery_create(maze);
    if (!scenery)
        return false;
    const int index = world->base.maze_count++;
    world->mazes[index] = (struct arcade_maze){digest_number(maze->digest), maze, scenery};
    const int place = rank(world, index, world->mazes[index].digest);
    memmove(&world->by_digest[place + 1], &world->by_digest[place],
            (size_t)(index - place) * sizeof *world->by_digest);
    world->by_digest[place] = (uint16_t)index;
    return true;
}

static void adopt_minds(struct arcade_world *world, const struct minds *minds) {
    world->minds = *minds;
    for (int name = BLINKY; name < GHOST_COUNT; name++) {
        if (minds->of_ghost[name] == MIND_PLAYER)
            world->player_ghosts[world->base.players++] = name;
        if (is_search(minds->of_ghost[name]))
            world->base.frame_nanoseconds += SEARCH_NANOSECONDS_PER_FRAME;
    }
    world->base.views[VIEW_MASKS].axes[0] = world->base.players;
}

static const struct world description = {
    .destroy = destroy,
    .tag = {'P', 'A', 'C', 'M'},
    .record_version = 1,
    .players = 1,
    .frame_nanoseconds = 3,
    .event_names = {[EVENT_DOT] = "dot",
                    [EVENT_ENERGIZER] = "energizer",
                    [EVENT_GHOST] = "ghost",
                    [EVENT_FRUIT] = "fruit",
                    [EVENT_DEATH] = "death",
                    [EVENT_LEVEL_CLEARED] = "level_cleared"},
    .views = {[VIEW_FEATURES] = {{ARCADE_FEATURES}, 12},
              [VIEW_STATE] = {{sizeof(struct record)}, 10},
              [VIEW_GRID] = {{GRID_PLANES, MAZE_ROWS, MAZE_COLS}, 200},
              [VIEW_RGB] = {{SCREEN_HEIGHT_PX, SCREEN_WIDTH_PX, 3}, 13000},
              [VIEW_GRAYSCALE] = {{GRAYSCALE_SIZE_PX, GRAYSCALE_SIZE_PX}, 500},
              [VIEW_MASKS] = {{1, ACTION_COUNT}, 3},
              [VIEW_INSPECTION] = {{sizeof(struct inspection)}, 60},
              [VIEW_OVERLAY] = {{sizeof(struct intentions)}, 1000}},
    .record_fields = arcade_record_fields,
    .inspection_fields = arcade_inspection_fields,
    .overlay_fields = arcade_intention_fields,
};

struct world *arcade_world_create(const struct game_ops *ops, struct maze *const *mazes, int count,
                                  const struct minds *minds) {
    int adopted = 0;
    struct arcade_world *world = malloc(sizeof *world);
    if (world) {
        *world = (struct arcade_world){
            .base = description,
            .mazes = calloc((size_t)count, sizeof *world->mazes),
            .by_digest = calloc((size_t)count, sizeof *world->by_digest),
        };
        world->base.ops = ops;
        adopt_minds(world, minds);
        while (world->mazes && world->by_digest && adopted < count &&
               adopt_maze(world, mazes[adopted]))
            adopted++;
        if (adopted == count)
            return &world->base;
        destroy(&world->base);
    }
    while (adopted < count)
        maze_destroy(mazes[adopted++]);
    return NULL;
}
