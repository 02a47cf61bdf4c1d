#include <stdio.h>
#include <string.h>

#include "maze_checks.h"

enum { LINE_BYTES = MAZE_COLS + 1, ARCADE_BYTES = MAZE_ROWS * LINE_BYTES };

static const char *error_of(const char *text) {
    static pacenv_error error;
    CHECK(!maze_create(text, strlen(text), &error));
    return error.message;
}

static char *arcade_copy(void) {
    static char text[ARCADE_BYTES + LINE_BYTES];
    return strncpy(text, maze_arcade_text, sizeof text - 1);
}

// Lines and columns count from 1, as in messages.
static char *edit(char *text, int line, int column, const char *symbols) {
    for (char *at = text + (line - 1) * LINE_BYTES + column - 1; *symbols;)
        *at++ = *symbols++;
    return text;
}

static int count_kind(const struct maze *maze, enum tile_kind kind) {
    int count = 0;
    for (int tile = 0; tile < FIELD_TILES; tile++)
        count += !!(maze->kind[tile] & kind);
    return count;
}

#define CHECK_SPOT(spot, screen_x, screen_y)                                                       \
    (CHECK_EQ(SCREEN_X((spot).x), screen_x), CHECK_EQ(SCREEN_Y((spot).y), screen_y))

TEST(maze_of_the_arcade_has_its_dots_and_places) {
    struct maze *maze = must_create_maze(maze_arcade_text);
    CHECK_EQ(maze->dot_count, ARCADE_DOTS);
    CHECK_EQ(maze->energizer_count, 4);
    CHECK_SPOT(maze->door, 111, 116);
    CHECK_SPOT(maze->start, 111, 212);
    CHECK_SPOT(maze->fruit, 111, 164);
    maze_destroy(maze);
}

TEST(maze_of_the_arcade_slows_ghosts_for_five_tiles_from_each_edge) {
    struct maze *maze = must_create_maze(maze_arcade_text);
    for (int tile = 0; tile < FIELD_TILES; tile++) {
        int col = SCREEN_COL(tile % FIELD_SIZE), row = SCREEN_ROW(tile / FIELD_SIZE);
        bool tunnel = row == 17 && ((col >= 0 && col <= 4) || (col >= 23 && col <= 27));
        CHECK_EQ(!!(maze->kind[tile] & KIND_TUNNEL), tunnel);
    }
    maze_destroy(maze);
}

TEST(maze_of_the_arcade_alone_has_zones_without_upward_turns) {
    struct maze *arcade = must_create_maze(maze_arcade_text);
    struct maze *fewer_dots = must_create_maze(edit(arcade_copy(), 2, 2, " "));
    struct maze *fewer_walls = must_create_maze(edit(arcade_copy(), 2, 14, ".."));
    CHECK_EQ(count_kind(arcade, KIND_NO_UP), 12);
    CHECK(arcade->kind[tile_at(COL(11), ROW(14))] & arcade->kind[tile_at(COL(16), ROW(26))] &
          KIND_NO_UP);
    CHECK_EQ(count_kind(fewer_dots, KIND_NO_UP), 12);
    CHECK_EQ(count_kind(fewer_walls, KIND_NO_UP), 0);
    CHECK(fewer_dots->has_arcade_walls && !fewer_dots->homeward[0][tile_at(COL(1), ROW(4))]);
    CHECK(!fewer_walls->has_arcade_walls && fewer_walls->homeward[0][tile_at(COL(1), ROW(4))]);
    maze_destroy(arcade);
    maze_destroy(fewer_dots);
    maze_destroy(fewer_walls);
}

TEST(maze_digest_never_changes) {
    CHECK_EQ(maze_digest_of(maze_arcade_text), 0x76A2BB9040BD837);
}

TEST(maze_digest_tells_walls_dots_and_marks_apart) {
    uint64_t arcade = maze_digest_of(maze_arcade_text);
    CHECK(maze_digest_of(edit(arcade_copy(), 2, 14, "  ")) != arcade);
    CHECK(maze_digest_of(edit(arcade_copy(), 2, 2, "o")) != arcade);
    CHECK(maze_digest_of(edit(arcade_copy(), 24, 14, "P")) != arcade);
    CHECK(maze_digest_of(edit(arcade_copy(), 18, 14, "F")) != arcade);
    CHECK_EQ(maze_digest_of(edit(edit(arcade_copy(), 24, 14, "pP"), 18, 14, "Ff")), arcade);
}

TEST(maze_numbers_energizers_then_dots_in_reading_order) {
    struct maze *maze = must_create_maze(maze_arcade_text);
    CHECK_EQ(maze->node_tile[0], tile_at(COL(1), ROW(6)));
    CHECK_EQ(maze->node_tile[3], tile_at(COL(26), ROW(26)));
    CHECK_EQ(maze->node_tile[4], tile_at(COL(1), ROW(4)));
    CHECK_EQ(maze->node_tile[maze->node[0]], tile_at(COL(13), ROW(14)));
    for (int node = 0; node < maze->node_count; node++) {
        CHECK_EQ(maze->node[maze->node_tile[node]], node);
        CHECK_EQ(!!(maze->kind[maze->node_tile[node]] & KIND_DOT), node < maze->dot_count);
        CHECK_EQ(maze->all_dots[node / 64] >> node % 64 & 1, node < maze->dot_count);
    }
    maze_destroy(maze);
}

static const char small[] = "############\n"
                            "#o........F#\n"
                            "#.###--###.#\n"
                            " .#      #. \n"
                            "#.#      #.#\n"
                            "#.#      #.#\n"
                            "#.########.#\n"
                            "#..........#\n"
                            "############\n";

TEST(maze_that_is_small_is_centred_with_its_tunnel_carried_out) {
    struct maze *maze = must_create_maze(small);
    CHECK_SPOT(maze->door, 111, 124);
    CHECK_EQ(count_kind(maze, KIND_TUNNEL), 2 * 8);
    CHECK_EQ(count_kind(maze, KIND_EDGE), 2 * 3);
    CHECK_EQ(maze->kind[tile_at(0, ROW(17))], KIND_EDGE | 1 << LEFT | 1 << RIGHT);
    maze_destroy(maze);
}

TEST(maze_single_mark_is_the_centre_of_its_tile) {
    struct maze *maze = must_create_maze(small);
    CHECK_SPOT(maze->fruit, 18 * TILE_PX + CENTRE_X, 124);
    maze_destroy(maze);
}

TEST(maze_without_a_mark_starts_on_the_nearest_tile_and_clears_it) {
    struct maze *maze = must_create_maze(small);
    CHECK_SPOT(maze->start, 13 * TILE_PX + CENTRE_X, 21 * TILE_PX + CENTRE_Y);
    CHECK(!(maze->kind[maze_spot_tile(maze->start)] & KIND_DOT));
    maze_destroy(maze);
}

TEST(maze_clears_both_tiles_of_the_usual_start) {
    CHECK_EQ(maze_digest_of(edit(arcade_copy(), 24, 14, ".o")), maze_digest_of(maze_arcade_text));
}

TEST(maze_takes_unreachable_spaces_for_wall) {
    char *text = edit(edit(arcade_copy(), 11, 1, "     "), 11, 24, "     ");
    CHECK_EQ(maze_digest_of(edit(text, 1, 1, " ")), maze_digest_of(maze_arcade_text));
}

TEST(maze_tunnel_stops_short_of_the_door) {
    struct maze *maze = must_create_maze("########\n"
                                         "........\n"
                                         "###--###\n"
                                         "#      #\n"
                                         "#      #\n"
                                         "#      #\n"
                                         "########\n");
    int door = maze_spot_tile(maze->door);
    CHECK(!((maze->kind[door] | maze->kind[door + 1]) & KIND_TUNNEL));
    CHECK(maze->kind[door - 2] & KIND_TUNNEL);
    maze_destroy(maze);
}

// The arcade's text with each line's trailing spaces stripped, and then wrapped in these strings.
static const char *resaved(const char *opening, const char *before, const char *after) {
    static char text[4096];
    char *end = text + sprintf(text, "%s", opening);
    for (const char *line = maze_arcade_text; *line; line += LINE_BYTES) {
        int length = MAZE_COLS;
        while (line[length - 1] == ' ')
            length--;
        end += sprintf(end, "%s%.*s%s", before, length, line, after);
    }
    return text;
}

TEST(maze_reads_alike_however_it_was_saved) {
    uint64_t arcade = maze_digest_of(maze_arcade_text);
    CHECK_EQ(maze_digest_of(resaved("", "", "\n")), arcade);
    CHECK_EQ(maze_digest_of(resaved("\xEF\xBB\xBF", "", "\r\n")), arcade);
    CHECK_EQ(maze_digest_of(resaved("", "", "\r")), arcade);
    CHECK_EQ(maze_digest_of(resaved("\n \n", "\n", "")), arcade);
    CHECK_EQ(maze_digest_of(resaved("", "    ", " \t \n")), arcade);
    CHECK_EQ(maze_digest_of(resaved("", "", "\r\r\n")), arcade);
    CHECK_EQ(maze_digest_of(resaved("\n", "\t\t", "\n")), arcade);
    CHECK_EQ(maze_digest_of(resaved("", " \t ", "\n\n")), arcade);
}

static char *with_line_inserted(int after_line, const char *line) {
    static char text[sizeof small + MAZE_COLS];
    int split = after_line * (int)(strchr(small, '\n') + 1 - small);
    sprintf(text, "%.*s%s\n%s", split, small, line, small + split);
    return text;
}

TEST(maze_drops_a_blank_line_that_cannot_be_a_tunnel) {
    CHECK_EQ(maze_digest_of(with_line_inserted(3, "")), maze_digest_of(small));
    CHECK_EQ(maze_digest_of(with_line_inserted(4, "")), maze_digest_of(small));
}

TEST(maze_asks_about_a_blank_line_that_could_be_a_tunnel) {
    CHECK_CONTAINS(error_of(with_line_inserted(7, "")), "line 8, column 1: this blank line");
}

TEST(maze_takes_a_full_line_of_spaces_for_a_tunnel) {
    struct maze *maze = must_create_maze(with_line_inserted(7, "            "));
    CHECK_EQ(count_kind(maze, KIND_EDGE), 4 * 3);
    maze_destroy(maze);
}

TEST(maze_errors_give_line_column_and_cause) {
    static const struct {
        int line, column;
        const char *symbols, *message;
    } cases[] = {
        {2, 5, "x", "line 2, column 5: unknown character 'x'"},
        {2, 5, "\t", "line 2, column 5: unknown character (a tab)"},
        {2, 5, "\xC2\xB7", "line 2, column 5: unknown character (not ASCII)"},
        {31, 29, "#",
         "line 31, column 29: the maze is too large: it has 29 columns and 31 rows, and the limit "
         "is 28 columns and 31 rows"},
        {32, 1, "#", "line 32, column 1: the maze is too large: it has 28 columns and 32 rows"},
        {2, 1, "\t", "line 2, column 1: a tab has no fixed width"},
        {1, 5, "G", "line 1, column 5: a gap in the top wall"},
        {12, 1, "G", "line 12, column 1: doors and ghosts belong inside"},
        {13, 15, "#", "line 13, column 15: the house must be"},
        {15, 13, ".", "line 15, column 13: the house must be"},
        {1, 5, "--", "line 1, column 5: the house, 8 tiles by 5, has no room"},
        {19, 14, "--", "line 19, column 14: a second door"},
        {12, 16, "#", "line 12, column 16: the four tiles above"},
        {1, 3, " ", "line 1, column 3: a gap in the top wall"},
        {31, 3, ".", "line 31, column 3: a gap in the bottom wall"},
        {15, 28, "#", "line 15, column 1: a gap in the side wall"},
        {2, 28, " ", "line 2, column 28: a gap in the side wall"},
        {12, 3, ".", "line 12, column 3: this dot is unreachable"},
        {12, 3, "P", "line 12, column 3: this mark is unreachable"},
        {2, 2, "PPP", "line 2, column 4: one mark too many"},
        {2, 2, "F.F", "line 2, column 4: one mark too many"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        CHECK_CONTAINS(
            error_of(edit(arcade_copy(), cases[i].line, cases[i].column, cases[i].symbols)),
            cases[i].message);
}

TEST(maze_errors_count_blank_lines_and_indentation) {
    char *text = (char *)resaved("\n\n", "  ", "\n");
    text[strlen("\n\n  ##")] = ' ';
    CHECK_CONTAINS(error_of(text), "line 3, column 5: a gap in the top wall");
}

TEST(maze_needs_a_dot) {
    char *text = arcade_copy();
    for (char *dot = text; (dot = strpbrk(dot, ".o"));)
        *dot = ' ';
    CHECK_CONTAINS(error_of(text), "no dots");
}

TEST(maze_refuses_empty_and_huge_texts) {
    static char huge[PACENV_MAX_MAZE_BYTES + 2];
    memset(huge, '\n', sizeof huge - 1);
    CHECK_CONTAINS(error_of(huge), "too large: its text has 65537 bytes, and the limit is 65536");
    CHECK_CONTAINS(error_of(huge + 1), "the maze is empty");
    CHECK_CONTAINS(error_of(""), "the maze is empty");
}

static void check_every_tile_leads_home(const struct maze *maze) {
    int door = maze_spot_tile(maze->door);
    if (!maze->has_house || maze->has_arcade_walls)
        return;
    CHECK_EQ(maze->homeward[0][door], 1 << RIGHT);
    CHECK_EQ(maze->homeward[0][door + 1], 1 << LEFT);
    for (int node = 0; node < maze->node_count; node++) {
        int tile = maze->node_tile[node];
        for (int steps = 0; tile != door; steps++) {
            int exits = maze->homeward[0][tile];
            CHECK(exits && (exits & maze->kind[tile]) == exits && steps < maze->node_count);
            tile = maze_neighbour(tile, __builtin_ctz(exits));
        }
    }
}

TEST(maze_edited_at_random_is_refused_with_a_place_or_has_right_tables) {
    static const char symbols[] = "####    ....oPF-\n";
    uint32_t random = 1;
    int accepted = 0, trials = 1000;
    for (int trial = 0; trial < trials; trial++) {
        char *text = arcade_copy();
        pacenv_error error;
        for (int change = 0; change < 6; change++) {
            random = random * 1664525 + 1013904223;
            text[(random >> 16) % ARCADE_BYTES] = symbols[(random >> 8) % strlen(symbols)];
        }
        struct maze *maze = maze_create(text, ARCADE_BYTES, &error);
        if (maze) {
            check_every_tile_leads_home(maze);
        } else {
            CHECK_CONTAINS(error.message, ", column ");
        }
        CHECK_EQ(maze_check(text, ARCADE_BYTES, &error), maze != NULL);
        accepted += maze != NULL;
        maze_destroy(maze);
    }
    CHECK(accepted > trials / 20);
}
