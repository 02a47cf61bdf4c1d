// The screen.

#include "draw/font.h"
#include "munchkin/observe/art.h"
#include "munchkin/observe/pictures.h"
#include "munchkin/observe/walls.h"
#include "munchkin/rules/levels.h"

enum { WALL_PX = 2, TEXT_TOP_PX = 9, BLINK_FRAMES = 8, WARNING_BEATS = 15 };

static const struct colour white = {255, 255, 255}, silver = {150, 155, 170};
static const struct colour munchkin_ink = {70, 220, 200}, edible_ink = {70, 90, 255};
static const struct colour munchie_ink = {255, 235, 190}, alarm_ink = {255, 60, 60};
static const struct colour power_inks[] = {{255, 210, 40}, {255, 110, 220}};
static const struct colour muncher_inks[MAX_MUNCHERS] = {
    {240, 70, 60},  {250, 160, 40},  {220, 90, 200}, {150, 220, 60},
    {240, 230, 70}, {200, 140, 100}, {255, 170, 180}};

static const struct wall_style ordinary_style = {.left = MARGIN_PX - WALL_PX / 2,
                                                 .top = MAZE_TOP_PX - WALL_PX / 2,
                                                 .cell_px = CELL_PX,
                                                 .thickness_px = WALL_PX,
                                                 .wall = {130, 100, 220},
                                                 .box = {235, 235, 245},
                                                 .doors = {{255, 200, 40}, {80, 230, 110}}};
static const struct colour boss_wall_ink = {200, 60, 90};

// Alternates between 0 and 1.
static int blink(const struct munchkin *game) {
    return game->clock / BLINK_FRAMES % 2;
}

static void draw_at(struct canvas canvas, struct sprite sprite, struct screen_point point,
                    struct colour ink) {
    sprite_draw_centred(canvas, sprite, point.x, point.y, ink);
}

static void draw_number(struct canvas canvas, const char *label, int number, int x) {
    char digits[FONT_NUMBER_BYTES];
    font_draw(canvas, FONT_THIN, label, x, TEXT_TOP_PX - FONT_HEIGHT_PX / 2 - 2, silver);
    font_draw(canvas, FONT_BOLD, font_number(digits, (uint32_t)number), x,
              TEXT_TOP_PX + FONT_HEIGHT_PX / 2 + 1, white);
}

static void draw_status(struct canvas canvas, const struct munchkin *game) {
    draw_number(canvas, "SCORE", munchkin_score(game), MARGIN_PX);
    draw_number(canvas, is_boss_level(game) ? "BOSS" : "LEVEL", game->level,
                MARGIN_PX + 3 * CELL_PX);
    draw_number(canvas, "LIVES", game->lives, MARGIN_PX + 5 * CELL_PX);
    if (game->bomb_cell != NO_CELL)
        draw_number(canvas, "FUSE", (game->bomb_beats + BEATS_PER_SECOND - 1) / BEATS_PER_SECOND,
                    MARGIN_PX + 7 * CELL_PX);
}

static void draw_items(struct canvas canvas, const struct munchkin *game) {
    for (int key = 0; key < KEYS; key++)
        if (cell_of_key(&game->maze, key) != NO_CELL)
            draw_at(canvas, key_art, cell_on_screen(game->maze.keys[key]),
                    ordinary_style.doors[key]);
    if (game->bomb_cell != NO_CELL) {
        const bool urgent = game->bomb_beats < FUSE_BEATS / 3;
        draw_at(canvas, bomb_art, cell_on_screen(game->bomb_cell),
                urgent && blink(game) ? alarm_ink : silver);
    }
}

// Power Munchies blink by changing colour, so that no frame lacks them.
static void draw_munchies(struct canvas canvas, const struct munchkin *game) {
    for (int i = 0; i < MUNCHIES; i++) {
        if (game->munchies.kind[i] == MUNCHIE_GONE)
            continue;
        const bool power = game->munchies.kind[i] == MUNCHIE_POWER;
        draw_at(canvas, power ? power_art : munchie_art,
                walker_on_screen(crowd_walker(&game->munchies, i)),
                power ? power_inks[blink(game)] : munchie_ink);
    }
}

static void draw_muncher(struct canvas canvas, const struct munchkin *game, int i) {
    const enum muncher_kind kind = game->munchers.kind[i];
    const bool shell = kind == MUNCHER_EATEN || kind == MUNCHER_RECHARGING;
    struct colour ink = muncher_inks[i];
    if (kind == MUNCHER_EDIBLE)
        ink = game->power_beats < WARNING_BEATS && blink(game) ? white : edible_ink;
    else if (kind == MUNCHER_EATEN)
        ink = silver;
    draw_at(canvas, sprite_frame(muncher_sheet, FIGURE_PX, shell ? SHELL_FRAME : blink(game)),
            walker_on_screen(crowd_walker(&game->munchers, i)), ink);
}

// The dangerous ones come last, so that no harmless one hides them.
static void draw_munchers(struct canvas canvas, const struct munchkin *game) {
    const uint8_t *kinds = game->munchers.kind;
    for (int i = 0; i < MAX_MUNCHERS; i++)
        if (kinds[i] != ABSENT && kinds[i] != MUNCHER_DANGEROUS)
            draw_muncher(canvas, game, i);
    for (int i = 0; i < MAX_MUNCHERS; i++)
        if (kinds[i] == MUNCHER_DANGEROUS)
            draw_muncher(canvas, game, i);
}

static void draw_player(struct canvas canvas, const struct munchkin *game) {
    const bool gulping = game->player.away_px % (CELL_PX / 2) > CELL_PX / 3;
    const int frame = gulping ? GULP_FRAME : game->standing ? DOWN : game->player.heading;
    struct colour ink = munchkin_ink;
    if (game->ending == ENDING_DEATH)
        ink = alarm_ink;
    else if (game->invincible_beats)
        ink = blink(game) ? silver : power_inks[0];
    draw_at(canvas, sprite_frame(munchkin_sheet, FIGURE_PX, frame), walker_on_screen(game->player),
            ink);
}

void munchkin_draw_rgb(const struct munchkin *game, uint8_t *out) {
    const struct canvas canvas = {out, MUNCHKIN_WIDTH_PX, MUNCHKIN_HEIGHT_PX, CANVAS_RGB};
    struct wall_style style = ordinary_style;
    if (is_boss_level(game))
        style.wall = boss_wall_ink;
    canvas_clear(canvas);
    draw_status(canvas, game);
    draw_walls(canvas, &style, game);
    draw_items(canvas, game);
    draw_munchies(canvas, game);
    draw_munchers(canvas, game);
    draw_player(canvas, game);
}
