// The features' route tables, against a plain search from every tile.
#include <stdlib.h>
#include <string.h>

#include "../support/mazes.h"
#include "../support/worlds.h"
#include "arcade/observe/routes.h"
#include "check.h"
#include "search/flood.h"

struct way {
    int direction, tiles;
};

static struct way read_way(const struct routes *routes, int from_tile, int to_node) {
    const struct origin origin = routes->origins[from_tile];
    const int route = routes->rows[origin.row * ROW_UNIT_BYTES + to_node];
    const int class = route >> CLASS_SHIFT, tiles = route & NO_ROUTE;
    return (struct way){origin.directions >> 2 * class & 3,
                        tiles + (tiles < LONGEST_ROUTE && origin.farther >> class & 1)};
}

static void check_ways_to(const struct routes *routes, const struct maze *maze, int goal) {
    int8_t open[FIELD_TILES];
    for (int tile = 0; tile < FIELD_TILES; tile++)
        open[tile] = (int8_t)(maze->terrain[tile] == TERRAIN_OPEN);
    const struct search_grid grid = {
        .cells = open, .width = FIELD_SIZE, .height = FIELD_SIZE, .wraps = true};
    int32_t steps[FIELD_TILES], queue[FIELD_TILES];
    search_flood(&grid, SEARCH_SIDES, maze->node_tile[goal], SEARCH_NO_CELL, steps, queue);

    for (int node = 0; node < maze->node_count; node++) {
        const int tile = maze->node_tile[node];
        const struct way way = read_way(routes, tile, goal);
        CHECK_EQ(way.tiles, steps[tile] < LONGEST_ROUTE ? steps[tile] : LONGEST_ROUTE);
        int best = UP; // Then left, down and right.
        while (node != goal &&
               steps[tile_at(tile % FIELD_SIZE + direction_dx[best],
                             tile / FIELD_SIZE + direction_dy[best])] != steps[tile] - 1)
            best--;
        CHECK(node == goal || way.direction == best);
    }
}

// Gives the size of the routes.
static size_t check_all_ways(const char *text) {
    pacenv_error error;
    struct maze *maze = required(maze_create(text, strlen(text), &error), error.message);
    const size_t bytes = routes_bytes(maze);
    struct routes *routes = allocate(bytes);
    void *scratch = required(malloc(ROUTES_SCRATCH_BYTES), "");
    CHECK_EQ(routes_build(routes, maze, scratch), bytes);
    for (int node = 0; node < maze->node_count; node++) {
        check_ways_to(routes, maze, node);
        CHECK_EQ(read_way(routes, maze->node_tile[node], maze->node_count).tiles, NO_ROUTE);
    }
    for (int dot = 0; dot < MAZE_MAX_DOTS; dot++) {
        int quarters = 0;
        for (int quarter = 0; quarter < 4; quarter++)
            quarters += (int)(routes->quarter_dots[dot / 64][quarter] >> dot % 64 & 1);
        CHECK_EQ(quarters, dot < maze->dot_count);
    }
    free(scratch);
    free(routes);
    maze_destroy(maze);
    return bytes;
}

TEST(routes_of_the_arcade_maze_are_shortest_and_share_most_rows) {
    CHECK(check_all_ways(maze_arcade_text) < 64000);
}

TEST(routes_keep_their_direction_past_the_longest_length) {
    check_all_ways("############################\n"
                   "#..........................#\n"
                   "##########################.#\n"
                   "#..........................#\n"
                   "#.##########################\n"
                   "#..........................#\n"
                   "##################--########\n"
                   "################      ######\n"
                   "################      ######\n"
                   "################      ######\n"
                   "############################\n");
}

TEST(routes_of_rough_mazes_are_shortest) {
    uint64_t random = 1;
    for (int trial = 0; trial < 20; trial++) {
        char text[MAZE_TEXT_BYTES];
        make_rough_maze(text, &random);
        check_all_ways(text);
    }
}
