#include "worlds.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "batch/kernel.h"

void *required(void *thing, const char *complaint) {
    if (!thing) {
        (void)fprintf(stderr, "%s\n", *complaint ? complaint : "out of memory");
        abort();
    }
    return thing;
}

const struct instruction_set *const *all_sets(void) {
    static const struct instruction_set *sets[MAX_INSTRUCTION_SETS + 1];
    if (!sets[0])
        available_instruction_sets(sets);
    return sets;
}

bool has_set(const char *name) {
    for (const struct instruction_set *const *set = all_sets(); *set; set++)
        if (strcmp((*set)->name, name) == 0)
            return true;
    return false;
}

void *allocate(size_t bytes) {
    // No rounding up, so that AddressSanitizer sees a write just past the end.
    void *memory = NULL;
    return memset(required(posix_memalign(&memory, MAX_LANES, bytes) ? NULL : memory, ""), 0,
                  bytes);
}

struct world *make_arcade(const struct instruction_set *set, const struct minds *minds,
                          const char *const *mazes, int maze_count) {
    pacenv_text *texts = allocate((size_t)maze_count * sizeof *texts);
    for (int i = 0; i < maze_count; i++)
        texts[i] = (pacenv_text){mazes[i], strlen(mazes[i])};
    const pacenv_config config = {.mazes = texts, .maze_count = (size_t)maze_count};
    pacenv_error error;
    struct world *world = arcade_world_open(set->arcade, &config, minds, &error);
    free(texts);
    return required(world, world ? "" : error.message);
}

struct world *make_plain_arcade(const struct instruction_set *set) {
    const struct minds minds = all_minds(PACENV_MIND_ARCADE);
    return make_arcade(set, &minds, (const char *[]){maze_arcade_text}, 1);
}

const char *record_fault(const struct world *world, const void *record) {
    void *block = allocate(world->ops->game_bytes * MAX_LANES);
    const char *fault = NULL;
    const lane_set refused = world->ops->load(world, block, 1, record, 0,
                                              &(struct game_setup){.minds = world->minds}, &fault);
    free(block);
    return refused ? fault : NULL;
}

void *make_block(const struct instruction_set *set, const struct world *world) {
    return allocate(world->ops->game_bytes * (size_t)set->batch->lanes);
}
