#include "batch/snapshot.h"

#include <string.h>

const char *snapshot_check(const struct world *world, const uint8_t *bytes, size_t size) {
    const struct snapshot *snapshot = (const struct snapshot *)bytes;
    if (size < sizeof *snapshot || memcmp(snapshot->tag, world->tag, sizeof world->tag) != 0)
        return "it is not a snapshot of this game";
    if (snapshot->version != SNAPSHOT_VERSION || snapshot->record_version != world->record_version)
        return "its format version is unknown; a later pacenv may have made it";
    if (snapshot->stack == 0 || size != snapshot_bytes(world, snapshot->stack))
        return "its length is wrong";

    const struct slot_record *slot = &snapshot->slot;
    static const uint8_t zero[sizeof slot->sticky_random];
    if (snapshot->reserved || slot->held >= PACENV_ACTION_COUNT ||
        slot->episode > EPISODE_GAME_ENDED || memcmp(slot->sticky_random, zero, sizeof zero) == 0)
        return "a field is out of range";

    const size_t record_bytes = view_bytes(world, PACENV_VIEW_STATE);
    alignas(MAX_LANES) uint8_t block[1024 * MAX_LANES];
    memset(block, 0, world->ops->game_bytes * MAX_LANES);
    const char *fault = NULL;
    for (size_t i = 0; i < snapshot->stack && !fault; i++)
        world->ops->load(world, block, 1, snapshot->records + i * record_bytes, 0,
                         &(struct game_setup){.minds = world->minds}, &fault);
    return fault;
}
