// The record as others meet it: its layout by name, and the check on records from outside.

#include <string.h>

#include "arcade/rules/world.h"

// OWNER is the prefix of the fields' names, then the path to their struct.
#define TEXT(count) #count
#define DESCRIBE(prefix, path, name, format)                                                       \
    {prefix #name, format, offsetof(struct record, path name)},
#define DESCRIBE_IN(...) DESCRIBE(__VA_ARGS__)
#define DESCRIBE_ONE(name, max) DESCRIBE_IN(OWNER, name, "u1")
#define DESCRIBE_MANY(name, count, max) DESCRIBE_IN(OWNER, name, "(" TEXT(count) ",)u1")

// clang-format off
const pacenv_field arcade_record_fields[] = {
#define OWNER "pac_", pacman.
    PACMAN_FIELDS(DESCRIBE_ONE, DESCRIBE_MANY)
#undef OWNER
#define OWNER "blinky_", ghosts[BLINKY].
    GHOST_FIELDS(DESCRIBE_ONE, DESCRIBE_MANY)
#undef OWNER
#define OWNER "pinky_", ghosts[PINKY].
    GHOST_FIELDS(DESCRIBE_ONE, DESCRIBE_MANY)
#undef OWNER
#define OWNER "inky_", ghosts[INKY].
    GHOST_FIELDS(DESCRIBE_ONE, DESCRIBE_MANY)
#undef OWNER
#define OWNER "clyde_", ghosts[CLYDE].
    GHOST_FIELDS(DESCRIBE_ONE, DESCRIBE_MANY)
#undef OWNER
#define OWNER "",
    GAME_FIELDS(DESCRIBE_ONE, DESCRIBE_MANY)
    DESCRIBE_MANY(maze_digest, 8, 255)
    DESCRIBE_MANY(uneaten, 96, 255)
    {0},
};
// clang-format on
_Static_assert(MAZE_DIGEST_BYTES == 8 && MAZE_MAX_DOTS / 8 == 96, "as described above");

#define MAX_ONE(name, max) .name = max,
#define MAX_MANY(name, count, max) .name = {[0 ...(count) - 1] = max},

static const struct record maxima = {
    .pacman = {PACMAN_FIELDS(MAX_ONE, MAX_MANY)},
    .ghosts = {[BLINKY... CLYDE] = {GHOST_FIELDS(MAX_ONE, MAX_MANY)}},
    GAME_FIELDS(MAX_ONE, MAX_MANY)};

const char *arcade_check_record(const struct world *world, const uint8_t *bytes) {
    const struct record *game = (const struct record *)bytes;

    uint8_t too_large = 0;
    for (size_t i = 0; i < offsetof(struct record, maze_digest); i++)
        too_large |= bytes[i] > ((const uint8_t *)&maxima)[i];
    if (too_large || game->level == 0 || NUMBER(game->random) == 0)
        return "a field is out of range";
    if (game->lives == 0 && game->end == END_NONE)
        return "the game goes on without a life";

    const int index = arcade_find_maze(arcade_world(world), game->maze_digest);
    if (index < 0)
        return "its maze is not one of this environment's";

    const struct maze *maze = arcade_world(world)->mazes[index].maze;
    uint64_t uneaten[MAZE_DOT_WORDS], strays = 0;
    memcpy(uneaten, game->uneaten, sizeof uneaten);
    int dots = (int)NUMBER(game->dots);
    for (int word = 0; word < MAZE_DOT_WORDS; word++) {
        strays |= uneaten[word] & ~maze->all_dots[word];
        dots += uneaten[word] ? __builtin_popcountll(uneaten[word]) : 0;
    }
    return strays || dots != maze->dot_count ? "its dots do not add up" : NULL;
}
