// The minds that think about one ghost at a time, and only at junctions: the random one, the
// Muncher and the searches. minds.h calls them.
#pragma once

#include "arcade/rules/world.h"

// What a ghost knows when it plans. Positions are tiles, as from tile_at.
struct junction {
    const struct maze *maze;
    const uint64_t *uneaten;
    pacenv_mind mind;
    int ghost_index, level, cunning;
    unsigned ahead, pacman;
    unsigned others[GHOST_COUNT - 1]; // The other ghosts. An absent one is at 0, which is wall.
    int heading, pacman_direction;
    unsigned candidates; // Bit d for direction d.
    bool blue;
    uint32_t random;
    uint8_t memory[MIND_MEMORY_BYTES];
};

static inline bool is_search(pacenv_mind mind) {
    return mind >= PACENV_MIND_BFS;
}

// One of the candidates. It may change the junction's `memory`.
int decide(struct junction *junction);

// The column and row that a hunting Muncher aims at. They may lie outside the maze.
void muncher_aim(const struct junction *junction, int target[2]);

// The tiles from `ahead` to Pac-Man by a search mind's algorithm. Gives their number.
int searched_path(const struct junction *junction, int32_t path[FIELD_TILES]);
