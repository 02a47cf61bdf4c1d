// A slot's game is the same for every instruction set, batch size and number of threads.

#include <string.h>

#include "../support/mazes.h"
#include "../support/munchkin_worlds.h"
#include "../support/rig.h"
#include "check.h"

enum { GAMES = 70, STEPS = 240, STEPS_PER_SNAPSHOT = 20, DRAWN_GAMES = 18 };

struct variant {
    struct minds minds;
    bool munchkin, several_mazes;
    enum munchkin_mode mode;
    struct batch_options options;
};

static struct rig make_variant(const struct variant *variant, const struct instruction_set *set,
                               size_t count, int threads) {
    char rough[MAZE_TEXT_BYTES];
    make_rough_maze(rough, &(uint64_t){5});
    const char *mazes[] = {maze_arcade_text, small_maze_text, rough};
    struct world *world =
        variant->munchkin
            ? make_varied_munchkin(set, variant->mode, variant->mode == MODE_ARCADE)
            : make_arcade(set, &variant->minds, mazes, variant->several_mazes ? 3 : 1);
    struct batch_options options = variant->options;
    options.count = count;
    options.threads = threads;
    return make_rig(set, world, options, 3, 1);
}

static void check_views(struct rig *model, struct rig *rig, const char *set) {
    for (pacenv_view view = 0; view < PACENV_VIEW_COUNT; view++)
        if (has_view(rig->world, view) &&
            !same_view(model, rig, view, view == PACENV_VIEW_RGB ? DRAWN_GAMES : GAMES))
            FAIL("view %d differs for %zu games on %s", view, rig->options.count, set);
}

static void check_agreement(struct variant variant) {
    static const struct {
        size_t count;
        int threads;
    } shapes[] = {{65, 3}, {1, 1}, {17, 2}};
    enum { SHAPES = sizeof shapes / sizeof *shapes };
    const struct instruction_set *const *sets = all_sets();
    struct rig model = make_variant(&variant, sets[0], GAMES, 1);
    struct rig rigs[MAX_INSTRUCTION_SETS * SHAPES];
    int count = 0;
    for (; sets[count / SHAPES]; count++)
        rigs[count] = make_variant(&variant, sets[count / SHAPES], shapes[count % SHAPES].count,
                                   shapes[count % SHAPES].threads);

    uint64_t random = 1;
    int endings = 0;
    for (int step = 1; step <= STEPS; step++) {
        choose_actions(&model, &random);
        step_rig(&model);
        for (size_t slot = 0; slot < GAMES; slot++)
            endings += model.outcome.terminated[slot];
        for (int i = 0; i < count; i++) {
            struct rig *rig = &rigs[i];
            const char *set = sets[i / SHAPES]->name;
            memcpy(rig->actions, model.actions, rig->options.count * (size_t)rig->world->players);
            step_rig(rig);
            const char *fault = compare_outputs(&model, rig);
            if (!fault && step % STEPS_PER_SNAPSHOT == 0 && !same_snapshots(&model, rig))
                fault = "the snapshots differ";
            if (fault)
                FAIL("%s at step %d for %zu games on %s", fault, step, rig->options.count, set);
            if (step % (STEPS / 2) == 0)
                check_views(&model, rig, set);
        }
    }
    CHECK(endings > 0);
    destroy_rig(&model);
    for (int i = 0; i < count; i++)
        destroy_rig(&rigs[i]);
}

static struct variant with_minds(struct minds minds, bool several_mazes) {
    return (struct variant){minds, .several_mazes = several_mazes, .options = plain_options(0)};
}

static struct batch_options every_option(void) {
    struct batch_options options = plain_options(0);
    options.observation = PACENV_VIEW_STATE;
    options.autoreset = PACENV_AUTORESET_SAME_STEP;
    options.stack = 3;
    options.noop_max = 30;
    options.repeat_probability = 0.25;
    options.max_frames = 801;
    options.episodic_life = options.random_maze_order = true;
    options.rewards = (struct rewards){0.1, -0.01, {0.3, 0.7, 1.1, 1.3, -1.7, 1.9}, false};
    return options;
}

#define AGREEMENT_TEST(name, mind)                                                                 \
    TEST(agreement_with_##name##_ghosts) {                                                         \
        check_agreement(with_minds(all_minds(mind), false));                                       \
    }

AGREEMENT_TEST(arcade, PACENV_MIND_ARCADE)
AGREEMENT_TEST(remake, PACENV_MIND_REMAKE)
AGREEMENT_TEST(random, PACENV_MIND_RANDOM)
AGREEMENT_TEST(muncher, PACENV_MIND_MUNCHER)
AGREEMENT_TEST(player, PACENV_MIND_PLAYER)

TEST(agreement_with_searching_ghosts) {
    check_agreement(with_minds(
        (struct minds){{PACENV_MIND_UCS, PACENV_MIND_DFS, PACENV_MIND_ASTAR, PACENV_MIND_BFS}, 0},
        false));
}

TEST(agreement_in_several_mazes) {
    check_agreement(with_minds(all_minds(PACENV_MIND_ARCADE), true));
}

TEST(agreement_with_mixed_minds_in_several_mazes) {
    check_agreement(with_minds(
        (struct minds){
            {PACENV_MIND_WAVE, PACENV_MIND_PLAYER, PACENV_MIND_REMAKE, PACENV_MIND_MUNCHER}, 60},
        true));
}

TEST(agreement_with_every_option_on) {
    check_agreement((struct variant){.several_mazes = true, .options = every_option()});
}

TEST(agreement_in_munchkin) {
    check_agreement((struct variant){.munchkin = true, .options = plain_options(0)});
    check_agreement(
        (struct variant){.munchkin = true, .mode = MODE_ARCADE, .options = every_option()});
}

static struct rig make_large(const struct instruction_set *set, int threads) {
    enum { MAZES = 70 };
    const char *mazes[MAZES];
    for (int i = 0; i < MAZES; i++)
        mazes[i] = i % 2 ? small_maze_text : maze_arcade_text;
    const struct minds minds = all_minds(PACENV_MIND_ARCADE);
    struct batch_options options = plain_options(6301);
    options.stack = 4;
    options.noop_max = 30;
    options.threads = threads;
    return make_rig(set, make_arcade(set, &minds, mazes, MAZES), options, 1, 1);
}

// Such a batch is prefetched, and its features go past the caches. Few threads take its blocks in
// groups, and many take them one by one.
TEST(agreement_in_a_batch_that_outgrows_the_caches) {
    const struct instruction_set *const *sets = all_sets(), *const *portable = sets;
    while (portable[1])
        portable++;
    for (; *sets; sets++) {
        struct rig model = make_large(*portable, 8), rig = make_large(*sets, 2);
        uint64_t random = 1;
        for (int step = 0; step < 3; step++) {
            choose_actions(&model, &random);
            memcpy(rig.actions, model.actions, rig.options.count);
            step_rig(&model);
            step_rig(&rig);
            CHECK(!compare_outputs(&model, &rig));
        }
        CHECK(same_snapshots(&model, &rig));
        destroy_rig(&model);
        destroy_rig(&rig);
    }
}
