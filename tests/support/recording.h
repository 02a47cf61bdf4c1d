// Recordings of the original machine, and the playing of them. docs/testing.md gives the formats.
#pragma once

#include <stdio.h>

#include "arcade/observe/inspection.h"
#include "worlds.h"

enum { FRAMES_PER_DIGEST = 120 };

// After `stick`, a recording's columns are the first fields of an inspection.
enum { RECORDED_COLUMNS = offsetof(struct inspection, end) / sizeof(int32_t) + 1 };

struct row {
    int32_t columns[RECORDED_COLUMNS];
};

struct recording_start {
    struct game_setup setup;
    uint32_t random;
};

// Reads the first line, which both forms share. Returns false if it is something else.
bool read_recording_start(FILE *file, struct recording_start *start);
void write_recording_start(FILE *file, const struct recording_start *start);

extern const char stick_letters[PACENV_ACTION_COUNT + 1];

// The pacenv_action that a letter stands for, or -1.
int action_of_letter(char letter);

// Adds a row to a digest that began as 0. A change in any one column always changes the result.
uint64_t digest_row(uint64_t digest, const struct row *row);

// Plays a frame in `lanes`, and writes their rows as a recording has them: before the next round
// starts. Returns the lanes whose game is over.
lane_set play_recorded_frame(const struct world *world, void *block, lane_set lanes,
                             const struct game_controls *controls, struct row *rows);
