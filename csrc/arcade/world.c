#include "arcade/world.h"

#include <stdlib.h>
#include <string.h>

#include "arcade/minds/deciding.h"
#include "arcade/observe/inspection.h"
#include "arcade/observe/pictures.h"
#include "common/error.h"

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
    world->base.minds = *minds;
    for (int name = BLINKY; name < GHOST_COUNT; name++) {
        if (minds->of_ghost[name] == PACENV_MIND_PLAYER)
            world->player_ghosts[world->base.players++] = name;
        if (is_search(minds->of_ghost[name]))
            world->base.frame_nanoseconds += SEARCH_NANOSECONDS_PER_FRAME;
    }
    world->base.views[PACENV_VIEW_MASKS].axes[0] = world->base.players;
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
    .enemy_names = {"blinky", "pinky", "inky", "clyde"},
    .dots_shape = {MAZE_ROWS, MAZE_COLS},
    .views = {[PACENV_VIEW_FEATURES] = {{ARCADE_FEATURES}, 12},
              [PACENV_VIEW_STATE] = {{sizeof(struct record)}, 10, arcade_record_fields},
              [PACENV_VIEW_GRID] = {{GRID_PLANES, MAZE_ROWS, MAZE_COLS}, 200},
              [PACENV_VIEW_RGB] = {{SCREEN_HEIGHT_PX, SCREEN_WIDTH_PX, 3}, 13000},
              [PACENV_VIEW_GRAYSCALE] = {{GRAYSCALE_SIZE_PX, GRAYSCALE_SIZE_PX}, 500},
              [PACENV_VIEW_MASKS] = {{1, PACENV_ACTION_COUNT}, 3},
              [PACENV_VIEW_INSPECTION] = {{sizeof(struct inspection)},
                                          60,
                                          arcade_inspection_fields},
              [PACENV_VIEW_OVERLAY] = {{sizeof(struct intentions)}, 1000, arcade_intention_fields}},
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

struct world *arcade_world_open(const struct game_ops *ops, const pacenv_config *config,
                                const struct minds *minds, pacenv_error *error) {
    const size_t count = config->maze_count;
    struct maze **mazes = calloc(count, sizeof(struct maze *));
    struct world *world = NULL;
    fail_memory(error);
    size_t made = 0;
    while (
        mazes && made < count &&
        (mazes[made] = maze_create(config->mazes[made].bytes, config->mazes[made].length, error)))
        made++;
    if (made == count) {
        world = arcade_world_create(ops, mazes, (int)count, minds);
    } else {
        blame_maze(error, made, count);
        while (made > 0)
            maze_destroy(mazes[--made]);
    }
    free(mazes);
    return world;
}

const pacenv_constant arcade_constants[] = {
    {"Phase", "ROAMING", ROAMING},
    {"Phase", "HOME", HOME},
    {"Phase", "ALIGNING", ALIGNING},
    {"Phase", "EXITING", EXITING},
    {"Phase", "MARKED_EATEN", MARKED_EATEN},
    {"Phase", "EYES", EYES},
    {"Phase", "ENTERING", ENTERING},
    {"Phase", "SIDLING", SIDLING},
    {"Phase", "ABSENT", ABSENT_GHOST},
    {"Aim", "NONE", AIM_NONE},
    {"Aim", "CORNER", AIM_CORNER},
    {"Aim", "CHASE", AIM_CHASE},
    {"Aim", "DOOR", AIM_DOOR},
    {"End", "NONE", END_NONE},
    {"End", "DEATH", END_DEATH},
    {"End", "CLEARED", END_CLEARED},
    {"TileKind", "EXITS", KIND_EXITS},
    {"TileKind", "TUNNEL", KIND_TUNNEL},
    {"TileKind", "NO_UP", KIND_NO_UP},
    {"TileKind", "EDGE", KIND_EDGE},
    {"TileKind", "DOT", KIND_DOT},
    {0},
};
