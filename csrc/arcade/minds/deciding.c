#include "arcade/minds/deciding.h"

#include "arcade/maze/islands.h"
#include "arcade/maze/layout.h"
#include "common/muncher.h"
#include "search/search.h"

enum { COST_EMPTY = 1, COST_PACMAN = 2, COST_ENERGIZER = -5, COST_GHOST = 20 };
enum { INTERCEPTOR_LEAD_TILES = 4 };

_Static_assert((int)MUNCHER_MEMORY_BYTES <= (int)MIND_MEMORY_BYTES, "a ghost can be a Muncher");

// Fresh bits for each ghost, from the one random state that a frame has.
static uint32_t own_random(const struct junction *junction) {
    return (uint32_t)((junction->random + ((uint64_t)junction->ghost_index << 32)) *
                          0x9E3779B97F4A7C15 >>
                      32);
}

static struct muncher_cell cell_of(unsigned tile) {
    return (struct muncher_cell){(int)(tile % FIELD_SIZE), (int)(tile / FIELD_SIZE)};
}

static struct muncher_senses sense(const struct junction *junction) {
    return (struct muncher_senses){
        .candidates = junction->candidates,
        .heading = junction->heading,
        .player_heading = junction->pacman_direction,
        .at = cell_of(junction->ahead),
        .player = cell_of(junction->pacman),
        .mood = junction->blue ? MUNCHER_FLEEING : MUNCHER_HUNTING,
        .index = junction->ghost_index,
        .lead_cells = INTERCEPTOR_LEAD_TILES,
        .cunning = junction->cunning == CUNNING_BY_LEVEL ? muncher_cunning(junction->level)
                                                         : junction->cunning,
    };
}

void muncher_aim(const struct junction *junction, int target[2]) {
    const struct muncher_senses senses = sense(junction);
    const struct muncher_cell cell = muncher_target(&senses, junction->memory);
    target[0] = cell.col;
    target[1] = cell.row;
}

static void charge(int8_t *costs, unsigned tile, int8_t cost) {
    if (costs[tile])
        costs[tile] = cost;
}

static unsigned tile_behind(const struct junction *junction) {
    return (unsigned)maze_neighbour((int)junction->ahead, junction->heading ^ 2);
}

static struct search_grid cost_tiles(const struct junction *junction, int8_t *restrict costs) {
    const struct maze *maze = junction->maze;
    for (int tile = 0; tile < FIELD_TILES; tile++)
        costs[tile] = maze->terrain[tile] == TERRAIN_OPEN ? COST_EMPTY : 0;
    for (int dot = 0; dot < maze->energizer_count; dot++)
        if (junction->uneaten[dot / 64] >> dot % 64 & 1)
            costs[maze->node_tile[dot]] = COST_ENERGIZER;
    for (int i = 0; i < GHOST_COUNT - 1; i++)
        charge(costs, junction->others[i], COST_GHOST);
    charge(costs, junction->pacman, COST_PACMAN);

    // A ghost may not turn back, so to its search the tile behind is a wall.
    costs[tile_behind(junction)] = 0;
    return maze_search_grid(costs);
}

static enum search_algorithm algorithm_of(pacenv_mind mind) {
    static const enum search_algorithm algorithms[PACENV_MIND_COUNT] = {
        [PACENV_MIND_BFS] = SEARCH_BFS,
        [PACENV_MIND_DFS] = SEARCH_DFS,
        [PACENV_MIND_UCS] = SEARCH_UCS,
        [PACENV_MIND_ASTAR] = SEARCH_ASTAR,
        [PACENV_MIND_WAVE] = SEARCH_WAVE};
    return algorithms[mind];
}

int searched_path(const struct junction *junction, int32_t path[FIELD_TILES]) {
    int8_t costs[FIELD_TILES];
    const struct search_grid grid = cost_tiles(junction, costs);
    if (!costs[junction->ahead] || !costs[junction->pacman])
        return 0;
    return search_small_path(&grid, algorithm_of(junction->mind), (int32_t)junction->ahead,
                             (int32_t)junction->pacman, path);
}

static const int step_directions[SEARCH_SIDES] = {
    [STEP_LEFT] = LEFT, [STEP_RIGHT] = RIGHT, [STEP_UP] = UP, [STEP_DOWN] = DOWN};

// A depth-first search keeps to the step that it tries first, unless that leads into a part of the
// maze without Pac-Man. Gives that step where the maze is in one piece, and otherwise none.
static int sure_depth_first_step(const struct junction *junction) {
    const uint8_t *islands = junction->maze->islands;
    const unsigned ahead = junction->ahead, behind = tile_behind(junction),
                   pacman = junction->pacman;
    if (islands[ahead] || islands[pacman] || pacman == ahead || pacman == behind ||
        maze_may_split(islands, ahead, junction->heading))
        return SEARCH_NO_STEP;
    for (int step = SEARCH_SIDES - 1; step >= 0; step--) {
        const unsigned next = (unsigned)maze_neighbour((int)ahead, step_directions[step]);
        if (next != behind && !islands[next])
            return step;
    }
    return SEARCH_NO_STEP;
}

static int first_step(const struct junction *junction) {
    const int sure =
        junction->mind == PACENV_MIND_DFS ? sure_depth_first_step(junction) : SEARCH_NO_STEP;
    if (sure != SEARCH_NO_STEP)
        return sure;
    int8_t costs[FIELD_TILES];
    const struct search_grid grid = cost_tiles(junction, costs);
    if (!costs[junction->ahead] || !costs[junction->pacman])
        return SEARCH_NO_STEP;
    return search_first_step(&grid, algorithm_of(junction->mind), (int32_t)junction->ahead,
                             (int32_t)junction->pacman);
}

// With no path, as when Pac-Man is right here or just behind, it takes the turn nearest to him.
static int follow_search(const struct junction *junction) {
    const int step = first_step(junction);
    if (step != SEARCH_NO_STEP)
        return step_directions[step];
    struct muncher_senses senses = sense(junction);
    senses.lead_cells = 0;
    return muncher_steer(&senses, junction->memory);
}

int decide(struct junction *junction) {
    const pacenv_mind mind = junction->mind;
    if (is_search(mind))
        return follow_search(junction);
    if (mind == PACENV_MIND_RANDOM)
        return muncher_wander(junction->candidates, junction->heading,
                              (uint8_t)(junction->random >> 8 * junction->ghost_index));
    const struct muncher_senses senses = sense(junction);
    return muncher_decide(&senses, own_random(junction), junction->memory);
}
