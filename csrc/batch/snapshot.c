#include "batch/snapshot.h"

#include <stdlib.h>
#include <string.h>

#include "common/error.h"

_Static_assert(sizeof(struct snapshot) == 30, "the stored format");
_Static_assert(PACENV_MIND_COUNT <= 16, "a mind fits four bits");

int snapshot_stack(const struct world *world, size_t size) {
    const size_t stack = (size - sizeof(struct snapshot)) / view_bytes(world, PACENV_VIEW_STATE);
    return stack <= PACENV_MAX_STACK && size == snapshot_bytes(world, (int)stack) ? (int)stack : 0;
}

struct snapshot_header snapshot_header(const struct world *world, int stack, struct minds minds) {
    struct snapshot_header header = {.version = SNAPSHOT_PLAIN,
                                     .record_version = world->record_version,
                                     .stack = (uint8_t)stack};
    memcpy(header.tag, world->tag, sizeof header.tag);
    if (!same_minds(&minds, &world->minds)) {
        header.version = SNAPSHOT_WITH_MINDS;
        for (int i = 0; i < 2; i++)
            header.minds[i] = (uint8_t)(minds.of_ghost[2 * i] | minds.of_ghost[2 * i + 1] << 4);
        header.cunning = minds.cunning;
    }
    return header;
}

static const char *read_own_minds(const struct world *world, struct snapshot_header header,
                                  struct minds *minds) {
    bool in_range = header.cunning >= CUNNING_BY_LEVEL && header.cunning <= 100;
    minds->cunning = header.cunning;
    for (int ghost = 0; ghost < PACENV_GHOSTS; ghost++) {
        minds->of_ghost[ghost] = header.minds[ghost / 2] >> ghost % 2 * 4 & 15;
        in_range &= minds->of_ghost[ghost] < PACENV_MIND_COUNT;
    }
    if (!in_range)
        return "a field is out of range";
    return same_players(minds, &world->minds) ? NULL : "its ghosts have other players";
}

const char *snapshot_read_header(const struct world *world, const uint8_t *bytes, size_t size,
                                 int stack, struct minds *minds) {
    struct snapshot_header header = {0};
    if (size >= sizeof header)
        memcpy(&header, bytes, sizeof header);
    if (memcmp(header.tag, world->tag, sizeof header.tag) != 0)
        return "it is not a snapshot of this game";
    const bool plain = header.version == SNAPSHOT_PLAIN;
    if (plain ? header.record_version != world->record_version
              : header.version != SNAPSHOT_WITH_MINDS)
        return "its format version is unknown; a later pacenv may have made it";
    if (stack == 0 || (plain && header.stack != stack))
        return "its length is wrong";
    if (!plain)
        return read_own_minds(world, header, minds);
    *minds = world->minds;
    return header.reserved ? "a field is out of range" : NULL;
}

static uint64_t stream_of(pacenv_states snapshots, size_t row) {
    uint64_t stream;
    memcpy(&stream, snapshots.rows + row * snapshots.stride + offsetof(struct snapshot, slot.seed),
           sizeof stream);
    return stream;
}

// Puts the rows into a hash table that stays at most half full.
pacenv_status snapshots_have_own_streams(pacenv_states snapshots, size_t count, bool *distinct,
                                         pacenv_error *error) {
    *distinct = count == 1;
    if (count == 1 || !snapshots.stride)
        return PACENV_OK;
    const int bits = 65 - __builtin_clzll(count);
    const size_t last = ((size_t)1 << bits) - 1;
    uint32_t *table = calloc(last + 1, sizeof *table); // 1 + a row, or 0.
    if (!table)
        return fail_memory(error);
    *distinct = true;
    for (size_t row = 0; row < count && *distinct; row++) {
        const uint64_t stream = stream_of(snapshots, row);
        size_t place = (stream ^ stream >> 29) * 0xBF58476D1CE4E5B9 >> (64 - bits);
        for (; table[place] && *distinct; place = (place + 1) & last)
            *distinct = stream_of(snapshots, table[place] - 1) != stream;
        table[place] = (uint32_t)row + 1;
    }
    free(table);
    return PACENV_OK;
}
