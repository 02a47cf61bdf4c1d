#include "arcade/maze/places.h"

#include <limits.h>
#include <string.h>

enum {
    START_ROWS_DOWN = 12, // From the tiles above the door, as in the arcade.
    FRUIT_ROWS_DOWN = 6,
    HOUSE_MIDDLE_ROWS_DOWN = 3,
    SAFE_STEPS = 8, // How far from the ghosts a start that we choose should be.
};

// The door's place in the arcade, from which a maze without a house reckons its defaults.
static const struct spot arcade_door = {X(111), Y(116)};

// A digit claims its place in the order. The other marks fill what is left, in reading order.
void maze_place_marked_ghosts(struct maze_layout *layout, const struct maze_text *text) {
    int tiles[MAZE_MAX_GHOSTS];
    for (int ghost = 0; ghost < MAZE_MAX_GHOSTS; ghost++)
        tiles[ghost] = maze_text_find(text, (char)(SYMBOL_FIRST_GHOST + ghost), 0);
    for (int tile = 0; tile < FIELD_TILES; tile++) {
        const char symbol = text->symbols[tile];
        if (!is_ghost_mark(symbol) ||
            (symbol != SYMBOL_GHOST && tiles[symbol - SYMBOL_FIRST_GHOST] == tile))
            continue;
        int ghost = 0;
        while (ghost < MAZE_MAX_GHOSTS && tiles[ghost] != NO_TILE)
            ghost++;
        if (ghost < MAZE_MAX_GHOSTS)
            tiles[ghost] = tile;
    }
    for (int ghost = 0; ghost < MAZE_MAX_GHOSTS; ghost++)
        if (tiles[ghost] != NO_TILE)
            layout->ghosts[layout->ghost_count++].spot = maze_tile_centre(tiles[ghost]);
}

static void place_house_ghosts(struct maze_layout *layout) {
    const uint8_t x = layout->door.x, y = layout->door.y + HOUSE_MIDDLE_ROWS_DOWN * TILE_PX;
    layout->ghost_count = MAZE_MAX_GHOSTS;
    layout->ghosts[0] = (struct ghost_start){.spot = layout->door, .direction = LEFT};
    layout->ghosts[1] = (struct ghost_start){.spot = {x, y}, .direction = DOWN};
    layout->ghosts[2] = (struct ghost_start){.spot = {x - 2 * TILE_PX, y}, .direction = UP};
    layout->ghosts[3] = (struct ghost_start){.spot = {x + 2 * TILE_PX, y}, .direction = UP};
}

// The open tile on the screen that is nearest to a point, among those with the highest `safety`.
static struct spot nearest_spot(const struct maze_layout *layout, int x, int y,
                                const uint8_t safety[FIELD_TILES]) {
    int nearest = 0, least = INT_MAX, highest = 0;
    for (int row = 0; row < FIELD_SIZE; row++) {
        for (int col = COL(0); col < COL(MAZE_COLS); col++) {
            const int tile = (int)tile_at(col, row);
            if (layout->terrain[tile] != TERRAIN_OPEN || safety[tile] < highest)
                continue;
            const int dx = maze_tile_centre(tile).x - x, dy = maze_tile_centre(tile).y - y;
            if (safety[tile] > highest || dx * dx + dy * dy < least) {
                highest = safety[tile];
                least = dx * dx + dy * dy;
                nearest = tile;
            }
        }
    }
    return maze_tile_centre(nearest);
}

// The seam `rows_down` from the door's, or else the nearest open tile.
static struct spot default_spot(const struct maze_layout *layout, int rows_down) {
    static const uint8_t all_alike[FIELD_TILES];
    const struct spot door = layout->has_house ? layout->door : arcade_door;
    const int wanted = maze_spot_tile(door) + rows_down * FIELD_SIZE;
    if (wanted < FIELD_TILES && layout->terrain[wanted] == TERRAIN_OPEN &&
        layout->terrain[wanted + 1] == TERRAIN_OPEN)
        return maze_tile_seam(wanted);
    return nearest_spot(layout, door.x, door.y + rows_down * TILE_PX, all_alike);
}

static int count_food(const struct maze_layout *layout) {
    int count = 0;
    for (int tile = 0; tile < FIELD_TILES; tile++)
        count += layout->food[tile] != FOOD_NONE;
    return count;
}

// The start itself if it is more than `too_near` steps from every ghost. Otherwise the nearest tile
// that is SAFE_STEPS from them, or as far as the maze allows. Food under the start is lost, so
// energizers count as a step less safe, and a maze's only dot is avoided.
static struct spot safe_start(const struct maze_layout *layout, int too_near) {
    uint8_t safety[FIELD_TILES];
    memset(safety, SAFE_STEPS, sizeof safety);
    for (int ghost = 0; ghost < (layout->has_house ? 1 : layout->ghost_count); ghost++) {
        int32_t steps[FIELD_TILES];
        maze_measure_steps(layout->terrain, layout->ghosts[ghost].spot, steps);
        for (int tile = 0; tile < FIELD_TILES; tile++)
            if (steps[tile] != SEARCH_UNREACHED && steps[tile] < safety[tile])
                safety[tile] = (uint8_t)steps[tile];
    }
    const bool only_dot = count_food(layout) == 1;
    for (int tile = 0; tile < FIELD_TILES; tile++) {
        if (only_dot && layout->food[tile] != FOOD_NONE)
            safety[tile] = 0;
        safety[tile] -= layout->food[tile] == FOOD_ENERGIZER && safety[tile] > 0;
    }
    const struct spot start = layout->start;
    const int tile = maze_spot_tile(start);
    if (safety[tile] > too_near && safety[tile + is_seam(start)] > too_near)
        return start;
    return nearest_spot(layout, start.x, start.y, safety);
}

static bool place_mark(const struct maze_layout *layout, const struct maze_text *text, char mark,
                       int default_rows_down, struct spot *spot) {
    const int tile = maze_text_find(text, mark, 0);
    if (tile == NO_TILE) {
        *spot = default_spot(layout, default_rows_down);
        return true;
    }
    const bool pair = text->symbols[tile + 1] == mark;
    *spot = pair ? maze_tile_seam(tile) : maze_tile_centre(tile);
    const int extra = maze_text_find(text, mark, tile + 1 + pair);
    return extra == NO_TILE ||
           maze_text_fail(text, extra, "one mark too many: use one, or two side by side");
}

static void place_food(struct maze_layout *layout, const struct maze_text *text) {
    for (int tile = 0; tile < FIELD_TILES; tile++)
        layout->food[tile] = text->symbols[tile] == SYMBOL_DOT         ? FOOD_DOT
                             : text->symbols[tile] == SYMBOL_ENERGIZER ? FOOD_ENERGIZER
                                                                       : FOOD_NONE;
}

bool maze_place_rest(struct maze_layout *layout, const struct maze_text *text) {
    place_food(layout, text);
    if (!place_mark(layout, text, SYMBOL_START, START_ROWS_DOWN, &layout->start) ||
        !place_mark(layout, text, SYMBOL_FRUIT, FRUIT_ROWS_DOWN, &layout->fruit))
        return false;
    if (layout->has_house) {
        place_house_ghosts(layout);
    } else {
        if (maze_text_find(text, SYMBOL_START, 0) == NO_TILE)
            layout->start = safe_start(layout, SAFE_STEPS - 1);
        layout->door = layout->start;
    }

    const int start = maze_spot_tile(layout->start);
    layout->food[start] = layout->food[start + is_seam(layout->start)] = FOOD_NONE;
    const int count = count_food(layout);
    _Static_assert(MAZE_MAX_DOTS == 768, "as the message says");
    if (count >= MAZE_MAX_DOTS)
        return maze_text_fail(text, 0, "too many dots: a maze has at most 767");
    return count > 0 ||
           maze_text_fail(text, start, "the maze has no dots away from Pac-Man's start");
}

struct spot maze_playable_start(const struct maze_layout *layout) {
    // The steps are measured only if the start is in one of the rows where Blinky could be so near.
    const bool near = layout->has_house && layout->start.y + TILE_PX >= layout->door.y &&
                      layout->start.y <= layout->door.y + TILE_PX;
    return near ? safe_start(layout, 1) : layout->start;
}
