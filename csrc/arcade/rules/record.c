#include "arcade/rules/record.h"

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
