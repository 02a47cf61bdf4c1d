#include <stdlib.h>
#include <string.h>

#include "../support/mazes.h"
#include "../support/munchkin_worlds.h"
#include "../support/rig.h"
#include "check.h"

enum { GAMES = 40 };

static struct rig make_stacked(const struct instruction_set *set, bool munchkin, int stack,
                               uint64_t seed) {
    const struct minds minds = {
        {PACENV_MIND_ARCADE, PACENV_MIND_MUNCHER, PACENV_MIND_ARCADE, PACENV_MIND_RANDOM}, 50};
    const char *mazes[] = {maze_arcade_text, small_maze_text};
    struct batch_options options = plain_options(GAMES);
    options.stack = stack;
    options.seed = seed;
    options.repeat_probability = 0.25;
    options.max_frames = 700;
    return make_rig(set,
                    munchkin ? make_varied_munchkin(set, MODE_ARCADE, true)
                             : make_arcade(set, &minds, mazes, 2),
                    options, 1, 1);
}

static void play(struct rig *rig, int steps) {
    for (uint64_t random = 0; steps--;) {
        choose_actions(rig, &random);
        step_rig(rig);
    }
}

static void check_resumes(const struct instruction_set *set, bool munchkin) {
    struct rig original = make_stacked(all_sets()[0], munchkin, 3, 0);
    struct rig copy = make_stacked(set, munchkin, 3, 1000);
    play(&original, 130);
    play(&copy, 7);
    restore_rig(&copy, clone_rig(&original), original.snapshot_bytes, original.snapshot_bytes);
    CHECK(!memcmp(copy.output.observations, original.output.observations,
                  GAMES * copy.observation_bytes));
    for (int step = 0; step < 200; step++) {
        play(&original, 1);
        play(&copy, 1);
        CHECK(!compare_outputs(&original, &copy));
    }
    CHECK(same_snapshots(&original, &copy));
    destroy_rig(&original);
    destroy_rig(&copy);
}

TEST(snapshot_resumes_on_any_instruction_set_through_later_episodes) {
    for (const struct instruction_set *const *set = all_sets(); *set; set++) {
        check_resumes(*set, false);
        check_resumes(*set, true);
    }
}

TEST(snapshot_of_one_slot_can_fill_them_all) {
    struct rig rig = make_stacked(all_sets()[0], false, 1, 0);
    play(&rig, 50);
    uint8_t *one = memcpy(allocate(rig.snapshot_bytes), clone_rig(&rig), rig.snapshot_bytes);
    restore_rig(&rig, one, rig.snapshot_bytes, 0);
    clone_rig(&rig);
    for (size_t slot = 0; slot < GAMES; slot++)
        CHECK(!memcmp(rig.snapshots + slot * rig.snapshot_bytes, one, rig.snapshot_bytes));
    free(one);
    destroy_rig(&rig);
}

TEST(snapshot_with_a_shorter_stack_repeats_its_oldest_state) {
    struct rig shorter = make_stacked(all_sets()[0], false, 2, 0);
    struct rig longer = make_stacked(all_sets()[0], false, 4, 0);
    play(&shorter, 20);
    restore_rig(&longer, clone_rig(&shorter), shorter.snapshot_bytes, shorter.snapshot_bytes);
    const size_t size = view_bytes(longer.world, PACENV_VIEW_FEATURES);
    for (size_t i = 0; i < 4; i++)
        CHECK(!memcmp((uint8_t *)longer.output.observations + i * size,
                      (uint8_t *)shorter.output.observations + (i == 3) * size, size));
    destroy_rig(&shorter);
    destroy_rig(&longer);
}

// What the check says once a byte of a good snapshot, with a stack of two, has this value.
static const char *fault_with(size_t offset, uint8_t value) {
    struct rig rig = make_stacked(all_sets()[0], false, 2, 0);
    CHECK(!snapshot_fault(&rig, clone_rig(&rig), rig.snapshot_bytes));
    rig.snapshots[offset] = value;
    const char *fault = snapshot_fault(&rig, rig.snapshots, rig.snapshot_bytes);
    destroy_rig(&rig);
    return fault;
}

#define HEADER(field) offsetof(struct snapshot, field)
#define RECORD(field) (sizeof(struct snapshot) + offsetof(struct record, field))

TEST(snapshot_check_names_what_is_wrong_with_the_header) {
    CHECK_CONTAINS(fault_with(HEADER(header.tag), 'M'), "not a snapshot of this game");
    CHECK_CONTAINS(fault_with(HEADER(header.version), 200), "version");
    CHECK_CONTAINS(fault_with(HEADER(header.record_version), 200), "version");
    CHECK_CONTAINS(fault_with(HEADER(header.stack), 3), "length");
    CHECK_CONTAINS(fault_with(HEADER(slot.held), PACENV_ACTION_COUNT), "range");
    CHECK_CONTAINS(fault_with(HEADER(slot.episode), 3), "range");
}

TEST(snapshot_check_names_what_is_wrong_with_any_record) {
    CHECK_CONTAINS(fault_with(RECORD(level), 0), "range");
    CHECK_CONTAINS(fault_with(RECORD(ghosts[CLYDE].next), 4), "range");
    CHECK_CONTAINS(fault_with(RECORD(lives), 0), "without a life");
    CHECK_CONTAINS(fault_with(RECORD(maze_digest), 0), "maze");
    CHECK_CONTAINS(fault_with(RECORD(dots), 1), "dots");
    CHECK_CONTAINS(fault_with(RECORD(uneaten[90]), 1), "dots");
    CHECK_CONTAINS(fault_with(RECORD(wave) + sizeof(struct record), 8), "range");
}

TEST(snapshot_check_refuses_every_shortened_snapshot) {
    struct rig rig = make_stacked(all_sets()[0], false, 2, 0);
    clone_rig(&rig);
    for (size_t size = 1; size < rig.snapshot_bytes; size++) {
        uint8_t *part = memcpy(allocate(size), rig.snapshots, size);
        CHECK(snapshot_fault(&rig, part, size));
        free(part);
    }
    destroy_rig(&rig);
}
