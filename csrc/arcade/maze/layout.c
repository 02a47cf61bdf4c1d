#include "arcade/maze/layout.h"

#include <limits.h>
#include <string.h>

#include "arcade/maze/text.h"
#include "search/flood.h"

enum {
    HOUSE_COLS = 8,
    HOUSE_ROWS = 5,
    HOUSE_DOOR_COL = 3,
    MOUTH_TILES = 2,
    START_ROWS_DOWN = 12, // From the tiles above the door, as in the arcade.
    FRUIT_ROWS_DOWN = 6,
};

static const char house[HOUSE_ROWS][HOUSE_COLS + 1] = {
    "###--###", //
    "#      #", //
    "#      #", //
    "#      #", //
    "########",
};

static struct spot centre_of(int tile) {
    return (struct spot){tile % FIELD_SIZE * TILE_PX + CENTRE_X,
                         tile / FIELD_SIZE * TILE_PX + CENTRE_Y};
}

// The place between a tile and the one to its right.
static struct spot seam_of(int tile) {
    struct spot spot = centre_of(tile);
    spot.x |= TILE_PX - 1;
    return spot;
}

static bool is_seam(struct spot spot) {
    return spot.x % TILE_PX != CENTRE_X;
}

// The first tile from `from` on that shows `symbol`, or SEARCH_NO_CELL.
static int find(const struct maze_text *text, char symbol, int from) {
    const char *found = memchr(text->symbols + from, symbol, FIELD_TILES - from);
    return found ? (int)(found - text->symbols) : SEARCH_NO_CELL;
}

static bool is_floor(const struct maze_text *text, int tile) {
    return text->symbols[tile] != SYMBOL_WALL && text->symbols[tile] != SYMBOL_DOOR;
}

static bool is_open(const struct maze_layout *layout, int tile) {
    return layout->terrain[tile] == TERRAIN_OPEN;
}

static bool place_house(struct maze_layout *layout, const struct maze_text *text) {
    int door = find(text, SYMBOL_DOOR, 0);
    if (door == SEARCH_NO_CELL)
        return maze_text_fail(text, 0, "the maze has no house: no wall has a door (--)");

    int left = door % FIELD_SIZE - HOUSE_DOOR_COL, top = door / FIELD_SIZE;
    if (left < text->left || left + HOUSE_COLS - 1 > text->right || top - 1 <= text->top ||
        top + HOUSE_ROWS - 1 > text->bottom)
        return maze_text_fail(text, door, "the house, 8 tiles by 5, has no room at this door");
    for (int row = 0; row < HOUSE_ROWS; row++) {
        for (int col = 0; col < HOUSE_COLS; col++) {
            int tile = (int)tile_at(left + col, top + row);
            char symbol = house[row][col];
            if (text->symbols[tile] != symbol)
                return maze_text_fail(text, tile,
                                      "the house must be a box of wall, 8 tiles by 5 and empty, "
                                      "with ###--### as its top");
            if (symbol != SYMBOL_WALL)
                layout->terrain[tile] = symbol == SYMBOL_DOOR ? TERRAIN_DOOR : TERRAIN_HOUSE;
        }
    }

    int other_door = find(text, SYMBOL_DOOR, door + 2);
    if (other_door != SEARCH_NO_CELL)
        return maze_text_fail(text, other_door, "a second door; a maze has one house");
    int above = door - FIELD_SIZE;
    for (int tile = above - 1; tile <= above + 2; tile++)
        if (!is_floor(text, tile))
            return maze_text_fail(text, tile, "the four tiles above the house's door must be open");
    layout->door = seam_of(above);
    return true;
}

static bool is_tunnel_row(const struct maze_text *text, int row) {
    return is_floor(text, (int)tile_at(text->left, row)) &&
           is_floor(text, (int)tile_at(text->right, row));
}

// Opens what can be reached from the door. Other floor, such as spaces drawn outside, stays wall.
static void open_corridors(struct maze_layout *layout, const struct maze_text *text) {
    int8_t floor[FIELD_TILES] = {0};
    for (int row = text->top + 1; row < text->bottom; row++) {
        bool tunnel = is_tunnel_row(text, row);
        for (int col = 0; col < FIELD_SIZE; col++) {
            int tile = (int)tile_at(col, row);
            bool outside = col < text->left || col > text->right;
            floor[tile] = (int8_t)(outside ? tunnel : is_floor(text, tile));
        }
    }
    struct search_grid grid = maze_search_grid(floor);
    int32_t distances[FIELD_TILES], queue[FIELD_TILES];
    search_flood(&grid, SEARCH_SIDES, maze_spot_tile(layout->door), SEARCH_NO_CELL, distances,
                 queue);
    for (int tile = 0; tile < FIELD_TILES; tile++)
        if (distances[tile] != SEARCH_UNREACHED)
            layout->terrain[tile] = TERRAIN_OPEN;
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

// Ghosts do not plan their turns this near the edge of the screen: they go straight on.
static bool check_tunnel_mouth(const struct maze_layout *layout, const struct maze_text *text,
                               int edge, int inward) {
    static const char cause[] = "a tunnel must run straight, with wall above and below, for two "
                                "tiles from each edge, and lead on to a third";
    for (int depth = 0; depth < MOUTH_TILES; depth++) {
        int tile = edge + depth * inward;
        if (is_open(layout, tile - FIELD_SIZE) || is_open(layout, tile + FIELD_SIZE))
            return maze_text_fail(text, tile, cause);
        if (!is_open(layout, tile + inward))
            return maze_text_fail(text, tile + inward, cause);
    }
    return true;
}

static bool check_tunnel_mouths(const struct maze_layout *layout, const struct maze_text *text) {
    for (int row = text->top; row <= text->bottom; row++) {
        int left = (int)tile_at(COL(0), row), right = (int)tile_at(COL(MAZE_COLS - 1), row);
        if (is_open(layout, left) && !(check_tunnel_mouth(layout, text, left, 1) &&
                                       check_tunnel_mouth(layout, text, right, -1)))
            return false;
    }
    return true;
}

static bool check_reach(const struct maze_layout *layout, const struct maze_text *text) {
    for (int tile = 0; tile < FIELD_TILES; tile++) {
        char symbol = text->symbols[tile];
        if (!is_floor(text, tile) || symbol == SYMBOL_EMPTY || is_open(layout, tile))
            continue;
        return maze_text_fail(text, tile,
                              symbol == SYMBOL_START || symbol == SYMBOL_FRUIT
                                  ? "this mark is unreachable from the house's door"
                                  : "this dot is unreachable from the house's door");
    }
    return true;
}

// The seam `rows_down` from the door's, or else the nearest open tile on the screen.
static struct spot default_spot(const struct maze_layout *layout, int rows_down) {
    int wanted = maze_spot_tile(layout->door) + rows_down * FIELD_SIZE;
    if (wanted < FIELD_TILES && is_open(layout, wanted) && is_open(layout, wanted + 1))
        return seam_of(wanted);

    int nearest = 0, least = INT_MAX;
    for (int row = 0; row < FIELD_SIZE; row++) {
        for (int col = COL(0); col < COL(MAZE_COLS); col++) {
            int tile = (int)tile_at(col, row);
            int dx = centre_of(tile).x - layout->door.x;
            int dy = centre_of(tile).y - (layout->door.y + rows_down * TILE_PX);
            if (is_open(layout, tile) && dx * dx + dy * dy < least) {
                least = dx * dx + dy * dy;
                nearest = tile;
            }
        }
    }
    return centre_of(nearest);
}

static bool place_mark(const struct maze_layout *layout, const struct maze_text *text, char mark,
                       int default_rows_down, struct spot *spot) {
    int tile = find(text, mark, 0);
    if (tile == SEARCH_NO_CELL) {
        *spot = default_spot(layout, default_rows_down);
        return true;
    }
    bool pair = text->symbols[tile + 1] == mark;
    *spot = pair ? seam_of(tile) : centre_of(tile);
    int extra = find(text, mark, tile + 1 + pair);
    return extra == SEARCH_NO_CELL ||
           maze_text_fail(text, extra, "one mark too many: use one, or two side by side");
}

static bool place_food(struct maze_layout *layout, const struct maze_text *text) {
    int start = maze_spot_tile(layout->start);
    bool any = false;
    for (int tile = 0; tile < FIELD_TILES; tile++) {
        if (tile == start || tile == start + is_seam(layout->start))
            continue;
        char symbol = text->symbols[tile];
        layout->food[tile] = symbol == SYMBOL_DOT         ? FOOD_DOT
                             : symbol == SYMBOL_ENERGIZER ? FOOD_ENERGIZER
                                                          : FOOD_NONE;
        any |= layout->food[tile] != FOOD_NONE;
    }
    return any || maze_text_fail(text, start, "the maze has no dots away from Pac-Man's start");
}

bool maze_layout_read(struct maze_layout *layout, const char *bytes, size_t length,
                      pacenv_error *error) {
    *layout = (struct maze_layout){0};
    struct maze_text text;
    if (!maze_text_read(&text, bytes, length, error) || !place_house(layout, &text))
        return false;
    open_corridors(layout, &text);
    return check_top_and_bottom(layout, &text) && check_sides(layout, &text) &&
           check_tunnel_mouths(layout, &text) && check_reach(layout, &text) &&
           place_mark(layout, &text, SYMBOL_START, START_ROWS_DOWN, &layout->start) &&
           place_mark(layout, &text, SYMBOL_FRUIT, FRUIT_ROWS_DOWN, &layout->fruit) &&
           place_food(layout, &text);
}
