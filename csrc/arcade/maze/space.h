// "Space and time": pixels, tiles and directions.
//
// The rules speak in screen coordinates. We store them shifted so that they fit a byte and wrap by
// themselves in the tunnel: x + 16 and y - 16, hence column + 2 and row - 2. The macros below turn
// the rules' numbers into stored ones.
#pragma once

#include "common/stick.h"

enum {
    TILE_PX = 8,
    TILE_SHIFT = 3,
    CENTRE_X = 3,
    CENTRE_Y = 4,
    SCREEN_WIDTH_PX = 224,
    SCREEN_HEIGHT_PX = 288,
    MAZE_COLS = 28,
    MAZE_ROWS = 31,
    MAZE_TOP_ROW = 3, // The screen row of the maze's first line.
    FIELD_SIZE = 32,  // Stored columns and rows are below this.
    FIELD_TILES = FIELD_SIZE * FIELD_SIZE,
};

#define X(screen_x) ((screen_x) + 16)
#define Y(screen_y) ((screen_y)-16)
#define COL(screen_col) ((screen_col) + 2)
#define ROW(screen_row) ((screen_row)-2)

#define SCREEN_X(x) ((x)-X(0))
#define SCREEN_Y(y) ((y)-Y(0))
#define SCREEN_COL(col) ((col)-COL(0))
#define SCREEN_ROW(row) ((row)-ROW(0))

// The index of a stored column and row. Any values are safe: they wrap.
static inline unsigned tile_at(unsigned col, unsigned row) {
    return row % FIELD_SIZE * FIELD_SIZE + col % FIELD_SIZE;
}
