#include <stdlib.h>

#include "worlds.h"

struct world *make_every_munchkin(void) {
    enum { MAZES = MUNCHKIN_PRESETS + 2, COUNT = 4 * MAZES };
    struct munchkin_options *options = allocate(COUNT * sizeof *options);
    for (int i = 0; i < COUNT; i++) {
        const int maze = i / 4;
        options[i] = (struct munchkin_options){.mode = i % 2 ? MODE_ARCADE : MODE_CLASSIC,
                                               .invisible = i / 2 % 2,
                                               .source = maze == MAZES - 1   ? SOURCE_SEQUENCE
                                                         : maze == MAZES - 2 ? SOURCE_RANDOM
                                                                             : SOURCE_FIXED};
        munchkin_load_preset(&options[i].maze, maze % MUNCHKIN_PRESETS);
    }
    struct world *world = required(munchkin_world_create(options, COUNT), "");
    free(options);
    return world;
}
