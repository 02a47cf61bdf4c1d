// Where each ghost wants to go, and how it steers there (docs/rules.md, Planning).
#pragma once

#include "arcade/rules/block.h"

// A tile that may lie far outside the maze: its bytes are signed.
struct target {
    bytes col, row;
    bytes aim; // enum aim.
};

static const int8_t arcade_corners[GHOST_COUNT][2] = {[BLINKY] = {COL(25), ROW(-1)},
                                                      [PINKY] = {COL(2), ROW(-1)},
                                                      [INKY] = {COL(27), ROW(34)},
                                                      [CLYDE] = {COL(0), ROW(34)}};

enum { PINKY_LEAD = 4, INKY_LEAD = 2, CLYDE_SHY_TILES = 8 };

// P + lead * D. For up, D is (-1, -1): the machine's famous overflow.
static inline struct target before_pacman(const struct block *game, uint8_t lead) {
    struct target target = {tile_of(game->pacman.x), tile_of(game->pacman.y), splat(AIM_CHASE)};
    static const int8_t overflowing_dx[16] = {[RIGHT] = 1, [LEFT] = -1, [UP] = -1};
    for (int tiles = 0; tiles < lead; tiles++) {
        target.col += look_up(overflowing_dx, game->pacman.direction);
        target.row += look_up(direction_dy, game->pacman.direction);
    }
    return target;
}

// Without Blinky he aims at the tile in which he would have mirrored him.
static inline struct target inky_chase_target(const struct block *game) {
    struct target target = before_pacman(game, INKY_LEAD);
    const struct ghost *blinky = &game->ghosts[BLINKY];
    add(target.col, ~is_absent(blinky), target.col - blinky->ahead_col);
    add(target.row, ~is_absent(blinky), target.row - blinky->ahead_row);
    // Past column 59 the machine's target is 256 columns further left. Any column so far left that
    // the rows no longer matter steers alike, and this one keeps the offsets within a byte.
    const mask overflows = ge(target.col, COL(60)) & ~is_negative(target.col);
    set(target.col, overflows, (uint8_t)COL(-72));
    return target;
}

static inline mask clyde_is_shy(const struct block *game, struct target pacman) {
    static const uint8_t squares[16] = {0, 1, 4, 9, 16, 25, 36, 49, 64};
    const bytes cols = magnitude(game->ghosts[CLYDE].ahead_col - pacman.col);
    const bytes rows = magnitude(game->ghosts[CLYDE].ahead_row - pacman.row);
    return lt(look_up(squares, least(cols, CLYDE_SHY_TILES)) +
                  look_up(squares, least(rows, CLYDE_SHY_TILES)),
              CLYDE_SHY_TILES * CLYDE_SHY_TILES);
}

static inline mask is_scatter_wave(const struct block *game) {
    return ~has(game->wave, 1);
}

static inline void aim_at_corner(struct target *target, mask where, const int8_t corner[2]) {
    set(target->col, where, (uint8_t)corner[0]);
    set(target->row, where, (uint8_t)corner[1]);
    set(target->aim, where, AIM_CORNER);
}

static inline void aim_for_home(struct target *target, mask where, const struct block *game,
                                int ghost_index) {
    const struct position home = home_of(game, ghost_index);
    set(target->col, where, tile_of(home.x));
    set(target->row, where, tile_of(home.y));
    set(target->aim, where, AIM_DOOR);
}

// The target of a normal plan.
static inline struct target hunting_target(const struct block *game, int ghost_index) {
    struct target target = ghost_index == INKY    ? inky_chase_target(game)
                           : ghost_index == PINKY ? before_pacman(game, PINKY_LEAD)
                                                  : before_pacman(game, 0);
    const mask shy = ghost_index == CLYDE ? clyde_is_shy(game, target) : NO_LANES;
    const mask elroy = ghost_index == BLINKY ? nonzero(game->elroy) : NO_LANES;
    aim_at_corner(&target, (is_scatter_wave(game) & ~elroy) | shy, arcade_corners[ghost_index]);
    return target;
}

// The open neighbours of a tile, except the way back. The arcade's maze always leaves one; at a
// dead end of another maze, the way back is all there is.
static inline bytes onward_exits(bytes kind, bytes heading) {
    const bytes back = look_up(direction_bit, opposite(heading));
    const bytes onward = kind & splat(KIND_EXITS) & ~back;
    return pick(nonzero(onward), onward, back);
}

// The direction itself if it is a candidate, else the first that is, clockwise from it.
static inline bytes first_clockwise(bytes candidates, bytes direction) {
#define TRY(set, way, otherwise) ((set) >> (way) % 4 & 1 ? (way) % 4 : (otherwise))
#define FIRST(set, way) TRY(set, way, TRY(set, (way) + 1, TRY(set, (way) + 2, ((way) + 3) % 4)))
#define FIRST_4(set) FIRST(set, 0), FIRST(set, 1), FIRST(set, 2), FIRST(set, 3)
#define FIRST_16(set) FIRST_4(set), FIRST_4((set) + 1), FIRST_4((set) + 2), FIRST_4((set) + 3)
    static const uint8_t first[64] = {FIRST_16(0), FIRST_16(4), FIRST_16(8), FIRST_16(12)};
    return look_up(first, candidates * DIRECTION_COUNT + direction);
}

// The candidate nearest to the target. That is the one whose direction has the largest dot product
// with the offset from `ahead`, so no squares are needed.
static inline bytes steer_for(const struct ghost *ghost, bytes candidates, struct target target) {
    const bytes dx = target.col - ghost->ahead_col, dy = target.row - ghost->ahead_row;
    const bytes zero =
        splat(128); // Lifts the products above the 0 of a direction that is no candidate.
    const bytes right = pick(has(candidates, 1 << RIGHT), zero + dx, 0);
    const bytes down = pick(has(candidates, 1 << DOWN), zero + dy, 0);
    const bytes left = pick(has(candidates, 1 << LEFT), zero - dx, 0);
    const bytes up = pick(has(candidates, 1 << UP), zero - dy, 0);
    const bytes best = most(most(right, down), most(left, up));
    return pick(eq(up, best), UP, pick(eq(left, best), LEFT, pick(eq(down, best), DOWN, RIGHT)));
}
