// Works on a full recording, read as plain CSV from the standard input.
//
//   recording compact   prints its compact form, without running the rules
//   recording compare   plays it on each instruction set, and shows the first frame that differs

#include "../support/recording.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_BYTES = 1000 };

static long frames_read;

static _Noreturn void refuse(const char *cause) {
    (void)fprintf(stderr, "not a recording: %s (after %ld frames)\n", cause, frames_read);
    exit(2);
}

static void read_heading(struct recording_start *start) {
    if (!read_recording_start(stdin, start))
        refuse("line 1 must be \"# level=L lives=N rng=R\"");
    char line[LINE_BYTES];
    const char *name = fgets(line, sizeof line, stdin) ? strtok(line, ",") : NULL;
    for (int column = -1; column < RECORDED_COLUMNS; column++, name = strtok(NULL, ",\r\n"))
        if (!name ||
            strcmp(name, column < 0 ? "stick" : arcade_inspection_fields[column].name) != 0)
            refuse("line 2 must name the columns from stick to end");
}

// Returns the stick, or -1 at the end of the input.
static int read_row(struct row *row) {
    char line[LINE_BYTES];
    if (!fgets(line, sizeof line, stdin))
        return -1;
    if (action_of_letter(line[0]) < 0)
        refuse("a row must begin with one of -URLD");
    char *rest = line + 1;
    for (int column = 0; column < RECORDED_COLUMNS; column++) {
        const char *number = rest + 1;
        if (*rest == ',')
            row->columns[column] = (int32_t)strtol(number, &rest, 10);
        if (rest <= number)
            refuse("a row lacks a number");
    }
    frames_read++;
    return action_of_letter(line[0]);
}

static int compact(const struct recording_start *start) {
    write_recording_start(stdout, start);
    for (int frames = FRAMES_PER_DIGEST; frames == FRAMES_PER_DIGEST;) {
        int sticks[FRAMES_PER_DIGEST];
        uint64_t digest = 0;
        struct row row;
        for (frames = 0; frames < FRAMES_PER_DIGEST && (sticks[frames] = read_row(&row)) >= 0;
             frames++)
            digest = digest_row(digest, &row);
        if (frames == 0)
            break;
        printf("%016" PRIx64 " ", digest);
        for (int frame = 1, held = 1; frame <= frames; frame++, held++) {
            if (frame == frames || sticks[frame] != sticks[frame - 1]) {
                printf("%c%d", stick_letters[sticks[frame - 1]], held);
                held = 0;
            }
        }
        printf("\n");
    }
    return 0;
}

static void show_difference(const char *set, const struct row *ours, const struct row *recorded) {
    printf("%s: frame %ld (line %ld) differs\n", set, frames_read, frames_read + 2);
    for (int column = 0; column < RECORDED_COLUMNS; column++)
        if (ours->columns[column] != recorded->columns[column])
            printf("  %s is %d, recorded %d\n", arcade_inspection_fields[column].name,
                   ours->columns[column], recorded->columns[column]);
}

static int compare(const struct recording_start *start) {
    const struct instruction_set *const *sets = all_sets();
    struct world *worlds[MAX_INSTRUCTION_SETS];
    void *blocks[MAX_INSTRUCTION_SETS];
    int count = 0;
    for (; sets[count]; count++) {
        struct world *world = worlds[count] = make_plain_arcade(sets[count]);
        blocks[count] = make_block(sets[count], world);
        world->ops->start(world, blocks[count], only_lane(0), &start->setup, &start->random);
    }

    bool differs = false;
    struct row ours, recorded;
    for (int stick; !differs && (stick = read_row(&recorded)) >= 0;) {
        const struct game_controls controls = {.stick = {{(uint8_t)stick}}};
        for (int i = 0; i < count; i++) {
            play_recorded_frame(worlds[i], blocks[i], only_lane(0), &controls, &ours);
            if (memcmp(&ours, &recorded, sizeof ours) != 0) {
                show_difference(sets[i]->name, &ours, &recorded);
                differs = true;
            }
        }
    }
    for (int i = 0; i < count; i++) {
        if (!differs)
            printf("%s: all %ld frames match\n", sets[i]->name, frames_read);
        worlds[i]->destroy(worlds[i]);
        free(blocks[i]);
    }
    return differs;
}

int main(int argc, char **argv) {
    const bool compacting = argc == 2 && strcmp(argv[1], "compact") == 0;
    if (!compacting && (argc != 2 || strcmp(argv[1], "compare") != 0)) {
        (void)fprintf(stderr, "usage: %s compact|compare < recording.csv\n", argv[0]);
        return 2;
    }
    struct recording_start start;
    read_heading(&start);
    return compacting ? compact(&start) : compare(&start);
}
