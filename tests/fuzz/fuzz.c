// The libFuzzer target. READER in the environment names one of readers.h, whose samples are put in
// the corpus directory, which is the last argument.

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../support/readers.h"

static const struct reader *reader;

static void write_samples(const char *directory) {
    for (int index = 0; index < reader->sample_count; index++) {
        uint8_t bytes[MAX_SAMPLE_BYTES];
        char path[PATH_MAX];
        (void)snprintf(path, sizeof path, "%s/sample-%d", directory, index);
        FILE *file = fopen(path, "wb");
        if (!file)
            return; // The argument is one input to run, not a corpus.
        (void)fwrite(bytes, 1, reader->sample(index, bytes), file);
        (void)fclose(file);
    }
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    const char *name = getenv("READER");
    for (int i = 0; i < READER_COUNT && name; i++)
        if (strcmp(readers[i].name, name) == 0)
            reader = &readers[i];
    if (!reader) {
        (void)fprintf(stderr, "set READER to snapshot, position, arcade-maze or munchkin-maze\n");
        exit(2);
    }
    write_samples((*argv)[*argc - 1]);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *fault = reader->trial(bytes, size);
    if (fault) {
        (void)fprintf(stderr, "%s\n", fault);
        abort();
    }
    return 0;
}
