// Draws a plan (see plan.h) in tiles. Every tile is drawn together with its mirror image.
#include "arcade/maze/generator.h"

#include <string.h>

#include "arcade/maze/plan.h"
#include "arcade/maze/text.h"

enum {
    LINE_BYTES = MAZE_COLS + 1,
    HALF_COLS = MAZE_COLS / 2,
    PITCH = 3, // Tiles from one corridor to the next, with the thinnest wall between them.
    OUTER_X = 1,
    LEAST_INNER_X = 4,
    INNER_X_CHOICES = 3,
    HOUSE_SIDE_X = 9,
    MIDDLE_X = 12,
};

struct drawing {
    struct maze_plan plan;
    int y[PLAN_ROWS + 1];                // Of the corridor above each row of cells.
    int x[PLAN_ROWS + 1][PLAN_COLS + 1]; // Of the corridor to the left of each cell.
    char *text;
};

static bool has_corridor_above(const struct maze_plan *plan, int row, int col) {
    return PLAN_BLOCK(plan, row - 1, col) != PLAN_BLOCK(plan, row, col);
}

static bool has_corridor_on_left(const struct maze_plan *plan, int row, int col) {
    return PLAN_BLOCK(plan, row, col - 1) != PLAN_BLOCK(plan, row, col);
}

static void place_corridors(struct drawing *drawing, struct twister *random) {
    const struct maze_plan *plan = &drawing->plan;
    // The rows leave one tile over, which goes to any row but the house's.
    int tall_row = twister_below(random, PLAN_ROWS - PLAN_HOUSE_ROWS);
    tall_row += tall_row >= plan->house_row ? PLAN_HOUSE_ROWS : 0;

    // The outer columns have tiles to spare too, so each corridor between them chooses its place.
    for (int row = 0, inner_x = 0; row <= PLAN_ROWS; row++) {
        if (row == 0 || !has_corridor_on_left(plan, row - 1, PLAN_INNER))
            inner_x = LEAST_INNER_X + twister_below(random, INNER_X_CHOICES);
        const int x[PLAN_COLS + 1] = {OUTER_X, inner_x, HOUSE_SIDE_X, MIDDLE_X, HALF_COLS - 1};
        memcpy(drawing->x[row], x, sizeof x);
        drawing->y[row] = 1 + PITCH * row + (row > tall_row);
    }
}

static void draw(struct drawing *drawing, int x, int y, char symbol) {
    char *line = drawing->text + y * LINE_BYTES;
    line[x] = line[MAZE_COLS - 1 - x] = symbol;
}

// As in the arcade, the corridors around the house have no dots.
static void draw_corridor_tile(struct drawing *drawing, int x, int y) {
    const int *house_y = &drawing->y[drawing->plan.house_row];
    const bool by_house =
        y > house_y[0] - PITCH && y < house_y[PLAN_HOUSE_ROWS] + PITCH && x > HOUSE_SIDE_X - PITCH;
    draw(drawing, x, y, by_house ? SYMBOL_EMPTY : SYMBOL_DOT);
}

static void draw_corridors(struct drawing *drawing) {
    for (int row = 0; row <= PLAN_ROWS; row++) {
        for (int col = 0; col < PLAN_COLS; col++) {
            const int left = drawing->x[row][col], top = drawing->y[row];
            if (has_corridor_above(&drawing->plan, row, col))
                for (int x = left; x <= drawing->x[row][col + 1]; x++)
                    draw_corridor_tile(drawing, x, top);
            if (row < PLAN_ROWS && has_corridor_on_left(&drawing->plan, row, col))
                for (int y = top; y <= drawing->y[row + 1]; y++)
                    draw_corridor_tile(drawing, left, y);
        }
        if (drawing->plan.has_tunnel[row])
            for (int x = 0; x < drawing->x[row][PLAN_INNER]; x++)
                draw(drawing, x, drawing->y[row], SYMBOL_EMPTY);
    }
}

static void draw_house_and_start(struct drawing *drawing) {
    enum { INSIDE_ROWS = 3, INSIDE_HALF_COLS = 3 };
    const int *house_y = &drawing->y[drawing->plan.house_row], door_y = house_y[0] + 1;
    draw(drawing, HALF_COLS - 1, door_y, SYMBOL_DOOR);
    for (int y = door_y + 1; y <= door_y + INSIDE_ROWS; y++)
        for (int x = HALF_COLS - INSIDE_HALF_COLS; x < HALF_COLS; x++)
            draw(drawing, x, y, SYMBOL_EMPTY);
    draw(drawing, HALF_COLS - 1, house_y[PLAN_START_ROWS_DOWN], SYMBOL_START);
}

// Puts an energizer on the outer corridor, beside `first_row` or the row after it.
static void draw_energizer(struct drawing *drawing, struct twister *random, int first_row) {
    int rows[2] = {0}, count = 0;
    for (int row = first_row; row < first_row + 2; row++)
        if (has_corridor_on_left(&drawing->plan, row, PLAN_OUTER))
            rows[count++] = row;
    const int top = drawing->y[rows[twister_below(random, count)]];
    draw(drawing, OUTER_X, top + 1 + twister_below(random, PITCH - 1), SYMBOL_ENERGIZER);
}

void maze_generate(const uint32_t *seed, size_t seed_words, char out[PACENV_MAZE_TEXT_BYTES]) {
    memset(out, SYMBOL_WALL, MAZE_ROWS * LINE_BYTES);
    for (int y = 0; y < MAZE_ROWS; y++)
        out[y * LINE_BYTES + MAZE_COLS] = '\n';
    out[MAZE_ROWS * LINE_BYTES] = 0;

    struct twister random;
    twister_seed(&random, seed, seed_words);
    struct drawing drawing = {.text = out};
    maze_plan_make(&drawing.plan, &random);
    place_corridors(&drawing, &random);
    draw_corridors(&drawing);
    draw_house_and_start(&drawing);
    draw_energizer(&drawing, &random, 0);
    draw_energizer(&drawing, &random, PLAN_ROWS - 2);
}
