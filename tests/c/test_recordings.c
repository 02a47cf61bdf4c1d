// The proof of exactness: every column of every frame that was recorded from the machine.

#include <glob.h>
#include <stdlib.h>

#include "../support/recording.h"
#include "batch/kernel.h"
#include "check.h"

enum { RECORDINGS = 41, RECORDED_FRAMES = 648996 };

// A compact recording while it is played, a line at a time.
struct tape {
    const char *path;
    FILE *file;
    uint8_t sticks[FRAMES_PER_DIGEST];
    int line_frames;
    uint64_t recorded, digest;
};

// Returns false at the end of the file.
static bool read_line(struct tape *tape) {
    char line[20 + 2 * FRAMES_PER_DIGEST], *rest;
    if (!fgets(line, sizeof line, tape->file))
        return false;
    tape->recorded = strtoull(line, &rest, 16);
    tape->digest = 0;
    tape->line_frames = 0;
    CHECK(*rest == ' ');
    for (rest++; action_of_letter(*rest) >= 0;) {
        const int stick = action_of_letter(*rest);
        for (long held = strtol(rest + 1, &rest, 10); held > 0; held--) {
            CHECK(tape->line_frames < FRAMES_PER_DIGEST);
            tape->sticks[tape->line_frames++] = (uint8_t)stick;
        }
    }
    return true;
}

static void play_lines(const struct world *world, void *block, struct tape *tapes, lane_set lanes) {
    for (int frame = 0; lanes; frame++) {
        struct game_controls controls = {0};
        struct row rows[MAX_LANES];
        FOR_EACH_LANE (lane, lanes)
            controls.stick[0][lane] = tapes[lane].sticks[frame];
        const lane_set over = play_recorded_frame(world, block, lanes, &controls, rows);
        FOR_EACH_LANE (lane, lanes) {
            tapes[lane].digest = digest_row(tapes[lane].digest, &rows[lane]);
            if (frame + 1 == tapes[lane].line_frames || over & only_lane(lane))
                lanes ^= only_lane(lane);
        }
    }
}

// Plays recordings in neighbouring lanes of one block, and counts their frames.
static long play_side_by_side(const struct instruction_set *set, char **paths, int count) {
    struct tape tapes[MAX_LANES];
    struct game_setup setups[MAX_LANES] = {0};
    uint32_t random_states[MAX_LANES] = {0};
    lane_set lanes = first_lanes(count);
    FOR_EACH_LANE (lane, lanes) {
        struct recording_start start;
        tapes[lane] = (struct tape){.path = paths[lane], .file = fopen(paths[lane], "r")};
        CHECK(tapes[lane].file && read_recording_start(tapes[lane].file, &start));
        setups[lane] = start.setup;
        random_states[lane] = start.random;
    }
    struct world *world = make_plain_arcade(set);
    void *block = make_block(set, world);
    world->ops->start(world, block, lanes, setups, random_states);

    long frames = 0;
    for (long first = 1; lanes; first += FRAMES_PER_DIGEST) {
        FOR_EACH_LANE (lane, lanes) {
            if (!read_line(&tapes[lane])) {
                CHECK_EQ(fclose(tapes[lane].file), 0);
                lanes ^= only_lane(lane);
            }
        }
        play_lines(world, block, tapes, lanes);
        FOR_EACH_LANE (lane, lanes) {
            if (tapes[lane].digest != tapes[lane].recorded)
                FAIL("%s differs on %s within frames %ld to %ld", tapes[lane].path, set->name,
                     first, first + tapes[lane].line_frames - 1);
            frames += tapes[lane].line_frames;
        }
    }
    free(block);
    world->destroy(world);
    return frames;
}

TEST(recordings_match_on_every_instruction_set) {
    glob_t found;
    if (glob("tests/recordings/*.txt", 0, NULL, &found) != 0)
        FAIL("tests/recordings is not here: run the suite from the top of the repository");
    CHECK_EQ(found.gl_pathc, RECORDINGS);
    for (const struct instruction_set *const *set = all_sets(); *set; set++) {
        const int lanes = (*set)->batch->lanes;
        long frames = 0;
        for (int first = 0; first < RECORDINGS; first += lanes)
            frames += play_side_by_side(*set, found.gl_pathv + first,
                                        RECORDINGS - first < lanes ? RECORDINGS - first : lanes);
        CHECK_EQ(frames, RECORDED_FRAMES);
    }
    globfree(&found);
}

TEST(recordings_digest_notices_each_column) {
    const struct row row = {{1, 3, 70, 7, 111, 212}};
    for (int column = 0; column < RECORDED_COLUMNS; column++) {
        struct row other = row;
        other.columns[column]++;
        CHECK(digest_row(digest_row(0, &other), &row) != digest_row(digest_row(0, &row), &row));
    }
}
