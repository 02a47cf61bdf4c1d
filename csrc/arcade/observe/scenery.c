#include "arcade/observe/scenery.h"

#include <stdlib.h>

struct scenery *scenery_create(const struct maze *maze) {
    struct scenery *scenery = calloc(1, sizeof *scenery);
    if (!scenery)
        return NULL;
    scenery->maze = maze;
    scenery_prepare_grid(scenery);
    scenery_prepare_grayscale(scenery);
    scenery_prepare_outline(scenery);
    return scenery;
}

void scenery_destroy(struct scenery *scenery) {
    free(scenery);
}
