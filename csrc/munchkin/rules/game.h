// One game of Munchkin, as its record: all bytes, and the same on every machine. The order is a
// stored format: a change needs a new `record_version`. Rounds begin, and pictures are drawn, in
// this form. Frames are played in the form of block.h.
//
// Time has three units. A frame is a sixtieth of a second. A beat is a tenth, and timers count
// beats. A tick moves Munchkin by a pixel, and later levels fit more ticks into a frame.
#pragma once

#include "batch/game.h"
#include "common/integers.h"
#include "common/muncher.h"
#include "munchkin/maze/list.h"
#include "munchkin/maze/random.h"
#include "munchkin/rules/walkers.h"

enum { FRAMES_PER_BEAT = 6, BEATS_PER_SECOND = 10, CLOCK_FRAMES = 240 };
enum { MUNCHIES = 12, CLASSIC_MUNCHERS = 3, MAX_MUNCHERS = 7, FINAL_LEVEL = 255 };
enum { MUNCHKIN_MAX_SCORE = 0xFFFFFF };

enum {
    BOX_TURN_BEATS = 15,
    RECHARGE_BEATS = 66,
    RELEASE_BEATS = 10, // Between the Munchers' starts.
    LONGEST_POWER_BEATS = 60,
    INVINCIBLE_BEATS = 40,
    FUSE_BEATS = 150,
    EXTRA_LIFE_POINTS = 100,
    LONGEST_CHAIN = 2, // The third Muncher is worth the most.
};

enum munchkin_mode { MODE_CLASSIC, MODE_ARCADE };
enum munchie_kind { MUNCHIE_GONE = ABSENT, MUNCHIE_PLAIN, MUNCHIE_POWER };
enum muncher_kind {
    MUNCHER_RECHARGING = ABSENT + 1,
    MUNCHER_DANGEROUS,
    MUNCHER_EDIBLE,
    MUNCHER_EATEN
};
enum munchkin_ending { ENDING_NONE, ENDING_DEATH, ENDING_CLEARED };

enum munchkin_event {
    ATE_MUNCHIE,
    ATE_POWER_MUNCHIE,
    ATE_MUNCHER,
    ATE_BOMB,
    TOOK_KEY,
    DIED,
    CLEARED_LEVEL,
};

// ONE(name, max) is a byte. MANY(name, bytes, max) is an array or a little-endian number.
#define MUNCHKIN_FIELDS(ONE, MANY)                                                                 \
    ONE(mode, MODE_ARCADE)                                                                         \
    ONE(invisible, 1)                                                                              \
    ONE(maze_source, SOURCE_SEQUENCE)                                                              \
    ONE(cunning_fixed, 1) /* Or else it follows the level. */                                      \
    ONE(cunning, 100)                                                                              \
    ONE(level, FINAL_LEVEL)                                                                        \
    ONE(lives, 255)                                                                                \
    MANY(score, 3, 255)                                                                            \
    MANY(random, 4, 255)                                                                           \
    ONE(clock, CLOCK_FRAMES - 1)                                                                   \
    ONE(tick_pace, FULL_SPEED - 1)                                                                 \
    ONE(munchies_eaten, MUNCHIES)                                                                  \
    ONE(standing, 1) /* Munchkin did not move in the last tick. */                                 \
    ONE(box_opening, UP)                                                                           \
    ONE(box_beats, BOX_TURN_BEATS)                                                                 \
    ONE(power_beats, LONGEST_POWER_BEATS)                                                          \
    ONE(chain, LONGEST_CHAIN) /* Munchers eaten since the last power Munchie. */                   \
    ONE(invincible_beats, INVINCIBLE_BEATS)                                                        \
    ONE(bomb_cell, NO_CELL)                                                                        \
    ONE(bomb_beats, 255)        /* The fuse or, without a bomb, the wait for one. 0 is never. */   \
    ONE(ending, ENDING_CLEARED) /* Outlasts its frame only when the game is over. */

#define BYTES_MEMBER(name, count, max) uint8_t name[count];

struct munchkin {
    struct walker player;
    MUNCHKIN_FIELDS(BYTE_MEMBER, BYTES_MEMBER)
    struct crowd munchies, munchers;
    uint8_t recharge_beats[MAX_MUNCHERS];
    uint8_t memories[MAX_MUNCHERS][MUNCHER_MEMORY_BYTES];
    struct munchkin_maze maze;
};

static inline int munchkin_score(const struct munchkin *game) {
    return (int)NUMBER(game->score);
}

static inline uint32_t draw_random(struct munchkin *game) {
    uint32_t state = NUMBER(game->random);
    const uint32_t bits = random_next(&state);
    write_little_endian(game->random, sizeof game->random, state);
    return bits;
}

// The ways into the box from a cell, or out of it from its own.
static inline unsigned box_sides(int cell) {
    static const uint8_t sides[CELLS] = {[BOX_CELL] = ALL_WAYS,
                                         [BOX_CELL - 1] = 1 << RIGHT,
                                         [BOX_CELL - COLS] = 1 << DOWN,
                                         [BOX_CELL + 1] = 1 << LEFT,
                                         [BOX_CELL + COLS] = 1 << UP};
    return sides[cell];
}

// The ways out of a cell while the box is open on one side.
static inline unsigned open_ways(const struct munchkin_maze *maze, int cell, int box_opening) {
    const int through_opening = cell == BOX_CELL ? box_opening : opposite(box_opening);
    return maze->ways[cell] & (~box_sides(cell) | direction_bit[through_opening]);
}

// Where a Munchie may go from a cell. They never enter the box.
static inline unsigned munchie_ways(const struct munchkin_maze *maze, int cell) {
    return maze->ways[cell] & ~box_sides(cell);
}

static inline int fuse_beats(const struct munchkin *game) {
    return game->bomb_cell == NO_CELL ? 0 : game->bomb_beats;
}

static inline bool walls_hidden(const struct munchkin *game) {
    return game->invisible && !game->standing;
}

// The walls and doors that the player can see. Observations must use no others.
static inline const struct munchkin_maze *visible_maze(const struct munchkin *game) {
    return walls_hidden(game) ? &munchkin_bare_maze : &game->maze;
}

// The options that all games of an environment share.
struct munchkin_world {
    struct world base;
    enum munchkin_mode mode;
    bool invisible;
    struct munchkin_maze_list mazes;
};

static inline const struct munchkin_world *munchkin_world(const struct world *world) {
    return (const struct munchkin_world *)world;
}

// The index of the game's maze in the world's list, or -1.
static inline int listed_index(const struct munchkin_world *world, const struct munchkin *game) {
    return munchkin_find_in_list(&world->mazes, game->maze_source, &game->maze);
}
