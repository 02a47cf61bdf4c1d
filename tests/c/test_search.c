#include <stdio.h>
#include <string.h>

#include "check.h"
#include "search/flood.h"
#include "search/search.h"

enum { SIDE = 8, CELLS = SIDE * SIDE, PACMAN = 2, PILL = -5, GHOST = 20 };

static int8_t cells[CELLS];
static int32_t distances[CELLS];
static struct search_grid grid;

// A place is written as two digits, its row and column inside the border: 14 is (1, 4).
static int32_t at(int place) {
    return (place / 10 + 1) * SIDE + place % 10 + 1;
}

static void open_five_by_five(void) {
    grid = (struct search_grid){.cells = cells, .width = SIDE, .height = SIDE};
    memset(cells, 0, sizeof cells);
    for (int row = 0; row < 5; row++)
        memset(&cells[at(10 * row)], 1, 5);
    cells[at(14)] = GHOST;
    cells[at(0)] = PACMAN;
    cells[at(40)] = PILL;
}

static struct search_result run(struct search_query query) {
    static int8_t open[CELLS];
    static uint8_t came_by[CELLS];
    static int32_t list[SEARCH_MAX_WAITING(CELLS)];
    static int64_t spent[CELLS];
    static struct heap_entry queued[SEARCH_MAX_WAITING(CELLS)];
    return search_path(&grid, query,
                       &(struct search_workspace){open, came_by, list, distances, spent, queued});
}

static struct search_result find(enum search_algorithm algorithm, int from, int to) {
    return run((struct search_query){algorithm, at(from), at(to), false});
}

static struct search_result find_with_diagonals(int from, int to) {
    return run((struct search_query){SEARCH_WAVE, at(from), at(to), true});
}

static const char *written(struct search_result result) {
    static char text[4 * CELLS];
    char *end = text + sprintf(text, "[");
    for (int i = 0; i < result.length; i++)
        end += sprintf(end, "%s%d%d", i ? " " : "", result.path[i] / SIDE - 1,
                       result.path[i] % SIDE - 1);
    sprintf(end, "]");
    return text;
}

#define CHECK_PATH(result, places) CHECK_CONTAINS(written(result), "[" places "]")

TEST(search_ucs_gives_the_reference_path_and_count) {
    open_five_by_five();
    struct search_result result = find(SEARCH_UCS, 14, 0);
    CHECK_PATH(result, "14 13 12 11 10 00");
    CHECK_EQ(result.expanded, 24);
}

TEST(search_dfs_gives_the_reference_path_and_count) {
    open_five_by_five();
    struct search_result result = find(SEARCH_DFS, 14, 0);
    CHECK_PATH(result, "14 24 34 44 43 33 23 13 03 02 12 22 32 42 41 31 21 11 01 00");
    CHECK_EQ(result.expanded, 20);
}

TEST(search_astar_gives_the_reference_path_and_count) {
    open_five_by_five();
    struct search_result result = find(SEARCH_ASTAR, 14, 0);
    CHECK_PATH(result, "14 13 03 02 01 00");
    CHECK_EQ(result.expanded, 9);
}

TEST(search_bfs_gives_the_reference_path_and_count) {
    open_five_by_five();
    struct search_result result = find(SEARCH_BFS, 14, 0);
    CHECK_PATH(result, "14 13 12 11 10 00");
    CHECK_EQ(result.expanded, 18);
}

TEST(search_leads_pacman_straight_to_the_pill) {
    open_five_by_five();
    for (int algorithm = 0; algorithm < SEARCH_ALGORITHM_COUNT; algorithm++)
        CHECK_PATH(find(algorithm, 0, 40), "00 10 20 30 40");
}

TEST(search_wave_backtracks_in_the_order_of_steps) {
    open_five_by_five();
    CHECK_PATH(find(SEARCH_WAVE, 14, 0), "14 04 03 02 01 00");
    CHECK_PATH(find_with_diagonals(14, 0), "14 03 02 01 00");
}

TEST(search_wave_cuts_corners_only_with_diagonals) {
    open_five_by_five();
    cells[at(1)] = cells[at(10)] = 0;
    CHECK_PATH(find(SEARCH_WAVE, 14, 0), "");
    CHECK_PATH(find_with_diagonals(14, 0), "14 13 12 11 00");
}

TEST(search_wave_stops_after_the_front_that_holds_the_goal) {
    open_five_by_five();
    CHECK_EQ(find(SEARCH_WAVE, 22, 20).expanded, 5);
    CHECK_EQ(distances[at(42)], 2);
    CHECK_EQ(distances[at(10)], SEARCH_UNREACHED);
}

TEST(search_closes_every_reachable_cell_before_it_gives_up) {
    open_five_by_five();
    cells[at(1)] = cells[at(10)] = 0;
    for (int algorithm = 0; algorithm < SEARCH_ALGORITHM_COUNT; algorithm++) {
        struct search_result result = find(algorithm, 14, 0);
        CHECK_EQ(result.length, 0);
        CHECK_EQ(result.expanded, 22);
    }
}

TEST(search_without_a_goal_closes_every_cell) {
    open_five_by_five();
    for (int algorithm = 0; algorithm < SEARCH_ALGORITHM_COUNT; algorithm++) {
        struct search_result result =
            run((struct search_query){algorithm, at(14), SEARCH_NO_CELL, false});
        CHECK_EQ(result.length, 0);
        CHECK_EQ(result.expanded, 25);
    }
}

TEST(search_finds_no_path_from_or_to_a_wall) {
    open_five_by_five();
    cells[at(22)] = 0;
    for (int algorithm = 0; algorithm < SEARCH_ALGORITHM_COUNT; algorithm++) {
        CHECK_PATH(find(algorithm, 22, 0), "");
        CHECK_PATH(find(algorithm, 0, 22), "");
        CHECK_PATH(find(algorithm, 22, 22), "");
    }
}

TEST(search_from_the_goal_has_a_path_but_no_first_step) {
    open_five_by_five();
    for (int algorithm = 0; algorithm < SEARCH_ALGORITHM_COUNT; algorithm++) {
        CHECK_PATH(find(algorithm, 22, 22), "22");
        CHECK_EQ(search_first_step(&grid, algorithm, at(22), at(22)), SEARCH_NO_STEP);
    }
}

TEST(search_by_cost_goes_round_a_ghost) {
    open_five_by_five();
    CHECK_PATH(find(SEARCH_UCS, 4, 24), "04 03 13 23 24");
    CHECK_PATH(find(SEARCH_ASTAR, 4, 24), "04 03 13 23 24");
    CHECK_PATH(find(SEARCH_BFS, 4, 24), "04 14 24");
}

TEST(search_takes_the_short_way_across_the_edge_of_a_wrapping_grid) {
    grid = (struct search_grid){.cells = cells, .width = SIDE, .height = 3, .wraps = true};
    memset(cells, 0, sizeof cells);
    memset(cells + SIDE, 1, SIDE);
    int32_t start = SIDE + 1, goal = 2 * SIDE - 1;
    CHECK_EQ(search_first_step(&grid, SEARCH_BFS, start, goal), STEP_LEFT);
    CHECK_EQ(search_first_step(&grid, SEARCH_UCS, start, goal), STEP_LEFT);
    CHECK_EQ(search_first_step(&grid, SEARCH_WAVE, start, goal), STEP_LEFT);
    CHECK_EQ(run((struct search_query){SEARCH_ASTAR, start, goal, false}).expanded, 2);
}

static bool are_neighbours(int32_t from, int32_t to) {
    for (int step = 0; step < SEARCH_SIDES; step++)
        if (search_neighbour(&grid, from, step) == to)
            return true;
    return false;
}

TEST(search_walks_a_real_path_whenever_one_exists_whatever_the_costs) {
    grid = (struct search_grid){.cells = cells, .width = SIDE, .height = SIDE, .wraps = true};
    memset(cells, 0, sizeof cells);
    uint32_t random = 1;
    for (int trial = 0; trial < 2000; trial++) {
        for (int cell = SIDE; cell < CELLS - SIDE; cell++) {
            random = random * 1664525 + 1013904223;
            cells[cell] = (int8_t)((int)(random >> 29) - 4);
        }
        int32_t start = SIDE + trial % SIDE, goal = CELLS - SIDE - 1 - trial % 29;
        int32_t shortest = run((struct search_query){SEARCH_WAVE, start, goal, false}).length;
        for (int algorithm = 0; algorithm < SEARCH_ALGORITHM_COUNT; algorithm++) {
            struct search_result result = run((struct search_query){algorithm, start, goal, false});
            CHECK_EQ(result.length > 0, shortest > 0);
            CHECK(algorithm == SEARCH_BFS ? result.length == shortest : result.length >= shortest);
            for (int i = 1; i < result.length; i++)
                CHECK(cells[result.path[i]] && are_neighbours(result.path[i - 1], result.path[i]));
        }
    }
}
