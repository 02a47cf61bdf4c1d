// The `grayscale` observation. Shrinking the screen would blur dots away, so it has its own art.
#include <pthread.h>

#include "arcade/observe/looks.h"
#include "draw/stamp.h"

// Nothing shares a shade, and hunting ghosts are far lighter than harmless ones.
enum shade {
    SHADE_DOOR = 24,
    SHADE_WALL = 48,
    SHADE_EYES = 72,
    SHADE_BLUE = 88,
    SHADE_FLASHING = 112,
    SHADE_FRUIT = 128,
    SHADE_DOT = 144,
    SHADE_CLYDE = 176,
    SHADE_PER_GHOST = 16, // Up to Blinky.
    SHADE_LIFE = 240,
    SHADE_PACMAN = 255,
};

// The maze is 84 x 83 pixels, which leaves the last row for the lives.
enum { COL_WIDTH_PX = GRAYSCALE_SIZE_PX / MAZE_COLS, SHRINK_Y = 3, LIVES_Y = 83 };

// Actors face right. Each is larger than an energizer, so that none can hide under one.
// clang-format off
static const struct sprite pacman_art = SPRITE(5, ".###."
                                                  "#####"
                                                  "###kk"
                                                  "#####"
                                                  ".###.");
static const struct sprite hunter_art = SPRITE(5, "####."
                                                  "#####"
                                                  "#####"
                                                  "#####"
                                                  "####.");
static const struct sprite blue_art =   SPRITE(5, "####."
                                                  "##k##"
                                                  "#kkk#"
                                                  "##k##"
                                                  "####.");
static const struct sprite eyes_art =   SPRITE(5, "..##."
                                                  "..##."
                                                  "....."
                                                  "..##."
                                                  "..##.");
static const struct sprite fruit_art =  SPRITE(5, "..#.."
                                                  ".###."
                                                  "#####"
                                                  ".###."
                                                  "..#..");
// clang-format on

// The art, in each direction. It is made before the first scenery.
static struct stamp pacman_stamps[DIRECTION_COUNT], fruit_stamp;
static struct stamp ghost_stamps[LOOK_ABSENT][DIRECTION_COUNT];

static void make_stamps(void) {
    const struct sprite ghost_art[LOOK_ABSENT] = {[LOOK_HUNTING] = hunter_art,
                                                  [LOOK_BLUE] = blue_art,
                                                  [LOOK_FLASHING] = blue_art,
                                                  [LOOK_EYES] = eyes_art};
    fruit_stamp = stamp_of(fruit_art);
    for (int way = 0; way < DIRECTION_COUNT; way++) {
        pacman_stamps[way] = stamp_of(sprite_turned(pacman_art, way));
        for (int look = 0; look < LOOK_ABSENT; look++)
            ghost_stamps[look][way] = stamp_of(sprite_turned(ghost_art[look], way));
    }
}

static struct point shrunk(struct point point) {
    return (struct point){point.x * COL_WIDTH_PX / TILE_PX, point.y / SHRINK_Y};
}

void arcade_prepare_grayscale(struct scenery *scenery, const struct maze *maze) {
    static const uint8_t shades[TERRAIN_OPEN + 1] = {
        [TERRAIN_WALL] = SHADE_WALL, [TERRAIN_DOOR] = SHADE_DOOR};
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_stamps);
    for (int y = 0; y < LIVES_Y; y++) {
        int row = (y * SHRINK_Y + SHRINK_Y / 2) / TILE_PX;
        for (int x = 0; x < GRAYSCALE_SIZE_PX; x++)
            scenery->grayscale_start[y * GRAYSCALE_SIZE_PX + x] =
                shades[terrain_under(maze, x / COL_WIDTH_PX, row)];
    }
    for (int dot = 0; dot < maze->dot_count; dot++) {
        struct point point = shrunk(dot_point(maze, dot));
        scenery->grayscale_dot_places[dot] = point.y * GRAYSCALE_SIZE_PX + point.x;
        scenery->grayscale_start[scenery->grayscale_dot_places[dot]] = SHADE_DOT;
    }
}

// Dots are too small to hide an actor and an actor would hide them, so they stay on top.
static void draw_at(struct canvas canvas, const struct stamp *art, int x, int y, uint8_t shade) {
    struct point point = shrunk(point_in_view(x, y));
    stamp_draw_centred(canvas, art, point.x, point.y, shade, SHADE_DOT);
}

// `ghosts` has a bit for each ghost that has this look.
static void draw_ghosts(struct canvas canvas, const struct maze *maze, const struct record *game,
                        enum ghost_look look, unsigned ghosts, uint8_t shade) {
    for (int ghost = CLYDE; ghosts; ghosts &= ~(1U << ghost--)) {
        int lighter = look == LOOK_HUNTING ? (CLYDE - ghost) * SHADE_PER_GHOST : 0;
        if (ghosts >> ghost)
            draw_at(canvas, &ghost_stamps[look][ghost_heading(maze, game, ghost)],
                    game->ghosts[ghost].x, game->ghosts[ghost].y, shade + lighter);
    }
}

__attribute__((flatten)) void arcade_draw_grayscale(const struct scenery *scenery,
                                                    const struct maze *maze,
                                                    const struct record *game, uint8_t *out) {
    struct canvas canvas = {out, GRAYSCALE_SIZE_PX, GRAYSCALE_SIZE_PX, CANVAS_GRAY};
    memcpy(out, scenery->grayscale_start, sizeof scenery->grayscale_start);
    FOR_EACH_EATEN_DOT (dot, maze, game)
        out[scenery->grayscale_dot_places[dot]] = 0;
    for (int life = 0; life < game->lives; life++)
        canvas_fill(canvas, life * COL_WIDTH_PX, LIVES_Y, 2, 1, gray(SHADE_LIFE));

    unsigned looking[LOOK_ABSENT + 1] = {0};
    for (int ghost = BLINKY; ghost < GHOST_COUNT; ghost++)
        looking[ghost_look(game, ghost)] |= 1U << ghost;

    // In this order nothing harmless hides a hunter, and eyes show on whoever they pass.
    if (game->fruit_countdown)
        draw_at(canvas, &fruit_stamp, maze->fruit.x, maze->fruit.y, SHADE_FRUIT);
    draw_ghosts(canvas, maze, game, LOOK_BLUE, looking[LOOK_BLUE], SHADE_BLUE);
    draw_ghosts(canvas, maze, game, LOOK_FLASHING, looking[LOOK_FLASHING], SHADE_FLASHING);
    draw_ghosts(canvas, maze, game, LOOK_HUNTING, looking[LOOK_HUNTING], SHADE_CLYDE);
    draw_at(canvas, &pacman_stamps[game->pacman.direction], game->pacman.x, game->pacman.y,
            SHADE_PACMAN);
    draw_ghosts(canvas, maze, game, LOOK_EYES, looking[LOOK_EYES], SHADE_EYES);

    for (int dot = 0; dot < maze->energizer_count; dot++) {
        int place = scenery->grayscale_dot_places[dot];
        if (game->uneaten[dot / 8] >> dot % 8 & 1)
            canvas_fill(canvas, place % GRAYSCALE_SIZE_PX - 1, place / GRAYSCALE_SIZE_PX - 1, 3, 3,
                        gray(SHADE_DOT));
    }
}
