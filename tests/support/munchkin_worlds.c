#include "munchkin_worlds.h"

#include <stdlib.h>
#include <string.h>

#include "worlds.h"

struct world *make_munchkin(const struct instruction_set *set, enum munchkin_mode mode,
                            bool invisible, const char *const *mazes, int count) {
    pacenv_text *texts = allocate((size_t)count * sizeof *texts);
    for (int i = 0; i < count; i++)
        texts[i] = (pacenv_text){mazes[i], strlen(mazes[i])};
    const pacenv_config config = {.mazes = texts,
                                  .maze_count = (size_t)count,
                                  .munchkin_arcade_mode = mode == MODE_ARCADE,
                                  .invisible = invisible};
    pacenv_error error;
    struct world *world = munchkin_world_open(set->munchkin, &config,
                                              &(struct minds){.cunning = CUNNING_BY_LEVEL}, &error);
    free(texts);
    return required(world, error.message);
}

struct world *make_varied_munchkin(const struct instruction_set *set, enum munchkin_mode mode,
                                   bool invisible) {
    const char *mazes[MUNCHKIN_PRESETS + 2] = {[MUNCHKIN_PRESETS] = "random", "sequence"};
    for (int i = 0; i < MUNCHKIN_PRESETS; i++)
        mazes[i] = munchkin_presets[i].text;
    return make_munchkin(set, mode, invisible, mazes, MUNCHKIN_PRESETS + 2);
}
