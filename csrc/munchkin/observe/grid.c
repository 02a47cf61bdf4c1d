// The grid observation, on the lattice of the maze's text: cells, sides and posts.

#include <string.h>

#include "munchkin/observe/pictures.h"

enum { FULL = 255 };

typedef uint8_t plane[LATTICE_ROWS * LATTICE_COLS];

static int place_of(int cell) {
    return (cell / COLS * 2 + 1) * LATTICE_COLS + cell % COLS * 2 + 1;
}

static int towards(int direction) {
    return direction_dy[direction] * LATTICE_COLS + direction_dx[direction];
}

// From 1 for nothing to FULL for the whole.
static uint8_t shade(int part, int whole) {
    return (uint8_t)(part < whole ? 1 + (FULL - 1) * part / whole : FULL);
}

// Marks the centre that a walker is heading for and, until it is there, the side that it comes in
// by, which fades as it nears the centre.
static void mark_walker(plane out, struct walker walker, uint8_t value) {
    out[place_of(walker.cell)] = value;
    if (walker.away_px)
        out[place_of(walker.cell) - towards(walker.heading)] = shade(walker.away_px, CELL_PX);
}

static void mark_crowd(plane out, const struct crowd *crowd, uint8_t kind, uint8_t value) {
    for (int i = 0; i < MUNCHIES; i++)
        if (crowd->kind[i] == kind)
            mark_walker(out, crowd_walker(crowd, i), value);
}

static void mark_walls(const struct munchkin *game, plane walls, plane doors) {
    const struct munchkin_maze *maze = visible_maze(game);
    for (int cell = 0; cell < CELLS; cell++) {
        const unsigned shut = ~maze->ways[cell];
        const unsigned locked = shut & (doors_of_key(maze, cell, 0) | doors_of_key(maze, cell, 1));
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            walls[place_of(cell) + towards(direction)] = shut >> direction & 1 ? FULL : 0;
            doors[place_of(cell) + towards(direction)] = locked >> direction & 1 ? FULL : 0;
        }
    }
    for (int side = 0; side < DIRECTION_COUNT; side++)
        walls[place_of(BOX_CELL) + towards(side)] = side == game->box_opening ? 0 : FULL;
    doors[place_of(BOX_CELL)] = shade(game->box_beats, BOX_TURN_BEATS);
}

void munchkin_draw_grid(const struct munchkin *game, uint8_t *out) {
    plane *planes = memset(out, 0, MUNCHKIN_PLANES * sizeof(plane));
    mark_walls(game, planes[PLANE_WALLS], planes[PLANE_DOORS]);
    mark_walker(planes[PLANE_PLAYER], game->player, FULL);
    mark_crowd(planes[PLANE_MUNCHIES], &game->munchies, MUNCHIE_PLAIN, FULL);
    mark_crowd(planes[PLANE_POWER], &game->munchies, MUNCHIE_POWER, FULL);
    mark_crowd(planes[PLANE_DANGEROUS], &game->munchers, MUNCHER_DANGEROUS,
               shade(INVINCIBLE_BEATS - game->invincible_beats, INVINCIBLE_BEATS));
    mark_crowd(planes[PLANE_EDIBLE], &game->munchers, MUNCHER_EDIBLE,
               shade(game->power_beats, LONGEST_POWER_BEATS));
    mark_crowd(planes[PLANE_HARMLESS], &game->munchers, MUNCHER_EATEN, FULL);
    mark_crowd(planes[PLANE_HARMLESS], &game->munchers, MUNCHER_RECHARGING, FULL);
    for (int key = 0; key < KEYS; key++)
        if (cell_of_key(&game->maze, key) != NO_CELL)
            planes[PLANE_KEYS][place_of(game->maze.keys[key])] = FULL;
    if (game->bomb_cell != NO_CELL)
        planes[PLANE_BOMB][place_of(game->bomb_cell)] = shade(game->bomb_beats, FUSE_BEATS);
}
