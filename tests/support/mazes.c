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

const char pens_maze_text[] =
    "####################\n"
    "#o.......##.......o#\n"
    "..###-##....######..\n"
    "#.#   ##.##.- 2 ##.#\n"
    "#.#1#  -.##.##  ##.#\n"
    "#.######....######.#\n"
    "#........##........#\n"
    "#.#####......#####.#\n"
    "#.#3  #.####.##4##.#\n"
    "#.#####.####.#####.#\n"
    "#........P.........#\n"
    "####################\n";

const char open_maze_text[] =
    "%%%%%%%%%%%%%%%%%%%%%%%%%%%%\n"
    "...o..........G.............\n"
    "..%%%%.%%%%%.%%.%%%%%.%%%%..\n"
    "%.%..........%%..........%.%\n"
    "%...%%%%.%%......%%.%%%%...%\n"
    "%%%.%G  .%%.%%%%.%%....%.%%%\n"
    " ...%%%%......P.....%%.%..o \n"
    "%%%%%%%%%%%%%%%%%%%%%%%%%%%%\n";
// clang-format on

// Fills a small rectangle with one of the symbols, or a whole line with a tunnel.
static void scribble(char *text, const char *symbols, uint64_t *random) {
    const int cols = (int)strcspn(text, "\n"), rows = (int)strlen(text) / (cols + 1);
    const char symbol = symbols[roll(random, strlen(symbols))];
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

// Scribbles on a maze many times, and keeps each change that leaves it playable and leaves a door.
static void roughen(char text[MAZE_TEXT_BYTES], const char *base, const char *symbols,
                    uint64_t *random) {
    const size_t length = strlen(base);
    memcpy(text, base, length + 1);
    for (uint32_t tries = 4U << roll(random, 8); tries > 0; tries--) {
        char changed[MAZE_TEXT_BYTES];
        memcpy(changed, text, length + 1);
        scribble(changed, symbols, random);
        if ((strchr(changed, '-') || !strchr(base, '-')) && maze_check(changed, length, NULL))
            memcpy(text, changed, length);
    }
}

void make_rough_maze(char text[MAZE_TEXT_BYTES], uint64_t *random) {
    roughen(text, roll(random, 3) ? maze_arcade_text : small_maze_text, "####....   oPF", random);
}

void make_rough_houseless_maze(char text[MAZE_TEXT_BYTES], uint64_t *random) {
    const bool pens = roll(random, 2);
    roughen(text, pens ? pens_maze_text : open_maze_text,
            roll(random, 2) ? "########........      ooPF--G" : "####....   oPF", random);
}
