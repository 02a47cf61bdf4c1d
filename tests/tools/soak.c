// soak FRAMES FIRST_SEED: plays trials until so many frames have passed, or one finds a fault.

#include "../support/soak.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { STEPS_PER_TRIAL = 5000, PROGRESS_LINES = 100 };

int main(int argc, char **argv) {
    char *rest;
    const double frames = strtod(argc == 3 ? argv[1] : "", &rest);
    if (!(frames >= 1) || *rest) {
        (void)fprintf(stderr, "usage: %s FRAMES FIRST_SEED\n", argv[0]);
        return 2;
    }
    struct soak_counts counts = {0};
    double next_line = frames / PROGRESS_LINES;
    for (uint64_t seed = strtoull(argv[2], NULL, 10); (double)counts.frames < frames; seed++) {
        const char *fault = soak_trial(seed, STEPS_PER_TRIAL, &counts);
        if (fault) {
            printf("%s\nTo see it again: make soak FRAMES=1 SEED=%" PRIu64 "\n", fault, seed);
            return 1;
        }
        if ((double)counts.frames >= next_line) {
            (void)fprintf(stderr, "%" PRIu64 " frames, up to seed %" PRIu64 "\n", counts.frames,
                          seed);
            next_line = (double)counts.frames + frames / PROGRESS_LINES;
        }
    }
#define PRINT_COUNT(name) printf("%-22s %14" PRIu64 "\n", #name, counts.name);
    SOAK_COUNTS(PRINT_COUNT)
    printf("No fault.\n");
    return 0;
}
