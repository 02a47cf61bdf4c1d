#include "arcade/observe/pictures.h"

static const struct picture {
    prepare_step *prepare;
    draw_step *draw;
} pictures[PACENV_VIEW_COUNT] = {
    [PACENV_VIEW_GRID] = {arcade_prepare_grid, arcade_draw_grid},
    [PACENV_VIEW_RGB] = {arcade_prepare_outline, arcade_draw_rgb},
    [PACENV_VIEW_GRAYSCALE] = {arcade_prepare_grayscale, arcade_draw_grayscale},
};

// While another thread prepares the shared scenery. To wait for it could take for ever in a process
// that was forked meanwhile.
__attribute__((noinline)) static void draw_unaided(struct picture picture, const struct maze *maze,
                                                   const struct record *game, uint8_t *out) {
    struct scenery own = {0};
    picture.prepare(&own, maze);
    picture.draw(&own, maze, game, out);
}

void arcade_draw(pacenv_view view, struct scenery *scenery, const struct maze *maze,
                 const struct record *game, uint8_t *out) {
    const struct picture picture = pictures[view];
    atomic_uchar *shared = &scenery->progress[view];
    unsigned char progress = atomic_load(shared);
    if (progress == SCENERY_UNPREPARED &&
        atomic_compare_exchange_strong(shared, &progress, SCENERY_PREPARING)) {
        picture.prepare(scenery, maze);
        *shared = progress = SCENERY_PREPARED;
    }
    if (progress == SCENERY_PREPARED)
        picture.draw(scenery, maze, game, out);
    else
        draw_unaided(picture, maze, game, out);
}
