#include <stdlib.h>
#include <string.h>

#include "../support/mazes.h"
#include "arcade/observe/pictures.h"
#include "check.h"

// The pictures of `game`, as of the last call of `draw`.
static uint8_t grid[GRID_PLANES][MAZE_ROWS][MAZE_COLS];
static uint8_t grayscale[GRAYSCALE_SIZE_PX][GRAYSCALE_SIZE_PX];
static uint8_t rgb[SCREEN_HEIGHT_PX][SCREEN_WIDTH_PX][3];
static struct record game;
static struct maze *maze;
static struct scenery scenery;

// The shades that docs/pictures.md promises.
enum { EYES_SHADE = 72, BLUE = 88, FLASHING = 112, DOT = 144 };
enum { PINKY_SHADE = 208, BLINKY_SHADE = 224 };

static void draw(void) {
    arcade_draw(PACENV_VIEW_GRID, &scenery, maze, &game, (uint8_t *)grid);
    arcade_draw(PACENV_VIEW_GRAYSCALE, &scenery, maze, &game, (uint8_t *)grayscale);
    arcade_draw(PACENV_VIEW_RGB, &scenery, maze, &game, (uint8_t *)rgb);
}

// Every ghost is in the house, and every dot is left.
static void start(const char *text) {
    memset(&scenery, 0, sizeof scenery);
    maze_destroy(maze);
    pacenv_error error;
    maze = maze_create(text, strlen(text), &error);
    if (!maze)
        FAIL("%s", error.message);
    game =
        (struct record){.level = 1, .lives = 3, .pacman = {.x = maze->start.x, .y = maze->start.y}};
    memcpy(game.uneaten, maze->all_dots, sizeof game.uneaten);
    for (int ghost = 0; ghost < GHOST_COUNT; ghost++)
        game.ghosts[ghost] =
            (struct ghost_record){.x = maze->door.x, .y = maze->door.y + 3 * TILE_PX};
    draw();
}

static void put_blinky(int x, int y, enum direction direction) {
    game.ghosts[BLINKY] = (struct ghost_record){.x = X(x), .y = Y(y), .direction = direction};
}

static void frighten_blinky(int ticks) {
    game.ghosts[BLINKY].blue = 1;
    game.fright_ticks[0] = ticks % 256;
    game.fright_ticks[1] = ticks / 256;
    draw();
}

static int count_bytes(const void *bytes, size_t size, int value) {
    int count = 0;
    for (size_t i = 0; i < size; i++)
        count += ((const uint8_t *)bytes)[i] == value;
    return count;
}

#define COUNT(array, value) count_bytes(array, sizeof(array), value)

static bool is_lit(int x, int y) {
    return COUNT(rgb[y][x], 0) < 3;
}

// Draws, and gives a hash of the screen around a point that is 0 if all is black there.
static uint64_t look_at(int x, int y, int reach) {
    draw();
    uint64_t hash = 0;
    for (int row = y - reach; row <= y + reach; row++)
        for (int col = x - reach; col <= x + reach; col++)
            for (int channel = 0; channel < 3; channel++)
                hash = hash * 1000003 + rgb[row][col][channel];
    return hash;
}

static void check_all_differ(const uint64_t *looks, int count) {
    for (int i = 0; i < count; i++)
        for (int other = 0; other < i; other++)
            if (looks[i] == looks[other])
                FAIL("looks %d and %d are the same", other, i);
}

// A small maze with two tunnels, thin walls, a pillar and energizers side by side.
static const char odd_maze[] = "################\n"
                               "#oo............#\n"
                               "##.#.#.####.#.##\n"
                               "  ............  \n"
                               "##.####--####.##\n"
                               "##.##      ##.##\n"
                               "##.##      ##.##\n"
                               "##.##      ##.##\n"
                               "##.##########.##\n"
                               "  ............  \n"
                               "################\n";

TEST(pictures_grid_of_a_new_level_is_the_mazes_text) {
    start(maze_arcade_text);
    for (int row = 0; row < MAZE_ROWS; row++) {
        for (int col = 0; col < MAZE_COLS; col++) {
            char symbol = maze_arcade_text[row * (MAZE_COLS + 1) + col];
            bool house = symbol == '-' || (row >= 13 && row <= 15 && col >= 11 && col <= 16);
            CHECK_EQ(grid[PLANE_WALLS][row][col], house ? 128 : symbol == '#' ? 255 : 0);
            CHECK_EQ(grid[PLANE_DOTS][row][col], symbol == '.' ? 255 : 0);
            CHECK_EQ(grid[PLANE_ENERGIZERS][row][col], symbol == 'o' ? 255 : 0);
        }
    }
}

TEST(pictures_lose_exactly_the_dot_that_is_eaten) {
    start(maze_arcade_text);
    for (int dot = 0; dot < maze->dot_count; dot++) {
        int tile = maze->node_tile[dot];
        int col = SCREEN_COL(tile % FIELD_SIZE), row = SCREEN_ROW(tile / FIELD_SIZE);
        bool energizer = dot < maze->energizer_count;
        int plane = energizer ? PLANE_ENERGIZERS : PLANE_DOTS;
        int empty_tiles = COUNT(grid[plane], 0), dot_pixels = COUNT(grayscale, DOT);
        CHECK(is_lit(col * TILE_PX + CENTRE_X, row * TILE_PX + CENTRE_Y));
        game.uneaten[dot / 8] ^= 1 << dot % 8;
        draw();
        CHECK(!is_lit(col * TILE_PX + CENTRE_X, row * TILE_PX + CENTRE_Y));
        CHECK_EQ(grid[plane][row - MAZE_TOP_ROW][col], 0);
        CHECK_EQ(COUNT(grid[plane], 0), empty_tiles + 1);
        CHECK_EQ(COUNT(grayscale, DOT), dot_pixels - (energizer ? 9 : 1));
    }
}

TEST(pictures_grid_marks_an_actor_and_the_tile_in_front) {
    start(maze_arcade_text);
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        put_blinky(51, 68, direction);
        draw();
        CHECK_EQ(grid[PLANE_GHOSTS][5][6], 255);
        CHECK_EQ(grid[PLANE_GHOSTS][5 + direction_dy[direction]][6 + direction_dx[direction]], 128);
        CHECK_EQ(COUNT(grid[PLANE_GHOSTS], 0), MAZE_ROWS * MAZE_COLS - 2);
    }
}

TEST(pictures_head_a_ghost_the_way_the_house_moves_it) {
    static const struct {
        int phase, x, dx, dy;
    } cases[] = {
        {ALIGNING, 95, 1, 0}, {EXITING, 111, 0, -1}, {ENTERING, 111, 0, 1}, {SIDLING, 104, -1, 0}};
    start(maze_arcade_text);
    for (int i = 0; i < 4; i++) {
        game.ghosts[INKY] = (struct ghost_record){.x = X(cases[i].x),
                                                  .y = Y(140),
                                                  .direction = cases[i].dx ? UP : LEFT,
                                                  .phase = cases[i].phase};
        draw();
        CHECK_EQ(grid[PLANE_GHOSTS + INKY][14 + cases[i].dy][cases[i].x / 8 + cases[i].dx], 128);
    }
}

TEST(pictures_hide_the_tunnels_far_part_only_on_the_screen) {
    start(maze_arcade_text);
    put_blinky(-10, 140, LEFT);
    draw();
    CHECK_EQ(grid[PLANE_GHOSTS][14][0], 255);
    CHECK_EQ(grid[PLANE_GHOSTS][14][27], 128);
    CHECK_EQ(grayscale[38][0], BLINKY_SHADE);
    CHECK_EQ(look_at(7, 140, 7), 0);
    put_blinky(-2, 140, LEFT);
    CHECK(look_at(7, 140, 7) != 0);
    CHECK_EQ(look_at(216, 140, 7), 0);
}

TEST(pictures_tell_hunting_blue_flashing_and_eyes_apart) {
    start(maze_arcade_text);
    uint64_t looks[4];
    put_blinky(111, 116, LEFT);
    looks[0] = look_at(111, 116, 6);
    CHECK_EQ(COUNT(grid[PLANE_BLUE], 0), MAZE_ROWS * MAZE_COLS);

    frighten_blinky(720);
    looks[1] = look_at(111, 116, 6);
    CHECK_EQ(grid[PLANE_BLUE][11][13], 255);
    CHECK(COUNT(grayscale, BLUE) && !COUNT(grayscale, BLINKY_SHADE));

    frighten_blinky(240);
    looks[2] = look_at(111, 116, 6);
    CHECK_EQ(grid[PLANE_BLUE][11][13], 175);
    CHECK(COUNT(grayscale, FLASHING) && !COUNT(grayscale, BLUE));

    game.ghosts[BLINKY].phase = EYES;
    looks[3] = look_at(111, 116, 6);
    CHECK_EQ(grid[PLANE_BLUE][11][13], 0);
    CHECK_EQ(grid[PLANE_EYES][11][13], 255);
    CHECK(COUNT(grayscale, EYES_SHADE) && !COUNT(grayscale, FLASHING));
    check_all_differ(looks, 4);
}

TEST(pictures_flash_every_14_frames_once_under_256_ticks) {
    static const int blue[] = {720, 256, 227, 200}, flashing[] = {255, 228, 199};
    start(maze_arcade_text);
    put_blinky(111, 116, LEFT);
    for (int i = 0; i < 4; i++) {
        frighten_blinky(blue[i]);
        CHECK(COUNT(grayscale, BLUE));
    }
    for (int i = 0; i < 3; i++) {
        frighten_blinky(flashing[i]);
        CHECK(COUNT(grayscale, FLASHING));
    }
}

TEST(pictures_blink_energizers_only_on_the_screen) {
    start(maze_arcade_text);
    for (game.clock = 0; game.clock < 60; game.clock++) {
        draw();
        CHECK_EQ(is_lit(11, 52), game.clock % 20 < 10);
        CHECK_EQ(COUNT(grayscale, DOT), 240 + 4 * 9);
        CHECK_EQ(COUNT(grid[PLANE_ENERGIZERS], 255), 4);
    }
}

TEST(pictures_grayscale_shows_an_actor_anywhere_and_every_dot_under_it) {
    start(maze_arcade_text);
    game.pacman.y = game.ghosts[PINKY].y; // Out of the way, in the house.
    static const int shades[] = {BLINKY_SHADE, FLASHING, EYES_SHADE};
    for (int i = 0; i < maze->node_count * 12; i++) {
        int tile = maze->node_tile[i / 12], look = i % 3;
        game.ghosts[BLINKY] = (struct ghost_record){.x = tile % FIELD_SIZE * TILE_PX + CENTRE_X,
                                                    .y = tile / FIELD_SIZE * TILE_PX + CENTRE_Y,
                                                    .direction = i % 4,
                                                    .blue = look == 1,
                                                    .phase = look == 2 ? EYES : ROAMING};
        game.fright_ticks[0] = 255;
        arcade_draw(PACENV_VIEW_GRAYSCALE, &scenery, maze, &game, (uint8_t *)grayscale);
        CHECK(COUNT(grayscale, shades[look]) >= 2);
        CHECK_EQ(COUNT(grayscale, DOT), 240 + 4 * 9);
    }
}

TEST(pictures_grayscale_lets_nothing_harmless_hide_a_hunter_or_eyes) {
    start(maze_arcade_text);
    put_blinky(111, 116, LEFT);
    game.ghosts[PINKY] = game.ghosts[BLINKY];
    game.ghosts[INKY] =
        (struct ghost_record){.x = game.pacman.x, .y = game.pacman.y, .phase = EYES};
    frighten_blinky(720);
    CHECK_EQ(COUNT(grayscale, PINKY_SHADE), 23);
    CHECK_EQ(COUNT(grayscale, EYES_SHADE), 8);
    CHECK(COUNT(grayscale, 255) >= 8);
}

TEST(pictures_rgb_shows_each_heading_and_works_the_mouth) {
    start(maze_arcade_text);
    uint64_t ghosts[DIRECTION_COUNT], pacmen[DIRECTION_COUNT + 2];
    game.pacman = (struct pacman_record){.x = X(99), .y = Y(164)};
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        put_blinky(111, 116, direction);
        game.pacman.facing = direction;
        ghosts[direction] = look_at(111, 116, 6);
        pacmen[direction] = look_at(99, 164, 6);
        CHECK(!is_lit(99 + 5 * direction_dx[direction], 164 + 5 * direction_dy[direction]));
        CHECK(is_lit(99 - 5 * direction_dx[direction], 164 - 5 * direction_dy[direction]));
    }
    for (int i = 0; i < 2; i++) {
        game.pacman.x = X(97 + 4 * i);
        pacmen[DIRECTION_COUNT + i] = look_at(97 + 4 * i, 164, 6);
    }
    check_all_differ(ghosts, DIRECTION_COUNT);
    check_all_differ(pacmen, DIRECTION_COUNT + 2);
}

TEST(pictures_rgb_has_eight_fruits) {
    static const int levels[] = {1, 2, 3, 5, 7, 9, 11, 13};
    start(maze_arcade_text);
    uint64_t looks[9] = {look_at(111, 164, 6)};
    game.fruit_countdown = 1;
    for (int i = 0; i < 8; i++) {
        game.level = levels[i];
        looks[i + 1] = look_at(111, 164, 6);
        CHECK_EQ(grid[PLANE_FRUIT][17][13], 255);
    }
    check_all_differ(looks, 9);
}

TEST(pictures_rgb_puts_points_in_place_of_pacman_and_his_victim) {
    start(maze_arcade_text);
    put_blinky(111, 116, LEFT);
    uint64_t looks[5] = {look_at(111, 116, 12)};
    game.victim = 1 + BLINKY;
    for (game.chain = 1; game.chain <= 4; game.chain++) {
        looks[game.chain] = look_at(111, 116, 12);
        CHECK(!is_lit(111, 111) && !is_lit(111, 212 - 5));
    }
    check_all_differ(looks, 5);
}

TEST(pictures_rgb_shows_every_number_of_lives) {
    start(maze_arcade_text);
    uint64_t looks[255] = {0};
    for (int i = 0; i < 255; i++) {
        game.lives = i + 1;
        for (int x = 16; x <= 80; x += 16)
            looks[i] = looks[i] * 31 + look_at(x, 280, 7);
    }
    check_all_differ(looks, 255);
}

// Floods the black from Pac-Man's start. A gap in the outline would let it into a wall's middle.
static void check_outline_is_closed(void) {
    static int queue[SCREEN_HEIGHT_PX * SCREEN_WIDTH_PX];
    memset(game.uneaten, 0, sizeof game.uneaten);
    game.pacman.x = X(-16);
    draw();
    int count = 0, reached_tiles = 0;
    queue[count++] = SCREEN_Y(maze->start.y) * SCREEN_WIDTH_PX + SCREEN_X(maze->start.x);
    for (int i = 0; i < count; i++) {
        int x = queue[i] % SCREEN_WIDTH_PX, y = queue[i] / SCREEN_WIDTH_PX;
        // No line is more than 7 pixels from a corridor.
        bool near = false;
        for (int corner = 0; corner < 9; corner++)
            near |= maze->terrain[tile_at((X(x) + corner % 3 * 7 - 7) / TILE_PX,
                                          (Y(y) + corner / 3 * 7 - 7) / TILE_PX)] == TERRAIN_OPEN;
        if (!near)
            FAIL("the outline leaks to (%d, %d)", x, y);
        reached_tiles += x % TILE_PX == 0 && y % TILE_PX == 0 &&
                         maze->terrain[tile_at(X(x) / TILE_PX, Y(y) / TILE_PX)] == TERRAIN_OPEN;
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            int next_x = x + direction_dx[direction], next_y = y + direction_dy[direction];
            if (next_x >= 0 && next_x < SCREEN_WIDTH_PX && !is_lit(next_x, next_y)) {
                rgb[next_y][next_x][0] = 1;
                queue[count++] = next_y * SCREEN_WIDTH_PX + next_x;
            }
        }
    }
    CHECK_EQ(reached_tiles, COUNT(grid[PLANE_WALLS], 0));
}

TEST(pictures_rgb_outlines_any_maze_without_a_gap) {
    start(maze_arcade_text);
    check_outline_is_closed();
    start(odd_maze);
    check_outline_is_closed();
}

static uint8_t random_up_to(int max) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (state >> 33) % (max + 1);
}

static void randomise_game(void) {
#define RANDOM_ONE(name, max) it->name = random_up_to(max);
#define RANDOM_MANY(name, count, max)                                                              \
    for (int i = 0; i < (count); i++)                                                              \
        it->name[i] = random_up_to(max);
    for (struct ghost_record *it = game.ghosts; it < game.ghosts + GHOST_COUNT; it++) {
        GHOST_FIELDS(RANDOM_ONE, RANDOM_MANY)
    }
    {
        struct pacman_record *it = &game.pacman;
        PACMAN_FIELDS(RANDOM_ONE, RANDOM_MANY)
    }
    struct record *it = &game;
    GAME_FIELDS(RANDOM_ONE, RANDOM_MANY)
    RANDOM_MANY(uneaten, MAZE_MAX_DOTS / 8, 255)
}

// A byte that is left unwritten differs between the two pictures. `make sanitize` sees strays.
#define CHECK_ALL_WRITTEN(picture, view)                                                           \
    do {                                                                                           \
        static uint8_t twin[sizeof(picture)];                                                      \
        memset(picture, 0x55, sizeof(picture));                                                    \
        memset(twin, 0xAA, sizeof twin);                                                           \
        arcade_draw(view, &scenery, maze, &game, (uint8_t *)(picture));                            \
        arcade_draw(view, &scenery, maze, &game, twin);                                            \
        CHECK(memcmp(picture, twin, sizeof twin) == 0);                                            \
    } while (0)

TEST(pictures_of_absurd_records_write_all_their_bytes_and_no_others) {
    for (int i = 0; i < 2000; i++) {
        if (i % 1000 == 0)
            start(i ? odd_maze : maze_arcade_text);
        randomise_game();
        CHECK_ALL_WRITTEN(grid, PACENV_VIEW_GRID);
        CHECK_ALL_WRITTEN(grayscale, PACENV_VIEW_GRAYSCALE);
        CHECK_ALL_WRITTEN(rgb, PACENV_VIEW_RGB);
        for (int plane = PLANE_PACMAN; plane < PLANE_BLUE; plane++)
            CHECK_EQ(COUNT(grid[plane], 255),
                     plane == PLANE_PACMAN ||
                         game.ghosts[plane - PLANE_GHOSTS].phase != ABSENT_GHOST);
    }
}

TEST(pictures_rgb_draws_any_hunter_over_any_blue_ghost) {
    for (int pair = 0; pair < GHOST_COUNT * GHOST_COUNT; pair++) {
        const int hunter = pair / GHOST_COUNT, blue = pair % GHOST_COUNT;
        if (hunter == blue)
            continue;
        start(maze_arcade_text);
        game.ghosts[hunter] = (struct ghost_record){.x = X(51), .y = Y(100)};
        const uint64_t alone = look_at(51, 100, 8);
        game.ghosts[blue] = (struct ghost_record){.x = X(51), .y = Y(100), .blue = 1};
        CHECK_EQ(look_at(51, 100, 8), alone);
    }
}

TEST(pictures_show_nothing_of_an_absent_ghost) {
    start(maze_arcade_text);
    const uint64_t empty = look_at(51, 100, 8);
    put_blinky(51, 100, LEFT);
    game.ghosts[BLINKY].phase = ABSENT_GHOST;
    CHECK_EQ(look_at(51, 100, 8), empty);
    CHECK_EQ(COUNT(grid[PLANE_GHOSTS + BLINKY], 0), MAZE_TILES);
    CHECK_EQ(COUNT(grid[PLANE_EYES], 0), MAZE_TILES);
    CHECK_EQ(COUNT(grayscale, BLINKY_SHADE) + COUNT(grayscale, EYES_SHADE), 0);
}

TEST(pictures_rgb_draws_every_door_of_every_pen) {
    start(pens_maze_text);
    for (int ghost = 0; ghost < GHOST_COUNT; ghost++)
        game.ghosts[ghost].phase = ABSENT_GHOST;
    draw();
    int doors = 0, pink = 0;
    for (int tile = 0; tile < FIELD_TILES; tile++)
        doors += maze->terrain[tile] == TERRAIN_DOOR;
    for (int y = 0; y < SCREEN_HEIGHT_PX; y++)
        for (int x = 0; x < SCREEN_WIDTH_PX; x++)
            pink += memcmp(rgb[y][x], (uint8_t[]){255, 184, 222}, 3) == 0;
    CHECK(doors > 2);
    CHECK_EQ(pink, doors * 2 * TILE_PX);
}

TEST(pictures_are_whole_while_another_thread_prepares_the_scenery) {
    start(maze_arcade_text);
    const uint64_t expected = look_at(111, 143, 111);
    memset(&scenery, 0, sizeof scenery);
    scenery.progress[PACENV_VIEW_RGB] = SCENERY_PREPARING;
    CHECK_EQ(look_at(111, 143, 111), expected);
}
