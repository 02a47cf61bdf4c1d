// The fuzzer's trials without the fuzzer: on its past findings, and on samples changed at random.

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../support/readers.h"
#include "../support/worlds.h"
#include "check.h"

static const char *try_exactly(const struct reader *reader, const uint8_t *bytes, size_t size) {
    uint8_t *copy = memcpy(allocate(size), bytes, size);
    const char *fault = reader->trial(copy, size);
    free(copy);
    return fault;
}

TEST(readers_withstand_what_the_fuzzer_found) {
    glob_t found;
    CHECK_EQ(glob("tests/fuzz/findings/*", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        uint8_t bytes[2 * MAX_SAMPLE_BYTES];
        FILE *file = fopen(found.gl_pathv[i], "rb");
        CHECK(file);
        const size_t size = fread(bytes, 1, sizeof bytes, file);
        CHECK_EQ(fclose(file), 0);
        for (const struct reader *reader = readers; reader < readers + READER_COUNT; reader++) {
            const char *fault = try_exactly(reader, bytes, size);
            if (fault)
                FAIL("%s: %s", found.gl_pathv[i], fault);
        }
    }
    globfree(&found);
}

TEST(readers_withstand_samples_with_bytes_changed) {
    uint64_t random = 1;
    for (const struct reader *reader = readers; reader < readers + READER_COUNT; reader++) {
        for (int index = 0; index < reader->sample_count; index += 5) {
            uint8_t sample[MAX_SAMPLE_BYTES], bytes[MAX_SAMPLE_BYTES];
            const size_t size = reader->sample(index, sample);
            for (int try = 0; try < 30; try++) {
                memcpy(bytes, sample, size);
                for (int changes = try % 6; changes > 0; changes--) {
                    const uint32_t other = roll(&random, (uint32_t)size);
                    const uint8_t byte = try % 2 ? sample[other] : (uint8_t)roll(&random, 256);
                    bytes[roll(&random, (uint32_t)size)] = byte;
                }
                const char *fault = try_exactly(reader, bytes, size);
                if (fault)
                    FAIL("%s %d, try %d: %s", reader->name, index, try, fault);
            }
        }
    }
}
