// The `rgb` observation, which is also the screen that people see.
#include <stdlib.h>

#include "arcade/observe/artwork.h"
#include "arcade/observe/looks.h"
#include "draw/font.h"

enum {
    BLINK_FRAMES = 10,
    STRIDE_FRAMES = 6,
    FIRST_GHOST_POINTS = 200,
    ICON_SPACING_PX = 16,
    ICONS_Y = SCREEN_HEIGHT_PX - TILE_PX,
    MOST_LIFE_ICONS = 5,
    MOST_FRUIT_ICONS = 7,
};

static const struct colour wall_blue = {40, 56, 255}, door_pink = {255, 184, 222},
                           dot_cream = {255, 200, 168}, pacman_yellow = {255, 232, 0},
                           fright_blue = {32, 48, 224}, white = {240, 240, 255},
                           red = {255, 32, 32}, cyan = {0, 232, 255};
static const struct colour ghost_colours[GHOST_COUNT] = {[BLINKY] = {255, 24, 16},
                                                         [PINKY] = {255, 168, 232},
                                                         [INKY] = {0, 224, 232},
                                                         [CLYDE] = {255, 168, 64}};

static void draw_at(struct canvas screen, struct sprite art, int x, int y, struct colour ink) {
    sprite_draw_centred(screen, art, SCREEN_X(x), SCREEN_Y(y), ink);
}

// A bar across the doorway, on the side away from the corridor: between the two lines of a house.
static void draw_door(struct canvas screen, const struct maze *maze, int col, int row) {
    enum { THICKNESS_PX = 2, NEAR_PX = 1, FAR_PX = TILE_PX - THICKNESS_PX - NEAR_PX };
    const int x = SCREEN_COL(col) * TILE_PX, y = SCREEN_ROW(row) * TILE_PX;
    const bool open_above = maze->terrain[tile_at(col, row - 1)] == TERRAIN_OPEN;
    const bool open_below = maze->terrain[tile_at(col, row + 1)] == TERRAIN_OPEN;
    const bool open_left = maze->terrain[tile_at(col - 1, row)] == TERRAIN_OPEN;
    const bool open_right = maze->terrain[tile_at(col + 1, row)] == TERRAIN_OPEN;
    if (open_above || open_below || !(open_left || open_right))
        canvas_fill(screen, x, y + (open_below ? NEAR_PX : FAR_PX), TILE_PX, THICKNESS_PX,
                    door_pink);
    else
        canvas_fill(screen, x + (open_right ? NEAR_PX : FAR_PX), y, THICKNESS_PX, TILE_PX,
                    door_pink);
}

static void draw_maze(struct canvas screen, const struct scenery *scenery,
                      const struct maze *maze) {
    canvas_clear_to_bitmap(screen, (const uint8_t *)scenery->outline, MAZE_TOP_PX, MAZE_HEIGHT_PX,
                           wall_blue);
    const uint8_t *first = maze->terrain, *end = first + FIELD_TILES;
    for (const uint8_t *door = first; (door = memchr(door, TERRAIN_DOOR, end - door)); door++)
        draw_door(screen, maze, (int)(door - first) % FIELD_SIZE, (int)(door - first) / FIELD_SIZE);
}

static void draw_dots(struct canvas screen, const struct maze *maze, const struct record *game) {
    bool lit = game->clock / BLINK_FRAMES % 2 == 0;
    FOR_EACH_UNEATEN_DOT (dot, maze, game) {
        struct point point = dot_point(maze, dot);
        int x = point.x - CENTRE_X, y = point.y - CENTRE_Y + MAZE_TOP_PX;
        if (dot >= maze->energizer_count)
            canvas_fill(screen, x + TILE_PX / 2 - 1, y + TILE_PX / 2 - 1, 2, 2, dot_cream);
        else if (lit)
            sprite_draw(screen, artwork_energizer(), x, y, dot_cream);
    }
}

// His position works the mouth, so it rests when he does, and is then open.
static void draw_pacman(struct canvas screen, const struct pacman_record *pacman) {
    static const enum mouth bite[4] = {MOUTH_SHUT, MOUTH_OPEN, MOUTH_WIDE, MOUTH_OPEN};
    enum mouth mouth = bite[(pacman->x + pacman->y) / 2 % 4];
    draw_at(screen, artwork_pacman(mouth, pacman->facing), pacman->x, pacman->y, pacman_yellow);
}

static void draw_ghost(struct canvas screen, const struct maze *maze, const struct record *game,
                       int ghost) {
    int x = game->ghosts[ghost].x, y = game->ghosts[ghost].y;
    struct sprite body = artwork_ghost_body(game->clock / STRIDE_FRAMES % 2);
    // An eaten ghost stays alive for a tick after its points are gone, and should not flicker back.
    enum ghost_look look =
        game->ghosts[ghost].phase == MARKED_EATEN ? LOOK_EYES : ghost_look(game, ghost);
    if (look == LOOK_ABSENT)
        return;
    if (is_blue(look)) {
        draw_at(screen, body, x, y, look == LOOK_BLUE ? fright_blue : white);
        draw_at(screen, artwork_frightened_face(), x, y, look == LOOK_BLUE ? dot_cream : red);
        return;
    }
    if (look == LOOK_HUNTING)
        draw_at(screen, body, x, y, ghost_colours[ghost]);
    draw_at(screen, artwork_ghost_eyes(ghost_heading(maze, game, ghost)), x, y, white);
}

static bool would_hide_hunter(const struct record *game, int ghost) {
    const struct ghost_record *own = &game->ghosts[ghost];
    const int size = artwork_ghost_body(0).width;
    bool overlaps = false;
    for (int other = ghost + 1; other < GHOST_COUNT; other++)
        overlaps |= ghost_look(game, other) == LOOK_HUNTING &&
                    abs(game->ghosts[other].x - own->x) < size &&
                    abs(game->ghosts[other].y - own->y) < size;
    return overlaps && is_blue(ghost_look(game, ghost));
}

// Blinky is on top and Clyde at the bottom, but a blue ghost goes under any hunter that it meets.
// While there is a victim, its points stand in for both it and Pac-Man.
static void draw_actors(struct canvas screen, const struct maze *maze, const struct record *game) {
    if (!game->victim)
        draw_pacman(screen, &game->pacman);
    for (int under = true; under >= false; under--)
        for (int ghost = CLYDE; ghost >= BLINKY; ghost--)
            if (ghost != game->victim - 1 && would_hide_hunter(game, ghost) == under)
                draw_ghost(screen, maze, game, ghost);
    if (game->victim) {
        const struct ghost_record *victim = &game->ghosts[game->victim - 1];
        char buffer[FONT_NUMBER_BYTES];
        // The chain has already grown.
        font_draw_centred(screen, FONT_THIN,
                          font_number(buffer, FIRST_GHOST_POINTS << game->chain >> 1),
                          SCREEN_X(victim->x), SCREEN_Y(victim->y), cyan);
    }
}

static void draw_counter(struct canvas screen, const char *label, uint32_t number, int x) {
    char buffer[FONT_NUMBER_BYTES];
    font_draw_centred(screen, FONT_BOLD, label, x, 6, red);
    font_draw_centred(screen, FONT_BOLD, font_number(buffer, number), x, 16, white);
}

// The lives in reserve: an icon for each, or one icon and their number if they would not fit.
static void draw_lives(struct canvas screen, int spare) {
    int icons = spare > MOST_LIFE_ICONS ? 1 : spare;
    for (int i = 1; i <= icons; i++)
        sprite_draw_centred(screen, artwork_pacman(MOUTH_OPEN, LEFT), i * ICON_SPACING_PX, ICONS_Y,
                            pacman_yellow);
    if (spare > MOST_LIFE_ICONS) {
        char buffer[FONT_NUMBER_BYTES];
        font_draw(screen, FONT_BOLD, font_number(buffer, spare), ICON_SPACING_PX + 12,
                  ICONS_Y - FONT_HEIGHT_PX / 2, white);
    }
}

// The fruits of the latest levels, with this level's on the left.
static void draw_level_fruits(struct canvas screen, int level) {
    int icons = level < MOST_FRUIT_ICONS ? level : MOST_FRUIT_ICONS;
    for (int i = 0; i < icons; i++)
        sprite_draw_centred(screen, artwork_fruit(level_rules(level - i).fruit),
                            SCREEN_WIDTH_PX - (icons - i) * ICON_SPACING_PX, ICONS_Y, white);
}

void arcade_draw_rgb(const struct scenery *scenery, const struct maze *maze,
                     const struct record *game, uint8_t *out) {
    struct canvas screen = {out, SCREEN_WIDTH_PX, SCREEN_HEIGHT_PX, CANVAS_RGB};
    draw_maze(screen, scenery, maze);
    draw_dots(screen, maze, game);
    if (game->fruit_countdown)
        draw_at(screen, artwork_fruit(level_rules(game->level).fruit), maze->fruit.x, maze->fruit.y,
                white);
    draw_actors(screen, maze, game);

    draw_counter(screen, "SCORE", NUMBER(game->score), 5 * TILE_PX);
    draw_counter(screen, "LEVEL", game->level, SCREEN_WIDTH_PX - 5 * TILE_PX);
    if (game->end != END_NONE)
        font_draw_centred(screen, FONT_BOLD, "GAME OVER", SCREEN_WIDTH_PX / 2, 16, pacman_yellow);
    draw_lives(screen, game->lives - 1);
    draw_level_fruits(screen, game->level);
}
