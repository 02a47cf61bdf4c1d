#include "invariants.h"

#include <stdlib.h>
#include <string.h>

// --- The arcade game ---

static unsigned tile_under(int x, int y) {
    return tile_at((unsigned)x / TILE_PX, (unsigned)y / TILE_PX);
}

static bool is_in_house(const struct maze *maze, const struct ghost_record *ghost) {
    const int side = abs(ghost->x - maze->door.x), depth = ghost->y - maze->door.y;
    return depth >= 0 && depth <= 28 && side <= (depth < 20 ? 0 : 16);
}

static const char *ghost_fault(const struct maze *maze, const struct ghost_record *ghost,
                               bool fright) {
    if (ghost->phase >= EYES ? !ghost->blue : ghost->blue && !fright)
        return "a ghost's colour does not fit its state";
    if (ghost->phase != ROAMING && ghost->phase != MARKED_EATEN && ghost->phase != EYES)
        return is_in_house(maze, ghost) ? NULL : "a ghost has strayed from the house";
    if (maze->terrain[tile_under(ghost->x, ghost->y)] != TERRAIN_OPEN)
        return "a ghost is in a wall";
    const bool vertical = ghost->direction == UP || ghost->direction == DOWN;
    if (vertical ? ghost->x % TILE_PX != CENTRE_X : ghost->y % TILE_PX != CENTRE_Y)
        return "a ghost is off the middle of its corridor";
    if (!(maze->kind[tile_at(ghost->ahead_col, ghost->ahead_row)] >> ghost->next & 1))
        return "a ghost plans to enter a wall";
    return NULL;
}

const char *arcade_fault(const struct world *world, const struct record *game) {
    const struct arcade_world *arcade = arcade_world(world);
    const struct maze *maze = arcade->mazes[arcade_find_maze(arcade, game->maze_digest)].maze;
    const unsigned tile = tile_under(game->pacman.x, game->pacman.y), node = maze->node[tile];
    if (maze->terrain[tile] != TERRAIN_OPEN)
        return "Pac-Man is in a wall";
    if ((int)node < maze->dot_count && game->uneaten[node / 8] >> node % 8 & 1)
        return "Pac-Man stands on a dot";
    if (game->victim && !game->ghosts[game->victim - 1].blue)
        return "the victim is not blue";
    if (NUMBER(game->score) % 10 || game->extra_life_given != (NUMBER(game->score) >= 10000))
        return "the score is impossible";
    const char *fault = NULL;
    for (int name = BLINKY; name < GHOST_COUNT && !fault; name++)
        fault = ghost_fault(maze, &game->ghosts[name], NUMBER(game->fright_ticks));
    return fault;
}

const char *arcade_step_fault(const struct record *before, const struct record *after, int eaten) {
    uint8_t returned = 0;
    for (size_t i = 0; i < sizeof after->uneaten; i++)
        returned |= after->uneaten[i] & ~before->uneaten[i];
    if (returned || NUMBER(after->dots) != NUMBER(before->dots) + (uint32_t)eaten)
        return "dots are not conserved";
    if (NUMBER(after->score) < NUMBER(before->score) + 10 * (uint32_t)eaten)
        return "the score has not kept up with the dots";
    return NULL;
}

// --- Munchkin ---

static bool is_in_wall(const struct munchkin *game, struct walker walker) {
    return walker.away_px && (munchkin_neighbours[walker.behind][walker.heading] != walker.cell ||
                              !(game->maze.ways[walker.behind] >> walker.heading & 1));
}

const char *munchkin_fault(const struct munchkin *game) {
    if (is_in_wall(game, game->player))
        return "Munchkin is in a wall";
    for (size_t i = 0; i < MUNCHIES; i++) {
        const struct walker munchie = crowd_walker(&game->munchies, i);
        if (is_in_wall(game, munchie) || munchie.cell == BOX_CELL)
            return "a Munchie is in a wall or the box";
    }
    for (size_t i = 0; i < MAX_MUNCHERS; i++) {
        if (is_in_wall(game, crowd_walker(&game->munchers, i)))
            return "a Muncher is in a wall";
        if (game->munchers.kind[i] == MUNCHER_EDIBLE && !game->power_beats)
            return "a Muncher is edible without power";
    }
    return NULL;
}

const char *munchkin_step_fault(const struct munchkin *before, const struct munchkin *after,
                                int eaten) {
    for (size_t i = 0; i < MUNCHIES; i++)
        if (after->munchies.kind[i] != MUNCHIE_GONE &&
            after->munchies.kind[i] != before->munchies.kind[i])
            return "a Munchie has come back or changed";
    if (after->munchies_eaten != before->munchies_eaten + eaten)
        return "Munchies are not conserved";
    if (munchkin_score(after) < munchkin_score(before) + eaten)
        return "the score has not kept up with the Munchies";
    return NULL;
}

// --- Observations ---

const char *features_fault(const float *features, size_t count) {
    int within = 1;
    for (size_t i = 0; i < count; i++)
        within &= (features[i] >= -1) & (features[i] <= 1);
    return within ? NULL : "a feature is outside -1..1";
}

const char *masks_fault(const uint8_t *masks, size_t players) {
    for (size_t player = 0; player < players; player++) {
        int all = 0;
        for (int action = 0; action < PACENV_ACTION_COUNT; action++)
            all |= *masks++;
        if (all != 1)
            return "an action mask is all false, or not boolean";
    }
    return NULL;
}
