#include "recording.h"

#include <stdlib.h>
#include <string.h>

const char stick_letters[PACENV_ACTION_COUNT + 1] = "-URLD";

int action_of_letter(char letter) {
    const char *found = memchr(stick_letters, letter, PACENV_ACTION_COUNT);
    return found ? (int)(found - stick_letters) : -1;
}

// The number after `key`, or 0 if it is absent or above `max`.
static uint32_t value_of(const char *line, const char *key, uint32_t max) {
    const char *found = strstr(line, key);
    const unsigned long long value = found ? strtoull(found + strlen(key), NULL, 10) : 0;
    return value <= max ? (uint32_t)value : 0;
}

bool read_recording_start(FILE *file, struct recording_start *start) {
    char line[100];
    if (!fgets(line, sizeof line, file))
        return false;
    *start = (struct recording_start){{.level = (uint8_t)value_of(line, "level=", LAST_LEVEL),
                                       .lives = (uint8_t)value_of(line, "lives=", UINT8_MAX)},
                                      value_of(line, "rng=", UINT32_MAX)};
    return start->setup.level && start->setup.lives && start->random;
}

void write_recording_start(FILE *file, const struct recording_start *start) {
    (void)fprintf(file, "# level=%d lives=%d rng=%u\n", start->setup.level, start->setup.lives,
                  start->random);
}

uint64_t digest_row(uint64_t digest, const struct row *row) {
    for (int column = 0; column < RECORDED_COLUMNS; column++) {
        digest = (digest ^ (uint32_t)row->columns[column]) * 0x9E3779B97F4A7C15;
        digest ^= digest >> 32;
    }
    return digest;
}

lane_set play_recorded_frame(const struct world *world, void *block, lane_set lanes,
                             const struct game_controls *controls, struct row *rows) {
    struct game_events events = {0};
    struct inspection seen[MAX_LANES];
    const lane_set ended = world->ops->frame(world, block, lanes, controls, &events);
    world->ops->view(world, block, lanes, PACENV_VIEW_INSPECTION, (uint8_t *)seen, sizeof *seen);
    FOR_EACH_LANE (lane, lanes)
        memcpy(&rows[lane], &seen[lane], sizeof *rows);
    return ended ? world->ops->next_round(world, block, ended, &events).game_over : 0;
}
