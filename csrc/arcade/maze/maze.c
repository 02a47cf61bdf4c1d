// The last stage of building a maze: from its layout to the tables.
#include "arcade/maze/maze.h"

#include <stdlib.h>
#include <string.h>

#include "arcade/maze/layout.h"
#include "common/error.h"

enum { ROUTE_ALIGNMENT = 64, STRAIGHT_ACROSS = 1 << LEFT | 1 << RIGHT };

static int neighbour(int tile, int direction) {
    return (int)tile_at(tile % FIELD_SIZE + direction_dx[direction],
                        tile / FIELD_SIZE + direction_dy[direction]);
}

static bool is_above_door(const struct maze *maze, int tile) {
    return maze->terrain[neighbour(tile, DOWN)] == TERRAIN_DOOR;
}

static void number_nodes(struct maze *maze, const struct maze_layout *layout, enum maze_food food) {
    for (int tile = 0; tile < FIELD_TILES; tile++) {
        if (maze->terrain[tile] == TERRAIN_OPEN && layout->food[tile] == food) {
            maze->node[tile] = maze->node_count;
            maze->node_tile[maze->node_count++] = tile;
        }
    }
}

static void build_nodes(struct maze *maze, const struct maze_layout *layout) {
    number_nodes(maze, layout, FOOD_ENERGIZER);
    maze->energizer_count = maze->node_count;
    number_nodes(maze, layout, FOOD_DOT);
    maze->dot_count = maze->node_count;
    number_nodes(maze, layout, FOOD_NONE);
    for (int tile = 0; tile < FIELD_TILES; tile++)
        if (maze->terrain[tile] != TERRAIN_OPEN)
            maze->node[tile] = maze->node[maze_spot_tile(maze->door)];
}

static void build_dot_sets(struct maze *maze) {
    for (int dot = 0; dot < maze->dot_count; dot++) {
        int tile = maze->node_tile[dot];
        bool right = tile % FIELD_SIZE >= FIELD_SIZE / 2, bottom = tile >= FIELD_TILES / 2;
        uint64_t bit = UINT64_C(1) << dot % 64;
        maze->all_dots[dot / 64] |= bit;
        maze->quarter_dots[dot / 64][2 * bottom + right] |= bit;
    }
}

static bool is_plain_corridor(const struct maze *maze, int tile) {
    return (maze->kind[tile] & KIND_EXITS) == STRAIGHT_ACROSS && !is_above_door(maze, tile);
}

static void mark_tunnel(struct maze *maze, int tile, int inward) {
    for (; is_plain_corridor(maze, tile) && is_plain_corridor(maze, neighbour(tile, inward));
         tile = neighbour(tile, inward))
        maze->kind[tile] |= KIND_TUNNEL;
}

static void build_kinds(struct maze *maze) {
    for (int node = 0; node < maze->node_count; node++) {
        int tile = maze->node_tile[node], col = SCREEN_COL(tile % FIELD_SIZE);
        for (int direction = 0; direction < DIRECTION_COUNT; direction++)
            if (maze->terrain[neighbour(tile, direction)] == TERRAIN_OPEN)
                maze->kind[tile] |= 1 << direction;
        if (col <= 0 || col >= MAZE_COLS - 1)
            maze->kind[tile] |= KIND_EDGE;
        if (node < maze->dot_count)
            maze->kind[tile] |= KIND_DOT;
    }
    for (int row = 0; row < FIELD_SIZE; row++) {
        mark_tunnel(maze, (int)tile_at(COL(0), row), RIGHT);
        mark_tunnel(maze, (int)tile_at(COL(MAZE_COLS - 1), row), LEFT);
    }
}

// Lowers a node's distances to those by way of a neighbour. Returns whether any fell.
static bool shorten(int16_t *restrict here, const int16_t *restrict there, int count) {
    int16_t fallen = 0;
    for (int to = 0; to < count; to++) {
        int16_t by_there = (int16_t)(there[to] + 1);
        int16_t least = (int16_t)(by_there < here[to] ? by_there : here[to]);
        fallen = (int16_t)(fallen | (least ^ here[to]));
        here[to] = least;
    }
    return fallen;
}

static bool sweep(const struct maze *maze, int16_t *table, bool backwards) {
    int count = maze->node_count;
    bool fallen = false;
    for (int i = 0; i < FIELD_TILES; i++) {
        int tile = backwards ? FIELD_TILES - 1 - i : i;
        for (int exits = maze->kind[tile] & KIND_EXITS; exits; exits &= exits - 1) {
            int next = neighbour(tile, __builtin_ctz(exits));
            if ((next > tile) == backwards)
                fallen |= shorten(table + maze->node[tile] * count,
                                  table + maze->node[next] * count, count);
        }
    }
    return fallen;
}

// The steps between every two nodes, as a square table that the caller frees. Sweeping whole rows
// to and fro vectorises, which makes it several times faster than a search from each node.
static int16_t *measure_distances(const struct maze *maze) {
    int count = maze->node_count;
    int16_t *table = malloc(sizeof *table * count * count);
    if (!table)
        return NULL;
    for (int from = 0; from < count; from++) {
        for (int to = 0; to < count; to++)
            table[from * count + to] = FIELD_TILES;
        table[from * count + from] = 0;
    }
    for (bool fallen = true; fallen;) {
        fallen = sweep(maze, table, false);
        fallen |= sweep(maze, table, true);
    }
    return table;
}

static void build_routes_from(struct maze *maze, const int16_t *distances, int from) {
    static const uint8_t worst_first[] = {RIGHT, DOWN, LEFT, UP};
    int count = maze->node_count, tile = maze->node_tile[from];
    uint8_t *routes = maze->routes + from * maze->route_stride;
    const int16_t *here = distances + from * count;
    memset(routes, ROUTE_NONE, maze->route_stride);
    routes[from] = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        int direction = worst_first[i];
        if (!(maze->kind[tile] & 1 << direction))
            continue;
        const int16_t *there = distances + maze->node[neighbour(tile, direction)] * count;
        for (int to = 0; to < count; to++) {
            uint8_t tiles = here[to] < ROUTE_MAX_TILES ? here[to] : ROUTE_MAX_TILES;
            routes[to] = there[to] < here[to] ? direction << ROUTE_SHIFT | tiles : routes[to];
        }
    }
}

static int tiles_to_door(const struct maze *maze, const int16_t *distances, int tile) {
    const int16_t *here = distances + maze->node[tile] * maze->node_count;
    int door = maze_spot_tile(maze->door);
    int left = here[maze->node[door]], right = here[maze->node[door + 1]];
    return left < right ? left : right;
}

static void build_homeward(struct maze *maze, const int16_t *distances) {
    for (int node = 0; node < maze->node_count; node++) {
        int tile = maze->node_tile[node];
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            int next = neighbour(tile, direction);
            if (maze->terrain[next] == TERRAIN_OPEN &&
                (is_above_door(maze, next) ||
                 tiles_to_door(maze, distances, next) < tiles_to_door(maze, distances, tile)))
                maze->homeward[0][tile] |= 1 << direction;
        }
    }
    for (int ghost = 1; ghost < MAZE_MAX_GHOSTS; ghost++)
        memcpy(maze->homeward[ghost], maze->homeward[0], FIELD_TILES);
}

static bool has_arcade_walls(const struct maze *maze) {
    struct maze_layout arcade;
    return maze_layout_read(&arcade, maze_arcade_text, strlen(maze_arcade_text), NULL) &&
           memcmp(arcade.terrain, maze->terrain, sizeof arcade.terrain) == 0;
}

static void apply_arcade_rules(struct maze *maze) {
    for (int col = COL(11); col <= COL(16); col++) {
        maze->kind[tile_at(col, ROW(14))] |= KIND_NO_UP;
        maze->kind[tile_at(col, ROW(26))] |= KIND_NO_UP;
    }
    memset(maze->homeward, KIND_EXITS, sizeof maze->homeward);
}

// 64-bit FNV-1a.
static uint64_t hash_bytes(uint64_t hash, const uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ bytes[i]) * UINT64_C(0x100000001B3);
    return hash;
}

static void build_digest(struct maze *maze, const struct maze_layout *layout) {
    uint8_t spots[] = {layout->start.x, layout->start.y, layout->fruit.x, layout->fruit.y};
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    hash = hash_bytes(hash, layout->terrain, sizeof layout->terrain);
    hash = hash_bytes(hash, layout->food, sizeof layout->food);
    hash = hash_bytes(hash, spots, sizeof spots);
    for (int i = 0; i < MAZE_DIGEST_BYTES; i++)
        maze->digest[i] = (uint8_t)(hash >> 8 * i);
}

// Returns false if memory ran out.
static bool build_ways(struct maze *maze) {
    size_t count = maze->node_count;
    maze->route_stride = (count + ROUTE_ALIGNMENT - 1) / ROUTE_ALIGNMENT * ROUTE_ALIGNMENT;
    maze->routes = aligned_alloc(ROUTE_ALIGNMENT, count * maze->route_stride);
    int16_t *distances = maze->routes ? measure_distances(maze) : NULL;
    if (!distances)
        return false;
    for (int from = 0; from < maze->node_count; from++)
        build_routes_from(maze, distances, from);
    build_homeward(maze, distances);
    free(distances);
    return true;
}

struct maze *maze_create(const char *text, size_t length, pacenv_error *error) {
    struct maze_layout layout;
    if (!maze_layout_read(&layout, text, length, error))
        return NULL;
    struct maze *maze = aligned_alloc(alignof(struct maze), sizeof *maze);
    if (!maze) {
        fail_memory(error);
        return NULL;
    }

    *maze = (struct maze){.door = layout.door, .start = layout.start, .fruit = layout.fruit};
    maze->format_1_start = layout.start;
    maze->has_house = true;
    maze->ghost_count = MAZE_MAX_GHOSTS;
    const uint8_t x = layout.door.x, inside = layout.door.y + 3 * TILE_PX;
    maze->ghosts[0] = (struct ghost_start){.spot = layout.door, .direction = LEFT};
    maze->ghosts[1] = (struct ghost_start){.spot = {x, inside}, .direction = DOWN};
    maze->ghosts[2] = (struct ghost_start){.spot = {x - 2 * TILE_PX, inside}, .direction = UP};
    maze->ghosts[3] = (struct ghost_start){.spot = {x + 2 * TILE_PX, inside}, .direction = UP};
    memcpy(maze->terrain, layout.terrain, sizeof maze->terrain);
    build_nodes(maze, &layout);
    maze->fruit_node = maze->node[maze_spot_tile(maze->fruit)];
    build_dot_sets(maze);
    build_kinds(maze);
    build_digest(maze, &layout);
    if (!build_ways(maze)) {
        maze_destroy(maze);
        fail_memory(error);
        return NULL;
    }
    if (has_arcade_walls(maze))
        apply_arcade_rules(maze);
    return maze;
}

bool maze_check(const char *text, size_t length, pacenv_error *error) {
    struct maze_layout layout;
    return maze_layout_read(&layout, text, length, error);
}

void maze_destroy(struct maze *maze) {
    if (maze)
        free(maze->routes);
    free(maze);
}
