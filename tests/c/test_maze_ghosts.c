// Mazes that mark their ghosts' starts, tunnels that branch at the edge, and starts near ghosts.

#include <string.h>

#include "../support/mazes.h"
#include "maze_checks.h"

// The tile of a line and a column, counted from 1, in a text whose lines are equally long.
static int tile_in(const char *text, int line, int column) {
    const int cols = (int)strcspn(text, "\n"), rows = (int)strlen(text) / (cols + 1);
    return (int)tile_at(COL((MAZE_COLS - cols) / 2 + column - 1),
                        ROW(MAZE_TOP_ROW + (MAZE_ROWS - rows) / 2 + line - 1));
}

static int ghost_tile(const struct maze *maze, int ghost) {
    return maze_spot_tile(maze->ghosts[ghost].spot);
}

TEST(maze_has_the_first_four_ghosts_marked_and_digits_give_their_order) {
    static const struct {
        const char *marks;
        int count, columns[MAZE_MAX_GHOSTS];
    } cases[] = {
        {"      ", 0, {0}},          {" g    ", 1, {2}},          {"GG   G", 3, {1, 2, 6}},
        {"GGGGGG", 4, {1, 2, 3, 4}}, {"4321  ", 4, {4, 3, 2, 1}}, {"4 2   ", 2, {3, 1}},
        {"GGGGG1", 4, {6, 1, 2, 3}}, {"2 2 G ", 3, {3, 1, 5}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[] = "########\n#......#\n#......#\n########\n";
        memcpy(strchr(text, '.'), cases[i].marks, strlen(cases[i].marks));
        struct maze *maze = must_create_maze(text);
        CHECK(!maze->has_house);
        CHECK_EQ(maze->ghost_count, cases[i].count);
        for (int ghost = 0; ghost < maze->ghost_count; ghost++)
            CHECK_EQ(ghost_tile(maze, ghost), tile_in(text, 2, 1 + cases[i].columns[ghost]));
        maze_destroy(maze);
    }
}

TEST(maze_digest_tells_ghosts_apart_but_not_the_ways_to_write_them) {
    const uint64_t digest = maze_digest_of("######\n#P.GG#\n######\n");
    CHECK_EQ(maze_digest_of("%%%%%%\n%P.12%\n%%%%%%"), digest);
    CHECK(maze_digest_of("######\n#P.21#\n######\n") != digest);
    CHECK(maze_digest_of("######\n#P.G #\n######\n") != digest);
}

TEST(maze_with_marks_takes_even_the_usual_house_for_a_pen) {
    char text[MAZE_TEXT_BYTES];
    memcpy(text, maze_arcade_text, sizeof text);
    text[14 * (MAZE_COLS + 1) + 12] = 'G';
    struct maze *maze = must_create_maze(text);
    CHECK(!maze->has_house && !maze->ghosts[0].walled_off);
    CHECK_EQ(maze->ghost_count, 1);
    CHECK_EQ(maze->terrain[ghost_tile(maze, 0)], TERRAIN_HOUSE);
    maze_destroy(maze);
}

TEST(maze_lets_ghosts_out_through_a_door_and_only_eyes_back_in) {
    struct maze *maze = must_create_maze(pens_maze_text);
    const int door = tile_in(pens_maze_text, 4, 13), outside = door - 1;
    CHECK_EQ(maze->terrain[door], TERRAIN_DOOR);
    CHECK_EQ(maze->kind[door], 1 << LEFT);
    CHECK_EQ(maze->kind[outside] & KIND_EXITS, 1 << UP | 1 << DOWN);
    CHECK_EQ(maze->homeward[1][outside], 1 << RIGHT);
    CHECK_EQ(maze->node[ghost_tile(maze, 1)], maze->node[outside]);
    maze_destroy(maze);
}

TEST(maze_leaves_a_walled_off_ghost_the_run_of_its_pen) {
    struct maze *maze = must_create_maze(pens_maze_text);
    for (int ghost = 0; ghost < MAZE_MAX_GHOSTS; ghost++)
        CHECK_EQ(maze->ghosts[ghost].walled_off, ghost >= 2);
    CHECK_EQ(maze->ghosts[2].direction, RIGHT);
    CHECK_EQ(maze->kind[ghost_tile(maze, 2) + 1], 1 << LEFT | 1 << RIGHT);
    CHECK_EQ(maze->kind[ghost_tile(maze, 3)], 0);
    CHECK_EQ(maze->node[ghost_tile(maze, 3)], maze->node_count);
    maze_destroy(maze);
}

TEST(maze_tunnel_that_branches_at_the_edge_lets_everyone_turn_there) {
    struct maze *maze = must_create_maze(open_maze_text);
    for (int tile = 0; tile < FIELD_TILES; tile++)
        CHECK(!(maze->kind[tile] & KIND_EDGE) ||
              tile / FIELD_SIZE == tile_in(open_maze_text, 7, 1) / FIELD_SIZE);
    CHECK_EQ(maze->kind[tile_in(open_maze_text, 3, 2)] & KIND_EXITS,
             1 << LEFT | 1 << UP | 1 << DOWN);
    maze_destroy(maze);
}

TEST(maze_may_be_one_ring_through_the_tunnel) {
    struct maze *maze = must_create_maze("####\n.P..\n####\n");
    CHECK_EQ(maze->node_count, FIELD_SIZE);
    maze_destroy(maze);
}

TEST(maze_moves_a_start_off_blinky_and_keeps_its_digest) {
    static const char text[] = "######################\n"
                               "#....................#\n"
                               "##########--##########\n"
                               "########      ########\n"
                               "########      ########\n"
                               "########      ########\n"
                               "######################\n";
    struct maze *maze = must_create_maze(text);
    CHECK_EQ(maze_spot_tile(maze->format_1_start), tile_in(text, 2, 11));
    CHECK_EQ(maze_spot_tile(maze->start), tile_in(text, 2, 3));
    CHECK_EQ(maze_digest_of(text), 0xA417ED7651040223); // As release 0.1.0 wrote it into snapshots.
    maze_destroy(maze);
}

TEST(maze_without_a_house_or_a_start_puts_pacman_away_from_the_ghosts) {
    static const char text[] = "######################\n"
                               "#.........G..........#\n"
                               "######################\n";
    struct maze *maze = must_create_maze(text);
    CHECK_EQ(maze_spot_tile(maze->start), tile_in(text, 2, 3));
    CHECK(!(maze->kind[maze_spot_tile(maze->start)] & KIND_DOT));
    maze_destroy(maze);
}

TEST(maze_does_not_choose_a_start_on_an_energizer_or_the_only_dot) {
    static const char *const texts[] = {"############\n#G       . #\n############\n",
                                        "############\n#G.......o.#\n############\n"};
    for (int i = 0; i < 2; i++) {
        struct maze *maze = must_create_maze(texts[i]);
        CHECK_EQ(maze_spot_tile(maze->start), tile_in(texts[i], 2, 11));
        maze_destroy(maze);
    }
}

TEST(maze_refuses_more_dots_than_a_game_can_hold) {
    char text[MAZE_TEXT_BYTES];
    memcpy(text, maze_arcade_text, sizeof text);
    for (int row = 1; row < MAZE_ROWS - 1; row++)
        memset(text + row * (MAZE_COLS + 1), '.', MAZE_COLS);
    pacenv_error error;
    CHECK(!maze_check(text, strlen(text), &error));
    CHECK_CONTAINS(error.message, "at most 767");
}

enum { ANY_OPEN_TILE = -1 };

// Follows the first exit that a table gives for each tile.
static void check_leads_to(const struct maze *maze, const uint8_t exits[FIELD_TILES], int tile,
                           int goal) {
    for (int steps = 0; goal == ANY_OPEN_TILE ? maze->terrain[tile] != TERRAIN_OPEN : tile != goal;
         steps++) {
        CHECK(exits[tile] & KIND_EXITS && maze->terrain[tile] != TERRAIN_WALL &&
              steps < FIELD_TILES);
        tile = maze_neighbour(tile, __builtin_ctz(exits[tile]));
    }
}

TEST(maze_however_rough_leads_each_free_ghost_out_and_its_eyes_home) {
    uint64_t random = 1;
    for (int trial = 0; trial < 100; trial++) {
        char text[MAZE_TEXT_BYTES];
        make_rough_houseless_maze(text, &random);
        struct maze *maze = must_create_maze(text);
        for (int ghost = 0; ghost < maze->ghost_count; ghost++) {
            if (maze->ghosts[ghost].walled_off)
                continue;
            check_leads_to(maze, maze->kind, ghost_tile(maze, ghost), ANY_OPEN_TILE);
            for (int node = 0; node < maze->node_count; node++)
                check_leads_to(maze, maze->homeward[ghost], maze->node_tile[node],
                               ghost_tile(maze, ghost));
        }
        maze_destroy(maze);
    }
}
