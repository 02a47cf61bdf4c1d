// Reads a maze's text into a layout, and builds the tables from that.
#include "arcade/maze/maze.h"

#include <stdlib.h>
#include <string.h>

#include "arcade/maze/islands.h"
#include "arcade/maze/places.h"
#include "arcade/maze/terrain.h"
#include "common/error.h"

enum { STRAIGHT_ACROSS = 1 << LEFT | 1 << RIGHT };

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
    for (int dot = 0; dot < maze->dot_count; dot++)
        maze->all_dots[dot / 64] |= UINT64_C(1) << dot % 64;
    number_nodes(maze, layout, FOOD_NONE);
    for (int tile = 0; tile < FIELD_TILES; tile++)
        if (maze->terrain[tile] != TERRAIN_OPEN)
            maze->node[tile] = maze->node[maze_spot_tile(maze->door)];
}

// Whether only left and right lead on from a tile, for ghosts too.
static bool is_plain_corridor(const struct maze *maze, int tile) {
    return (maze->kind[tile] & KIND_EXITS) == STRAIGHT_ACROSS &&
           maze->terrain[maze_neighbour(tile, UP)] == TERRAIN_WALL &&
           maze->terrain[maze_neighbour(tile, DOWN)] == TERRAIN_WALL;
}

// Marks the tunnel from a tile at the screen's edge, and returns whether it has any.
static bool mark_tunnel(struct maze *maze, int tile, int inward) {
    int length = 0;
    for (; length < MAZE_COLS && is_plain_corridor(maze, tile) &&
           is_plain_corridor(maze, maze_neighbour(tile, inward));
         length++, tile = maze_neighbour(tile, inward))
        maze->kind[tile] |= KIND_TUNNEL;
    return length > 0;
}

static void build_kinds(struct maze *maze) {
    for (int node = 0; node < maze->node_count; node++) {
        const int tile = maze->node_tile[node];
        int kind = node < maze->dot_count ? KIND_DOT : 0;
        for (int direction = 0; direction < DIRECTION_COUNT; direction++)
            kind |= (maze->terrain[maze_neighbour(tile, direction)] == TERRAIN_OPEN) << direction;
        maze->kind[tile] = kind;
    }
    for (int row = 0; row < FIELD_SIZE; row++) {
        const bool left = mark_tunnel(maze, (int)tile_at(COL(0), row), RIGHT);
        const bool right = mark_tunnel(maze, (int)tile_at(COL(MAZE_COLS - 1), row), LEFT);
        // Nobody turns at the edge, so a tunnel that bends or branches there must have none.
        if (left && right)
            for (int col = COL(MAZE_COLS - 1); col <= FIELD_SIZE + COL(0); col++)
                maze->kind[tile_at(col, row)] |= KIND_EDGE;
    }
    for (int tile = 0; tile < FIELD_TILES; tile++) {
        const int next = maze_neighbour(tile, RIGHT);
        if ((maze->kind[tile] ^ maze->kind[next]) & KIND_TUNNEL) {
            maze->tunnel_ends[tile] |= 1 << RIGHT;
            maze->tunnel_ends[next] |= 1 << LEFT;
        }
    }
}

// The directions in which a tile's neighbour has fewer steps.
static uint8_t exits_nearer(const int32_t steps[FIELD_TILES], int tile) {
    int exits = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        const int32_t there = steps[maze_neighbour(tile, direction)];
        exits |= (there != SEARCH_UNREACHED && there < steps[tile]) << direction;
    }
    return exits;
}

static void build_pens(struct maze *maze) {
    int32_t steps[FIELD_TILES];
    maze_measure_steps(maze->terrain, maze->start, steps);
    for (int tile = 0; tile < FIELD_TILES; tile++) {
        if (maze->terrain[tile] == TERRAIN_WALL || maze->terrain[tile] == TERRAIN_OPEN)
            continue;
        if (steps[tile] == SEARCH_UNREACHED) {
            maze->node[tile] = maze->node_count;
            for (int direction = 0; direction < DIRECTION_COUNT; direction++)
                maze->kind[tile] |= (maze->terrain[maze_neighbour(tile, direction)] != TERRAIN_WALL)
                                    << direction;
            continue;
        }
        maze->kind[tile] = exits_nearer(steps, tile);
        int outside = tile;
        while (maze->terrain[outside] != TERRAIN_OPEN)
            outside = maze_neighbour(outside, __builtin_ctz(exits_nearer(steps, outside)));
        maze->node[tile] = maze->node[outside];
    }
    for (int ghost = 0; ghost < maze->ghost_count; ghost++)
        maze->ghosts[ghost].walled_off =
            steps[maze_spot_tile(maze->ghosts[ghost].spot)] == SEARCH_UNREACHED;
}

static void build_way_home(const struct maze *maze, struct spot home,
                           uint8_t homeward[FIELD_TILES]) {
    int32_t steps[FIELD_TILES];
    maze_measure_steps(maze->terrain, home, steps);
    for (int tile = 0; tile < FIELD_TILES; tile++)
        if (maze->terrain[tile] != TERRAIN_WALL)
            homeward[tile] = exits_nearer(steps, tile);
}

static void build_ways_to_house(struct maze *maze) {
    const int door = maze_spot_tile(maze->door);
    build_way_home(maze, maze->door, maze->homeward[0]);
    maze->homeward[0][door] = 1 << RIGHT;
    maze->homeward[0][door + 1] = 1 << LEFT;
    for (int ghost = 1; ghost < MAZE_MAX_GHOSTS; ghost++)
        memcpy(maze->homeward[ghost], maze->homeward[0], FIELD_TILES);
}

// A ghost sets off to the left, as Blinky does, or else by the next exit clockwise.
static void build_ways_to_marks(struct maze *maze) {
    for (int ghost = 0; ghost < maze->ghost_count; ghost++) {
        struct ghost_start *start = &maze->ghosts[ghost];
        const int tile = maze_spot_tile(start->spot), exits = maze->kind[tile] & KIND_EXITS;
        start->direction = LEFT;
        while (exits && !(exits >> start->direction & 1))
            start->direction = (start->direction + 1) % DIRECTION_COUNT;
        build_way_home(maze, start->spot, maze->homeward[ghost]);
        maze->homeward[ghost][tile] = 1 << start->direction;
    }
}

static bool has_arcade_walls(const struct maze *maze) {
    for (int row = 0; row < MAZE_ROWS; row++)
        for (int col = 0; col < MAZE_COLS; col++)
            if ((maze->terrain[tile_at(COL(col), ROW(MAZE_TOP_ROW + row))] == TERRAIN_WALL) !=
                (maze_arcade_text[row * (MAZE_COLS + 1) + col] == '#'))
                return false;
    return true;
}

static void apply_arcade_rules(struct maze *maze) {
    for (int col = COL(11); col <= COL(16); col++) {
        maze->kind[tile_at(col, ROW(14))] |= KIND_NO_UP;
        maze->kind[tile_at(col, ROW(26))] |= KIND_NO_UP;
    }
    maze->has_arcade_walls = true;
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
    for (int ghost = 0; !layout->has_house && ghost < layout->ghost_count; ghost++) {
        const struct spot spot = layout->ghosts[ghost].spot;
        hash = hash_bytes(hash, (uint8_t[]){spot.x, spot.y}, 2);
    }
    for (int i = 0; i < MAZE_DIGEST_BYTES; i++)
        maze->digest[i] = (uint8_t)(hash >> 8 * i);
}

static bool read_layout(struct maze_layout *layout, const char *bytes, size_t length,
                        pacenv_error *error) {
    struct maze_text text;
    if (!maze_text_read(&text, bytes, length, error))
        return false;
    *layout = (struct maze_layout){0};
    maze_place_marked_ghosts(layout, &text);
    return maze_find_terrain(layout, &text) && maze_place_rest(layout, &text);
}

struct maze *maze_create(const char *text, size_t length, pacenv_error *error) {
    struct maze_layout layout;
    if (!read_layout(&layout, text, length, error))
        return NULL;
    struct maze *maze = aligned_alloc(alignof(struct maze), sizeof *maze);
    if (!maze) {
        fail_memory(error);
        return NULL;
    }

    *maze = (struct maze){.door = layout.door,
                          .start = maze_playable_start(&layout),
                          .fruit = layout.fruit,
                          .format_1_start = layout.start,
                          .has_house = layout.has_house,
                          .ghost_count = layout.ghost_count};
    memcpy(maze->ghosts, layout.ghosts, sizeof maze->ghosts);
    memcpy(maze->terrain, layout.terrain, sizeof maze->terrain);
    maze_number_islands(maze->terrain, maze->islands);
    build_nodes(maze, &layout);
    maze->fruit_node = maze->node[maze_spot_tile(maze->fruit)];
    build_kinds(maze);
    build_digest(maze, &layout);
    if (!maze->has_house) {
        build_pens(maze);
        build_ways_to_marks(maze);
    } else if (has_arcade_walls(maze)) {
        apply_arcade_rules(maze);
    } else {
        build_ways_to_house(maze);
    }
    return maze;
}

bool maze_check(const char *text, size_t length, pacenv_error *error) {
    struct maze_layout layout;
    return read_layout(&layout, text, length, error);
}

void maze_destroy(struct maze *maze) {
    free(maze);
}
