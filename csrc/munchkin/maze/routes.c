#include "munchkin/maze/routes.h"

#include <string.h>

#include "lanes/portable.h"

#include "munchkin/maze/waves.h"

void munchkin_find_routes(const struct munchkin_maze *maze, int from,
                          struct munchkin_routes *routes) {
    find_routes(maze, from, routes);
}

cell_set munchkin_cells_at(const struct munchkin_maze *maze, int from, int least_steps,
                           int most_steps) {
    struct munchkin_routes routes;
    munchkin_find_routes(maze, from, &routes);
    cell_set cells = 0;
    for (int cell = 0; cell < CELLS; cell++)
        if (route_steps(&routes, cell) >= least_steps && route_steps(&routes, cell) <= most_steps)
            cells |= only_cell(cell);
    return cells;
}

cell_set munchkin_reachable_cells(const struct munchkin_maze *maze) {
    const struct exits exits = find_exits(maze);
    cell_set reached = only_cell(START_CELL), before = 0;
    while (reached != before) {
        before = reached;
        reached |= step_from(&exits, reached);
    }
    return reached;
}

bool munchkin_is_connected(const struct munchkin_maze *maze) {
    return munchkin_reachable_cells(maze) == all_cells;
}

int munchkin_out_of_reach(const struct munchkin_maze *maze) {
    struct munchkin_maze opened = *maze;
    cell_set reached = munchkin_reachable_cells(&opened);
    for (int pass = 0; pass < KEYS; pass++) // One key may lie behind the other's doors.
        for (int key = 0; key < KEYS; key++)
            if (reached & only_cell(cell_of_key(&opened, key))) {
                munchkin_unlock(&opened, key);
                reached = munchkin_reachable_cells(&opened);
            }
    for (int key = 0; key < KEYS; key++)
        if (cell_of_key(&opened, key) != NO_CELL)
            return opened.keys[key];
    // Munchies never leave the part of the maze in which they start.
    for (int corner = 0; corner < CORNERS; corner++)
        if (!(reached & only_cell(munchkin_corners[corner])))
            return munchkin_corners[corner];
    return NO_CELL;
}

static bool ways_are_sound(const struct munchkin_maze *maze) {
    const struct exits exits = find_exits(maze);
    const cell_set *going = exits.going;
    const cell_set first_column = all_cells / (only_cell(COLS) - 1);
    const cell_set left_wall = first_column & ~only_cell(TUNNEL_ROW * COLS);
    if (going[LEFT] & left_wall || going[RIGHT] & left_wall << (COLS - 1))
        return false;
    return step_from(&(struct exits){.going[RIGHT] = going[RIGHT]}, all_cells) == going[LEFT] &&
           going[DOWN] << COLS == going[UP] && going[DOWN] == going[UP] >> COLS;
}

// Doors turn into ways in play, so those of each key must be sound as ways.
bool munchkin_walls_are_sound(const struct munchkin_maze *maze) {
    const bool has_doors = memcmp(maze->doors, munchkin_bare_maze.doors, CELLS) != 0;
    for (int key = 0; has_doors && key < KEYS; key++) {
        struct munchkin_maze doorways = *maze;
        for (int cell = 0; cell < CELLS; cell++)
            doorways.ways[cell] = (uint8_t)doors_of_key(maze, cell, key);
        if (!ways_are_sound(&doorways))
            return false;
    }
    return ways_are_sound(maze);
}
