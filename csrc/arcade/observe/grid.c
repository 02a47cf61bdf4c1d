// The `grid` observation: a plane of tiles for each kind of thing.
#include "arcade/observe/looks.h"

enum {
    PRESENT = 255,
    GHOSTS_ONLY = 128, // The door and the house, among the walls.
    HEADING = 128,     // The tile in front of an actor.
    LONGEST_FRIGHT_TICKS = 720,
    TICKS_PER_SHADE = 6,
};

static int place_of(enum grid_plane plane, struct point point) {
    return (int)plane * MAZE_TILES + (point.y >> TILE_SHIFT) * MAZE_COLS + (point.x >> TILE_SHIFT);
}

void arcade_prepare_grid(struct scenery *scenery, const struct maze *maze) {
    static const uint8_t values[TERRAIN_OPEN + 1] = {
        [TERRAIN_WALL] = PRESENT, [TERRAIN_DOOR] = GHOSTS_ONLY, [TERRAIN_HOUSE] = GHOSTS_ONLY};
    for (int tile = 0; tile < MAZE_TILES; tile++)
        scenery->grid_start[PLANE_WALLS * MAZE_TILES + tile] =
            values[terrain_under(maze, tile % MAZE_COLS, tile / MAZE_COLS)];
    for (int dot = 0; dot < maze->dot_count; dot++) {
        enum grid_plane plane = dot < maze->energizer_count ? PLANE_ENERGIZERS : PLANE_DOTS;
        int place = place_of(plane, dot_point(maze, dot));
        scenery->grid_dot_places[dot] = place;
        scenery->grid_start[place] = PRESENT;
    }
}

// A heading is a second, fainter tile rather than a code: convolutions read shapes more easily.
static void mark_actor(uint8_t *out, enum grid_plane plane, struct point point,
                       enum direction heading) {
    struct point front = {(point.x + direction_dx[heading] * TILE_PX + SCREEN_WIDTH_PX) %
                              SCREEN_WIDTH_PX,
                          clamp(point.y + direction_dy[heading] * TILE_PX, 0, MAZE_HEIGHT_PX - 1)};
    out[place_of(plane, front)] = HEADING;
    out[place_of(plane, point)] = PRESENT;
}

static uint8_t fright_left(const struct record *game) {
    int ticks = clamp((int)NUMBER(game->fright_ticks), 0, LONGEST_FRIGHT_TICKS);
    return PRESENT - LONGEST_FRIGHT_TICKS / TICKS_PER_SHADE + ticks / TICKS_PER_SHADE;
}

void arcade_draw_grid(const struct scenery *scenery, const struct maze *maze,
                      const struct record *game, uint8_t *out) {
    size_t start_bytes = sizeof scenery->grid_start;
    memcpy(out, scenery->grid_start, start_bytes);
    memset(out + start_bytes, 0, GRID_PLANES * MAZE_TILES - start_bytes);

    // Most of play is spent with most of the dots left, so it is quicker to take dots away.
    FOR_EACH_EATEN_DOT (dot, maze, game) {
        out[scenery->grid_dot_places[dot]] = 0;
    }
    if (game->fruit_countdown)
        out[place_of(PLANE_FRUIT, point_in_view(maze->fruit.x, maze->fruit.y))] = PRESENT;

    mark_actor(out, PLANE_PACMAN, point_in_view(game->pacman.x, game->pacman.y),
               game->pacman.direction);
    for (int ghost = 0; ghost < GHOST_COUNT; ghost++) {
        enum ghost_look look = ghost_look(game, ghost);
        if (look == LOOK_ABSENT)
            continue;
        struct point point = point_in_view(game->ghosts[ghost].x, game->ghosts[ghost].y);
        mark_actor(out, PLANE_GHOSTS + ghost, point, ghost_heading(maze, game, ghost));
        if (look == LOOK_EYES)
            out[place_of(PLANE_EYES, point)] = PRESENT;
        else if (look != LOOK_HUNTING)
            out[place_of(PLANE_BLUE, point)] = fright_left(game);
    }
}
