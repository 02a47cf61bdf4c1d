#include <string.h>

#include "arcade/maze.h"
#include "check.h"

static struct maze *create(const char *text) {
    char error[MAZE_ERROR_BYTES];
    struct maze *maze = maze_create(text, strlen(text), error);
    if (!maze)
        FAIL("%s", error);
    return maze;
}

#define CHECK_SPOT(spot, screen_x, screen_y)                                                       \
    (CHECK_EQ(SCREEN_X((spot).x), screen_x), CHECK_EQ(SCREEN_Y((spot).y), screen_y))

TEST(maze_of_the_arcade_has_its_dots_and_places) {
    struct maze *maze = create(maze_arcade_text);
    CHECK_EQ(maze->dot_count, ARCADE_DOTS);
    CHECK_EQ(maze->energizer_count, 4);
    CHECK_SPOT(maze->door, 111, 116);
    CHECK_SPOT(maze->start, 111, 212);
    CHECK_SPOT(maze->fruit, 111, 164);
    maze_destroy(maze);
}

TEST(maze_of_the_arcade_slows_ghosts_for_five_tiles_from_each_edge) {
    struct maze *maze = create(maze_arcade_text);
    for (int tile = 0; tile < FIELD_TILES; tile++) {
        int col = SCREEN_COL(tile % FIELD_SIZE), row = SCREEN_ROW(tile / FIELD_SIZE);
        bool tunnel = row == 17 && ((col >= 0 && col <= 4) || (col >= 23 && col <= 27));
        CHECK_EQ(!!(maze->kind[tile] & KIND_TUNNEL), tunnel);
    }
    maze_destroy(maze);
}
