// The `maze` option: the mazes that an environment's games may have.
#pragma once

#include "munchkin/maze/presets.h"

enum maze_source { SOURCE_FIXED, SOURCE_RANDOM, SOURCE_SEQUENCE };

struct listed_maze {
    uint8_t source;
    struct munchkin_maze maze; // All zero unless the source is SOURCE_FIXED.
};

struct munchkin_maze_list {
    struct listed_maze *entries;
    const struct listed_maze **sorted; // Without repeats, for a binary search.
    size_t sorted_count;
    struct munchkin_maze sequence[MUNCHKIN_PRESETS];
};

// Each text is a maze, "random" or "sequence". Even after a failure, the list must be freed.
bool munchkin_read_list(struct munchkin_maze_list *list, const pacenv_text *texts, size_t count,
                        pacenv_error *error);
void munchkin_free_list(struct munchkin_maze_list *list);

// The first entry that gives this maze, whatever keys have been taken in it, or -1.
int munchkin_find_in_list(const struct munchkin_maze_list *list, enum maze_source source,
                          const struct munchkin_maze *maze);
