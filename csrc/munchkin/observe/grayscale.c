// The 84 x 84 picture. Shrinking the screen would be slow and would blur the Munchies away, so this
// is drawn directly, with a size and a shade for each kind of thing.

#include "munchkin/observe/pictures.h"
#include "munchkin/observe/walls.h"

enum { SMALL_CELL_PX = 9, LEFT_PX = 1, TOP_PX = 14 };
enum { GAUGE_HEIGHT_PX = 2, MOST_LIVES_SHOWN = 20 };

struct blob {
    int size_px;
    uint8_t shade;
};

static const struct blob player_blob = {5, 255}, key_blob = {3, 150}, bomb_blob = {7, 110};
static const struct blob munchie_blobs[] = {[MUNCHIE_PLAIN] = {2, 210}, [MUNCHIE_POWER] = {3, 230}};
static const struct blob muncher_blobs[] = {[MUNCHER_RECHARGING] = {3, 50},
                                            [MUNCHER_DANGEROUS] = {6, 180},
                                            [MUNCHER_EDIBLE] = {4, 130},
                                            [MUNCHER_EATEN] = {3, 50}};

// A gray canvas takes its shades from red.
static const struct wall_style style = {.left = LEFT_PX,
                                        .top = TOP_PX,
                                        .cell_px = SMALL_CELL_PX,
                                        .thickness_px = 1,
                                        .wall = {.red = 80},
                                        .box = {.red = 100},
                                        .doors = {{.red = 150}, {.red = 150}}};

static void draw_blob(struct canvas canvas, struct screen_point point, struct blob blob) {
    const int x = LEFT_PX + (point.x - MARGIN_PX) * SMALL_CELL_PX / CELL_PX;
    const int y = TOP_PX + (point.y - MAZE_TOP_PX) * SMALL_CELL_PX / CELL_PX;
    const int before_px = (blob.size_px - 1) / 2;
    canvas_fill(canvas, x - before_px, y - before_px, blob.size_px, blob.size_px, gray(blob.shade));
}

static void draw_crowd(struct canvas canvas, const struct crowd *crowd, const struct blob *blobs) {
    for (int i = 0; i < MUNCHIES; i++)
        if (crowd->kind[i] != ABSENT)
            draw_blob(canvas, walker_on_screen(crowd_walker(crowd, i)), blobs[crowd->kind[i]]);
}

// Above the maze: a square for each life, and bars for the power, invincibility and fuse left.
static void draw_gauges(struct canvas canvas, const struct munchkin *game) {
    const struct colour ink = gray(UINT8_MAX);
    const int pitch_px = GAUGE_HEIGHT_PX + 1, full_px = COLS * SMALL_CELL_PX;
    for (int life = 0; life < game->lives && life < MOST_LIVES_SHOWN; life++)
        canvas_fill(canvas, LEFT_PX + life * pitch_px, 1, GAUGE_HEIGHT_PX, GAUGE_HEIGHT_PX, ink);
    const int bars_px[] = {full_px * game->power_beats / LONGEST_POWER_BEATS,
                           full_px * game->invincible_beats / INVINCIBLE_BEATS,
                           full_px * fuse_beats(game) / FUSE_BEATS};
    for (int bar = 0; bar < (int)(sizeof bars_px / sizeof *bars_px); bar++)
        canvas_fill(canvas, LEFT_PX, 1 + (bar + 1) * pitch_px, bars_px[bar], GAUGE_HEIGHT_PX, ink);
}

void munchkin_draw_grayscale(const struct munchkin *game, uint8_t *out) {
    const struct canvas canvas = {out, MUNCHKIN_GRAY_PX, MUNCHKIN_GRAY_PX, CANVAS_GRAY};
    canvas_clear(canvas);
    draw_gauges(canvas, game);
    draw_walls(canvas, &style, game);
    if (game->bomb_cell != NO_CELL)
        draw_blob(canvas, cell_on_screen(game->bomb_cell), bomb_blob);
    for (int key = 0; key < KEYS; key++)
        if (cell_of_key(&game->maze, key) != NO_CELL)
            draw_blob(canvas, cell_on_screen(game->maze.keys[key]), key_blob);
    draw_crowd(canvas, &game->munchies, munchie_blobs);
    draw_crowd(canvas, &game->munchers, muncher_blobs);
    draw_blob(canvas, walker_on_screen(game->player), player_blob);
}
