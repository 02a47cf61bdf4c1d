#include "mazes.h"

#include <string.h>

#include "worlds.h"

// clang-format off
const char small_maze_text[] =
    "################\n"
    "#o............o#\n"
    "#.#.########.#.#\n"
    "#.#..........#.#\n"
    "#.#.###--###.#.#\n"
    "#...#      #...#\n"
    "###.#      #.###\n"
    "   .#      #.   \n"
    "###.########.###\n"
    "#......FF......#\n"
    "#.####.##.####.#\n"
    "#......PP......#\n"
    "################\n";
// clang-format on

// Fills a small rectangle with one symbol, or a whole line with a tunnel.
static void scribble(char *text, int cols, int rows, uint64_t *random) {
    static const char symbols[] = "####....   oPF";
    const char symbol = symbols[roll(random, sizeof symbols - 1)];
    const int left = (int)roll(random, cols), top = (int)roll(random, rows);
    const int right = left + (int)roll(random, 3), bottom = top + (int)roll(random, 2);
    if (roll(random, 40) == 0) {
        memset(text + top * (cols + 1), '.', cols);
        return;
    }
    for (int row = top; row <= bottom && row < rows; row++)
        for (int col = left; col <= right && col < cols; col++)
            text[row * (cols + 1) + col] = symbol;
}

void make_rough_maze(char text[MAZE_TEXT_BYTES], uint64_t *random) {
    const char *base = roll(random, 3) ? maze_arcade_text : small_maze_text;
    const size_t length = strlen(base);
    const int cols = (int)strcspn(base, "\n"), rows = (int)length / (cols + 1);
    memcpy(text, base, length + 1);
    for (uint32_t tries = 4U << roll(random, 8); tries > 0; tries--) {
        char changed[MAZE_TEXT_BYTES];
        pacenv_error error;
        memcpy(changed, text, length);
        scribble(changed, cols, rows, random);
        if (maze_check(changed, length, &error))
            memcpy(text, changed, length);
    }
}
