// Worlds and blocks for tests and tools. Running out of memory, or a bad maze, ends the program.
#pragma once

#include "arcade/world.h"

#include "dispatch/instruction_sets.h"
#include "munchkin/world.h"

// The instruction sets that this processor has. The list ends with NULL.
const struct instruction_set *const *all_sets(void);
bool has_set(const char *name);

// Gives the thing, or ends the program with the complaint if it is NULL.
void *required(void *thing, const char *complaint);

// Zeroed, and aligned for any lanes. `free` releases it.
void *allocate(size_t bytes);

struct world *make_arcade(const struct instruction_set *set, const struct minds *minds,
                          const char *const *mazes, int maze_count);

// The arcade's own maze and minds.
struct world *make_plain_arcade(const struct instruction_set *set);

// Why a record is refused, or NULL.
const char *record_fault(const struct world *world, const void *record);

void *make_block(const struct instruction_set *set, const struct world *world);

static inline bool is_arcade(const struct world *world) {
    return world->views[PACENV_VIEW_STATE].fields == arcade_record_fields;
}

static inline struct minds all_minds(pacenv_mind mind) {
    return (struct minds){{mind, mind, mind, mind}, CUNNING_BY_LEVEL};
}

// A number below `bound`, from the tests' own generator. Any state will do.
static inline uint32_t roll(uint64_t *state, uint32_t bound) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*state >> 32) * bound >> 32);
}
