// The readers of untrusted bytes, each with a trial that puts whatever it accepts to use. The
// fuzzer runs these trials, and the suite replays the fuzzer's findings through them.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { READER_COUNT = 4, MAX_SAMPLE_BYTES = 2048 };

extern const struct reader {
    const char *name;

    // Takes any bytes. Names a broken promise, or gives NULL.
    const char *(*trial)(const uint8_t *bytes, size_t size);

    // Writes a good input to start from, and gives its size.
    size_t (*sample)(int index, uint8_t bytes[MAX_SAMPLE_BYTES]);
    int sample_count;
} readers[READER_COUNT];
