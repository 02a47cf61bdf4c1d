#include "arcade/observe/routes.h"

#include "lanes/lane_set.h"

enum { FAR = FIELD_TILES, UNPAIRED = DIRECTION_COUNT };

// The classes of a shared row. With TIED, the farther tile has as short a way out of its other
// side.
enum { TIED = 1, SECOND_IS_NEARER = 2 };

static int exits_of(const struct maze *maze, int tile) {
    return maze->terrain[tile] == TERRAIN_OPEN ? maze->kind[tile] & KIND_EXITS : 0;
}

// Whether a tile has two exits. The start never counts, so that even a plain ring has a junction.
static bool is_corridor(const struct maze *maze, int tile) {
    const int exits = exits_of(maze, tile), others = exits & (exits - 1);
    return others && !(others & (others - 1)) && tile != maze_spot_tile(maze->start);
}

// The exit of a corridor's tile that is not `way`.
static int other_exit(const struct maze *maze, int tile, int way) {
    return __builtin_ctz(exits_of(maze, tile) & ~(1 << way));
}

// With a last column of NO_ROUTE, for the tiles that are walled off.
static size_t row_bytes(const struct maze *maze) {
    return ((size_t)maze->node_count / ROW_UNIT_BYTES + 1) * ROW_UNIT_BYTES;
}

// --- Distances ---

// The steps between every two nodes. Its loops run over whole rows, so that they vectorise.
struct distances {
    const struct maze *maze;
    size_t columns;
    int16_t *table;
};

// From one junction to the next, by tile.
struct link {
    int16_t from, way, to, length;
};

static int16_t *distances_from(const struct distances *distances, int tile) {
    return distances->table + distances->maze->node[tile] * distances->columns;
}

// Lowers a tile's distances to those by way of another, `length` away. Returns whether any fell.
static inline bool shorten(const struct distances *distances, int tile, int via, int16_t length) {
    int16_t *restrict here = distances_from(distances, tile);
    const int16_t *restrict there = distances_from(distances, via);
    int16_t fallen = 0;
    for (size_t to = 0, count = distances->columns / 16 * 16; to < count; to++) {
        const int16_t by_there = (int16_t)(there[to] + length);
        const int16_t least = (int16_t)(by_there < here[to] ? by_there : here[to]);
        fallen = (int16_t)(fallen | (least ^ here[to]));
        here[to] = least;
    }
    return fallen;
}

// Follows a corridor, and notes how far each of its tiles is from the junction.
static struct link follow_link(const struct distances *distances, int junction, int way) {
    const struct maze *maze = distances->maze;
    int16_t *here = distances_from(distances, junction);
    struct link link = {(int16_t)junction, (int16_t)way, (int16_t)junction, 0};
    for (;; way = other_exit(maze, link.to, way ^ 2)) {
        link.to = (int16_t)maze_neighbour(link.to, way);
        if (++link.length < here[maze->node[link.to]])
            here[maze->node[link.to]] = link.length;
        if (!is_corridor(maze, link.to))
            return link;
    }
}

static void spread_along_link(const struct distances *distances, struct link link) {
    for (int tile = link.from, way = link.way, steps = 1; steps < link.length; steps++) {
        const int next = maze_neighbour(tile, way);
        shorten(distances, next, tile, 1);
        tile = next;
        way = other_exit(distances->maze, tile, way ^ 2);
    }
}

// Settles the few junctions first, and then each corridor from its two ends.
static void measure_distances(const struct distances *distances) {
    const struct maze *maze = distances->maze;
    for (size_t i = 0; i < maze->node_count * distances->columns; i++)
        distances->table[i] = FAR;
    for (int node = 0; node < maze->node_count; node++)
        distances->table[node * distances->columns + node] = 0;

    struct link links[FIELD_TILES * DIRECTION_COUNT];
    int count = 0;
    for (int tile = 0; tile < FIELD_TILES; tile++)
        for (int exits = is_corridor(maze, tile) ? 0 : exits_of(maze, tile); exits;
             exits &= exits - 1)
            links[count++] = follow_link(distances, tile, __builtin_ctz(exits));

    // The links are in reading order, so each pass carries distances down the maze and up again.
    for (bool fallen = true; fallen;) {
        fallen = false;
        for (int i = 0; i < 2 * count; i++) {
            const struct link link = links[i < count ? i : 2 * count - 1 - i];
            if (i < count ? link.to < link.from : link.to > link.from)
                fallen |= shorten(distances, link.from, link.to, link.length);
        }
    }
    for (int i = 0; i < count; i++)
        spread_along_link(distances, links[i]);
}

// --- Rows ---

// Notes the direction from each tile to the one that shares its row, and counts the rows.
static size_t pair_tiles(const struct maze *maze, uint8_t partner[FIELD_TILES]) {
    size_t rows = (size_t)maze->node_count;
    for (int tile = 0; tile < FIELD_TILES; tile++)
        partner[tile] = UNPAIRED;
    for (int tile = 0; tile < FIELD_TILES; tile++) {
        for (int exits = is_corridor(maze, tile) ? exits_of(maze, tile) : 0; exits;
             exits &= exits - 1) {
            const int way = __builtin_ctz(exits), next = maze_neighbour(tile, way);
            if (partner[tile] == UNPAIRED && partner[next] == UNPAIRED && is_corridor(maze, next)) {
                partner[tile] = (uint8_t)way;
                partner[next] = (uint8_t)(way ^ 2);
                rows--;
            }
        }
    }
    return rows;
}

static inline int16_t shorter(int16_t a, int16_t b) {
    return (int16_t)(a < b ? a : b);
}

static void write_own_row(const struct distances *distances, int tile, uint8_t *restrict row) {
    const int16_t *here = distances_from(distances, tile);
    const size_t count = distances->columns / 16 * 16;
    for (size_t to = 0; to < count; to++)
        row[to] = (uint8_t)shorter(here[to], LONGEST_ROUTE);
    // The directions' numbers rise with their precedence.
    for (int exits = exits_of(distances->maze, tile); exits; exits &= exits - 1) {
        const int way = __builtin_ctz(exits);
        const int16_t *there = distances_from(distances, maze_neighbour(tile, way));
        const uint8_t bits = (uint8_t)(way << CLASS_SHIFT);
        for (size_t to = 0; to < count; to++)
            row[to] = there[to] < here[to] ? (row[to] & NO_ROUTE) | bits : row[to];
    }
}

static void write_shared_row(const struct distances *distances, int tile, int way,
                             uint8_t *restrict row) {
    const struct maze *maze = distances->maze;
    const int next = maze_neighbour(tile, way);
    const int16_t *first = distances_from(distances, tile);
    const int16_t *second = distances_from(distances, next);
    const int16_t *before =
        distances_from(distances, maze_neighbour(tile, other_exit(maze, tile, way)));
    const int16_t *after =
        distances_from(distances, maze_neighbour(next, other_exit(maze, next, way ^ 2)));
    for (size_t to = 0, count = distances->columns / 16 * 16; to < count; to++) {
        const int16_t tiles = shorter(shorter(first[to], second[to]), LONGEST_ROUTE);
        const bool tied = (before[to] < first[to]) & (after[to] < second[to]);
        row[to] = (uint8_t)(tiles | (tied ? TIED << CLASS_SHIFT : 0) |
                            (second[to] < first[to] ? SECOND_IS_NEARER << CLASS_SHIFT : 0));
    }
}

// `inward` leads to the tile's partner. `own_side` is 0 for the first of the two.
static struct origin shared_origin(const struct maze *maze, int tile, int inward, int own_side) {
    const int outward = other_exit(maze, tile, inward);
    struct origin origin = {0};
    for (int i = 0; i < ROUTE_CLASSES; i++) {
        const bool farther = (i & SECOND_IS_NEARER) != own_side;
        const bool goes_out = !farther || (i & TIED && outward > inward);
        origin.directions |= (goes_out ? outward : inward) << 2 * i;
        origin.farther |= farther << i;
    }
    return origin;
}

static void write_rows(struct routes *routes, const struct distances *distances) {
    const struct maze *maze = distances->maze;
    uint8_t partner[FIELD_TILES];
    pair_tiles(maze, partner);
    uint8_t *row = routes->rows;
    for (int tile = 0; tile < FIELD_TILES; tile++) {
        const int way = partner[tile];
        if (maze->terrain[tile] != TERRAIN_OPEN ||
            (way != UNPAIRED && maze_neighbour(tile, way) < tile))
            continue;
        const uint16_t offset = (uint16_t)((row - routes->rows) / ROW_UNIT_BYTES);
        if (way == UNPAIRED) {
            write_own_row(distances, tile, row);
            routes->origins[tile].directions = RIGHT | DOWN << 2 | LEFT << 4 | UP << 6;
        } else {
            const int next = maze_neighbour(tile, way);
            write_shared_row(distances, tile, way, row);
            routes->origins[tile] = shared_origin(maze, tile, way, 0);
            routes->origins[next] = shared_origin(maze, next, way ^ 2, SECOND_IS_NEARER);
            routes->origins[next].row = offset;
        }
        routes->origins[tile].row = offset;
        row[maze->node_count] = NO_ROUTE;
        row += distances->columns;
    }
}

size_t routes_bytes(const struct maze *maze) {
    uint8_t partner[FIELD_TILES];
    const size_t rows = pair_tiles(maze, partner) * row_bytes(maze);
    return sizeof(struct routes) + (rows / MAX_LANES + 2) * MAX_LANES;
}

size_t routes_build(struct routes *routes, const struct maze *maze, void *scratch) {
    const struct distances distances = {maze, row_bytes(maze), scratch};
    measure_distances(&distances);
    write_rows(routes, &distances);
    for (int dot = 0; dot < maze->dot_count; dot++) {
        const int tile = maze->node_tile[dot];
        const bool right = tile % FIELD_SIZE >= FIELD_SIZE / 2, bottom = tile >= FIELD_TILES / 2;
        routes->quarter_dots[dot / 64][2 * bottom + right] |= UINT64_C(1) << dot % 64;
    }
    return routes_bytes(maze);
}
