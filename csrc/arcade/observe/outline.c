// The outline of any maze's walls, for the `rgb` picture.
//
// A line runs through the middle of the wall tiles that border a corridor. A second line runs
// along those that border the void: the house, and whatever lies around the maze.
#include "arcade/observe/looks.h"
#include "draw/sprite.h"
#include "search/flood.h"

// A tile's neighbours as bits, clockwise, so that a quarter turn is a rotation by two.
enum { N = 1, NE = 2, E = 4, SE = 8, S = 16, SW = 32, W = 64, NW = 128 };

enum region { CORRIDOR, VOID, REGION_COUNT };

// A piece is drawn, in each of its four turns, where of the neighbours `asked` exactly those in
// `found` belong to the region.
static const struct piece {
    enum region region;
    uint8_t asked, found;
} pieces[] = {
    {CORRIDOR, W | N | E, N},                 // A side.
    {CORRIDOR, W | N | E | S, W | N},         // The corner of a block.
    {CORRIDOR, W | NW | N, NW},               // The outer side of a bend.
    {CORRIDOR, W | N | E | S, W | N | E},     // The end of a thin wall.
    {CORRIDOR, W | N | E | S, W | N | E | S}, // A pillar.
    {VOID, W | N | E, N},
    {VOID, W | N, W | N},
    {VOID, W | NW | N, NW},
};

// clang-format off
static const struct sprite piece_art = SPRITE(71,
    "........ ........ ....#... ........ ........ ######## .....### #......."
    "........ ........ ....#... ........ ........ ........ ...##... ........"
    "........ ........ ...#.... ........ ...##... ........ ..#..... ........"
    "........ ........ ..#..... ...##... ..#..... ........ .#...... ........"
    "######## ......## ##...... ...##... ........ ........ .#...... ........"
    "........ .....#.. ........ ...##... ........ ........ #....... ........"
    "........ ....#... ........ ...##... ........ ........ #....... ........"
    "........ ....#... ........ ...##... ........ ........ #....... ........");
// clang-format on

static uint8_t neighbours_in(const bool region[FIELD_TILES], int col, int row) {
    static const int dx[8] = {0, 1, 1, 1, 0, -1, -1, -1}, dy[8] = {-1, -1, 0, 1, 1, 1, 0, -1};
    uint8_t found = 0;
    for (int i = 0; i < 8; i++)
        found |= region[tile_at(col + dx[i], row + dy[i])] << i;
    return found;
}

// Wall that borders no corridor is void if it reaches the edge of the screen, and otherwise is the
// inside of a block.
static void find_regions(const struct maze *maze, bool regions[REGION_COUNT][FIELD_TILES]) {
    for (int tile = 0; tile < FIELD_TILES; tile++)
        regions[CORRIDOR][tile] = maze->terrain[tile] == TERRAIN_OPEN;

    // A search needs a closed row above and below its grid.
    enum { MARGIN = FIELD_SIZE, CELLS = FIELD_TILES + 2 * MARGIN };
    int8_t passable[CELLS] = {0};
    bool remote[FIELD_TILES];
    for (int tile = 0; tile < FIELD_TILES; tile++) {
        int col = tile % FIELD_SIZE, row = tile / FIELD_SIZE;
        remote[tile] = !neighbours_in(regions[CORRIDOR], col, row);
        passable[MARGIN + tile] = (int8_t)(remote[tile] || col < COL(0) || col >= COL(MAZE_COLS));
    }
    struct search_grid grid = {
        .cells = passable, .width = FIELD_SIZE, .height = CELLS / FIELD_SIZE, .wraps = true};
    int32_t distances[CELLS], queue[CELLS];
    search_flood(&grid, SEARCH_SIDES, MARGIN, SEARCH_NO_CELL, distances, queue);
    for (int tile = 0; tile < FIELD_TILES; tile++)
        regions[VOID][tile] = maze->terrain[tile] == TERRAIN_HOUSE ||
                              (remote[tile] && distances[MARGIN + tile] != SEARCH_UNREACHED);
}

static uint8_t turned(uint8_t neighbours, int quarters) {
    return neighbours << 2 * quarters | neighbours >> (8 - 2 * quarters);
}

// Row y of a tile's picture is byte y of the result.
static uint64_t piece_bits(int piece, int quarters) {
    struct sprite art = sprite_turned(sprite_frame(piece_art, TILE_PX, piece), quarters);
    uint64_t bits = 0;
    for (int i = 0; i < TILE_PX * TILE_PX; i++)
        bits |= (uint64_t)(sprite_at(art, i % TILE_PX, i / TILE_PX) == '#') << i;
    return bits;
}

// The picture that each region gives a wall tile, for every set of neighbours.
static void assemble_pieces(uint64_t pictures[REGION_COUNT][256]) {
    for (int i = 0; i < (int)(sizeof pieces / sizeof *pieces); i++) {
        for (int quarters = 0; quarters < 4; quarters++) {
            uint64_t bits = piece_bits(i, quarters);
            uint8_t asked = turned(pieces[i].asked, quarters);
            uint8_t found = turned(pieces[i].found, quarters);
            for (int neighbours = 0; neighbours < 256; neighbours++)
                if ((neighbours & asked) == found)
                    pictures[pieces[i].region][neighbours] |= bits;
        }
    }
}

void arcade_prepare_outline(struct scenery *scenery, const struct maze *maze) {
    bool regions[REGION_COUNT][FIELD_TILES];
    find_regions(maze, regions);
    uint64_t pictures[REGION_COUNT][256] = {0};
    assemble_pieces(pictures);
    for (int row = 0; row < MAZE_ROWS; row++) {
        for (int col = 0; col < MAZE_COLS; col++) {
            int stored_col = COL(col), stored_row = ROW(MAZE_TOP_ROW + row);
            if (terrain_under(maze, col, row) != TERRAIN_WALL ||
                regions[VOID][tile_at(stored_col, stored_row)])
                continue;
            uint64_t bits = 0;
            for (int region = 0; region < REGION_COUNT; region++)
                bits |= pictures[region][neighbours_in(regions[region], stored_col, stored_row)];
            for (int y = 0; y < TILE_PX; y++)
                scenery->outline[row * TILE_PX + y][col] = bits >> y * TILE_PX;
        }
    }
}
