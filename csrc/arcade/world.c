#include "arcade/world.h"

#include <stdlib.h>
#include <string.h>

#include "arcade/minds/deciding.h"
#include "arcade/observe/feature_names.h"
#include "arcade/observe/inspection.h"
#include "arcade/observe/tables.h"
#include "batch/pages.h"
#include "common/error.h"
#include "common/system.h"

enum { SEARCH_NANOSECONDS_PER_FRAME = 20 };

static uint64_t digest_number(const uint8_t digest[MAZE_DIGEST_BYTES]) {
    uint64_t number;
    memcpy(&number, digest, sizeof number);
    return number;
}

// `by_digest` is a hash table with linear probing, which is at most half full.
enum { NO_MAZE = UINT16_MAX };
_Static_assert((int)PACENV_MAX_MAZES <= (int)NO_MAZE, "no maze has that index");

static size_t digest_places(const struct arcade_world *world) {
    return 2 * (size_t)world->base.maze_count;
}

// The entry that holds a digest's maze, or else the empty one where it belongs.
static uint16_t *find_digest(const struct arcade_world *world, uint64_t digest) {
    const size_t places = digest_places(world);
    size_t place = (digest * UINT64_C(0x9E3779B97F4A7C15) >> 32) * places >> 32;
    while (world->by_digest[place] != NO_MAZE &&
           world->mazes[world->by_digest[place]].digest != digest)
        place = place + 1 < places ? place + 1 : 0;
    return &world->by_digest[place];
}

int arcade_find_maze(const struct arcade_world *world, const uint8_t digest[MAZE_DIGEST_BYTES]) {
    const int index = *find_digest(world, digest_number(digest));
    return index == NO_MAZE ? -1 : index;
}

// The first place in the list of the maze at `index`.
static int first_listing(const struct arcade_world *world, int index) {
    return *find_digest(world, world->mazes[index].digest);
}

// Builds and indexes the mazes, and adds up the size of their routes. It stops as soon as the
// mazes so far would not fit in memory.
static pacenv_status build_mazes(struct arcade_world *world, struct maze *tables,
                                 const pacenv_config *config, size_t *all_routes_bytes,
                                 pacenv_error *error) {
    enum { MAZES_PER_CHECK = 512 };
    const bool drawn = config->obs_type > PACENV_VIEW_STATE;
    const size_t each_bytes = sizeof(struct maze) + (drawn ? sizeof(struct scenery) : 0);
    const int count = world->base.maze_count;
    for (size_t place = 0; place < digest_places(world); place++)
        world->by_digest[place] = NO_MAZE;
    for (int i = 0; i < count; i++) {
        struct maze *maze = maze_create(config->mazes[i].bytes, config->mazes[i].length, error);
        if (!maze)
            return blame_maze(error, (size_t)i, (size_t)count);
        tables[i] = *maze;
        maze_destroy(maze);
        world->mazes[i] = (struct arcade_maze){digest_number(tables[i].digest), &tables[i]};
        uint16_t *entry = find_digest(world, world->mazes[i].digest);
        if (*entry == NO_MAZE) {
            *entry = (uint16_t)i;
            *all_routes_bytes += routes_bytes(&tables[i]);
        }
        const int left = count - 1 - i;
        if (left % MAZES_PER_CHECK == 0 &&
            check_memory((double)(*all_routes_bytes + count * each_bytes),
                         left ? "only some of the mazes" : "the mazes", error))
            return error->status;
    }
    return PACENV_OK;
}

static pacenv_status build_routes(struct observed_world *world, size_t bytes, pacenv_error *error) {
    uint8_t *next = world->routes_allocation = allocate_pages(bytes);
    void *scratch = next ? malloc(ROUTES_SCRATCH_BYTES) : NULL;
    if (!scratch)
        return fail_memory(error);
    for (int i = 0; i < world->rules.base.maze_count; i++) {
        const int first = first_listing(&world->rules, i);
        world->routes[i] = first == i ? (const struct routes *)next : world->routes[first];
        if (first == i)
            next += routes_build((struct routes *)next, world->rules.mazes[i].maze, scratch);
    }
    free(scratch);
    return PACENV_OK;
}

static void destroy(struct world *base) {
    struct observed_world *world = (struct observed_world *)base;
    free_pages(world->maze_tables);
    free(world->rules.mazes);
    free(world->rules.by_digest);
    free((void *)world->routes);
    free_pages(world->routes_allocation);
    free(world->sceneries);
    free(world);
}

static void adopt_minds(struct arcade_world *world, const struct minds *minds) {
    world->base.minds = *minds;
    for (int ghost_index = BLINKY; ghost_index < GHOST_COUNT; ghost_index++) {
        if (minds->of_ghost[ghost_index] == PACENV_MIND_PLAYER)
            world->player_ghosts[world->base.players++] = ghost_index;
        if (is_search(minds->of_ghost[ghost_index]))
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
    .views = {[PACENV_VIEW_FEATURES] = {.axes = {ARCADE_FEATURES},
                                        .nanoseconds = 12,
                                        .fields = arcade_feature_fields},
              [PACENV_VIEW_STATE] = {.axes = {sizeof(struct record)},
                                     .nanoseconds = 10,
                                     .fields = arcade_record_fields},
              [PACENV_VIEW_GRID] = {.axes = {GRID_PLANES, MAZE_ROWS, MAZE_COLS},
                                    .nanoseconds = 200},
              [PACENV_VIEW_RGB] = {.axes = {SCREEN_HEIGHT_PX, SCREEN_WIDTH_PX, 3},
                                   .nanoseconds = 13000},
              [PACENV_VIEW_GRAYSCALE] = {.axes = {GRAYSCALE_SIZE_PX, GRAYSCALE_SIZE_PX},
                                         .nanoseconds = 300},
              [PACENV_VIEW_MASKS] = {.axes = {1, PACENV_ACTION_COUNT}, .nanoseconds = 3},
              [PACENV_VIEW_INSPECTION] = {.axes = {sizeof(struct inspection)},
                                          .nanoseconds = 60,
                                          .fields = arcade_inspection_fields},
              [PACENV_VIEW_OVERLAY] = {.axes = {sizeof(struct overlay)},
                                       .nanoseconds = 1000,
                                       .fields = arcade_overlay_fields}},
};

struct world *arcade_world_open(const struct game_ops *ops, const pacenv_config *config,
                                const struct minds *minds, pacenv_error *error) {
    const size_t count = config->maze_count;
    struct observed_world *world = malloc(sizeof *world);
    if (!world) {
        fail_memory(error);
        return NULL;
    }
    *world = (struct observed_world){
        .rules = {.base = description,
                  .mazes = calloc(count, sizeof *world->rules.mazes),
                  .by_digest = calloc(2 * count, sizeof *world->rules.by_digest)},
        .maze_tables = allocate_pages(count * sizeof(struct maze)),
        .routes = (const struct routes **)calloc(count, sizeof(struct routes *)),
        .sceneries = calloc(count, sizeof *world->sceneries),
    };
    struct world *base = &world->rules.base;
    base->ops = ops;
    base->maze_count = (int)count;
    adopt_minds(&world->rules, minds);

    size_t all_routes_bytes = 0;
    if (!world->rules.mazes || !world->rules.by_digest || !world->maze_tables || !world->routes ||
        !world->sceneries)
        fail_memory(error);
    else if (build_mazes(&world->rules, world->maze_tables, config, &all_routes_bytes, error) ==
                 PACENV_OK &&
             build_routes(world, all_routes_bytes, error) == PACENV_OK)
        return base;
    destroy(base);
    return NULL;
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
    {"GhostMode", "HUNTING", GHOST_MODE_HUNTING},
    {"GhostMode", "BLUE", GHOST_MODE_BLUE},
    {"GhostMode", "EYES", GHOST_MODE_EYES},
    {"GhostMode", "ABSENT", GHOST_MODE_ABSENT},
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
