#include "arcade/maze/terrain.h"

#include <string.h>

enum { HOUSE_COLS = 8, HOUSE_ROWS = 5, HOUSE_DOOR_COL = 3 };

#define OR_MARK_GHOSTS "; for a pen of any other shape, mark the ghosts' starts with G"

static const char house[HOUSE_ROWS][HOUSE_COLS + 1] = {
    "###--###", //
    "#      #", //
    "#      #", //
    "#      #", //
    "########",
};

static bool is_floor(const struct maze_text *text, int tile) {
    return text->symbols[tile] != SYMBOL_WALL && text->symbols[tile] != SYMBOL_DOOR;
}

static bool is_open(const struct maze_layout *layout, int tile) {
    return layout->terrain[tile] == TERRAIN_OPEN;
}

static bool place_house(struct maze_layout *layout, const struct maze_text *text, int door) {
    int left = door % FIELD_SIZE - HOUSE_DOOR_COL, top = door / FIELD_SIZE;
    if (left < text->left || left + HOUSE_COLS - 1 > text->right || top - 1 <= text->top ||
        top + HOUSE_ROWS - 1 > text->bottom)
        return maze_text_fail(text, door,
                              "the house, 8 tiles by 5, has no room at this door" OR_MARK_GHOSTS);
    for (int row = 0; row < HOUSE_ROWS; row++) {
        for (int col = 0; col < HOUSE_COLS; col++) {
            int tile = (int)tile_at(left + col, top + row);
            char symbol = house[row][col];
            if (text->symbols[tile] != symbol)
                return maze_text_fail(text, tile,
                                      "the house must be a box of wall, 8 tiles by 5 and empty, "
                                      "with ###--### as its top" OR_MARK_GHOSTS);
            if (symbol != SYMBOL_WALL)
                layout->terrain[tile] = symbol == SYMBOL_DOOR ? TERRAIN_DOOR : TERRAIN_HOUSE;
        }
    }

    int other_door = maze_text_find(text, SYMBOL_DOOR, door + 2);
    if (other_door != NO_TILE)
        return maze_text_fail(text, other_door,
                              "a second door; a maze has one house" OR_MARK_GHOSTS);
    int above = door - FIELD_SIZE;
    for (int tile = above - 1; tile <= above + 2; tile++)
        if (!is_floor(text, tile))
            return maze_text_fail(
                text, tile, "the four tiles above the house's door must be open" OR_MARK_GHOSTS);
    layout->door = maze_tile_seam(above);
    layout->has_house = true;
    return true;
}

static bool is_tunnel_row(const struct maze_text *text, int row) {
    return is_floor(text, (int)tile_at(text->left, row)) &&
           is_floor(text, (int)tile_at(text->right, row));
}

// Gives this terrain to all that can be reached from a tile through the `passable` ones.
static void fill(struct maze_layout *layout, const uint8_t passable[FIELD_TILES], int from,
                 enum terrain terrain) {
    int32_t steps[FIELD_TILES];
    maze_measure_steps(passable, maze_tile_centre(from), steps);
    for (int tile = 0; tile < FIELD_TILES; tile++)
        layout->terrain[tile] = steps[tile] != SEARCH_UNREACHED ? terrain : layout->terrain[tile];
}

// A tile that Pac-Man must be able to reach: above the house's door, his start or the first dot.
static int first_open_tile(const struct maze_layout *layout, const struct maze_text *text) {
    if (layout->has_house)
        return maze_spot_tile(layout->door);
    int tile = maze_text_find(text, SYMBOL_START, 0);
    if (tile == NO_TILE)
        tile = maze_text_find(text, SYMBOL_DOT, 0);
    return tile == NO_TILE ? maze_text_find(text, SYMBOL_ENERGIZER, 0) : tile;
}

// Opens what Pac-Man can reach. Other floor, such as spaces drawn outside, stays wall.
static bool open_corridors(struct maze_layout *layout, const struct maze_text *text) {
    const int first = first_open_tile(layout, text);
    if (first == NO_TILE)
        return maze_text_fail(text, 0, "the maze has no dots");
    uint8_t floor[FIELD_TILES] = {0};
    for (int row = text->top + 1; row < text->bottom; row++) {
        memset(floor + tile_at(0, row), is_tunnel_row(text, row), FIELD_SIZE);
        for (int col = text->left; col <= text->right; col++)
            floor[tile_at(col, row)] = is_floor(text, (int)tile_at(col, row));
    }
    if (!floor[first])
        return maze_text_fail(text, first, "the first and last rows must be wall");
    fill(layout, floor, first, TERRAIN_OPEN);
    return true;
}

// A pen is the floor that Pac-Man cannot reach around a ghost's start or behind a door. The
// outermost tiles of the text are never part of one.
static bool build_pens(struct maze_layout *layout, const struct maze_text *text) {
    uint8_t unreached[FIELD_TILES] = {0};
    for (int row = text->top + 1; row < text->bottom; row++) {
        for (int col = text->left + 1; col < text->right; col++) {
            const int tile = (int)tile_at(col, row);
            unreached[tile] = text->symbols[tile] != SYMBOL_WALL && !is_open(layout, tile);
        }
    }
    for (int tile = 0; tile < FIELD_TILES; tile++) {
        const char symbol = text->symbols[tile];
        if (symbol != SYMBOL_DOOR && !is_ghost_mark(symbol))
            continue;
        if (!unreached[tile] && !is_open(layout, tile))
            return maze_text_fail(text, tile, "doors and ghosts belong inside the outer wall");
        if (layout->terrain[tile] == TERRAIN_WALL)
            fill(layout, unreached, tile, TERRAIN_HOUSE);
        if (symbol == SYMBOL_DOOR)
            layout->terrain[tile] = TERRAIN_DOOR;
    }
    return true;
}

static bool check_top_and_bottom(const struct maze_layout *layout, const struct maze_text *text) {
    for (int col = text->left; col <= text->right; col++) {
        int top = (int)tile_at(col, text->top), bottom = (int)tile_at(col, text->bottom);
        if (is_floor(text, top) && is_open(layout, top + FIELD_SIZE))
            return maze_text_fail(text, top, "a gap in the top wall");
        if (is_floor(text, bottom) && is_open(layout, bottom - FIELD_SIZE))
            return maze_text_fail(text, bottom, "a gap in the bottom wall");
    }
    return true;
}

static bool check_sides(const struct maze_layout *layout, const struct maze_text *text) {
    for (int row = text->top; row <= text->bottom; row++) {
        int left = (int)tile_at(text->left, row), right = (int)tile_at(text->right, row);
        if (is_open(layout, left) != is_open(layout, right))
            return maze_text_fail(text, is_open(layout, left) ? left : right,
                                  "a gap in the side wall: rows must be equally long, and a tunnel "
                                  "open at both ends");
    }
    return true;
}

static bool check_reach(const struct maze_layout *layout, const struct maze_text *text) {
    for (int tile = 0; tile < FIELD_TILES; tile++) {
        const char symbol = text->symbols[tile];
        const bool is_mark = symbol == SYMBOL_START || symbol == SYMBOL_FRUIT;
        if ((is_mark || symbol == SYMBOL_DOT || symbol == SYMBOL_ENERGIZER) &&
            !is_open(layout, tile))
            return maze_text_fail(text, tile,
                                  is_mark ? "this mark is unreachable" : "this dot is unreachable");
    }
    return true;
}

bool maze_find_terrain(struct maze_layout *layout, const struct maze_text *text) {
    const int door = maze_text_find(text, SYMBOL_DOOR, 0);
    if (door != NO_TILE && layout->ghost_count == 0 && !place_house(layout, text, door))
        return false;
    return open_corridors(layout, text) && check_top_and_bottom(layout, text) &&
           check_sides(layout, text) && check_reach(layout, text) &&
           (layout->has_house || build_pens(layout, text));
}
