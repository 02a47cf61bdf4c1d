// What is true of every state that play can reach (docs/rules.md, Legal states). Records from
// outside are held to it, and so is every step of the soak.
//
// It is also closed under the rules: a game that passes will pass after any frame, so nobody in it
// can ever enter a wall.
#pragma once

#include "arcade/rules/house.h"
#include "arcade/rules/positions.h"
#include "arcade/rules/score.h"

struct verdict {
    mask passing;        // The lanes under test that have no fault so far.
    const char **faults; // By lane: the first fault found.
};

static inline void refuse(struct verdict *verdict, mask where, const char *fault) {
    if (__builtin_expect(!any(where & verdict->passing), 1))
        return;
    FOR_EACH_LANE (lane, lanes_of(where & verdict->passing))
        verdict->faults[lane] = fault;
    verdict->passing &= ~where;
}

static inline void check_ranges(const struct block *game, struct verdict *verdict) {
#define AT_MOST(name, max) within &= (max) == 255 ? ~NO_LANES : le(owner->name, max);
#define ANY_BYTES(name, count, max) _Static_assert((max) == 255, "it needs no check");
    mask within = nonzero(game->level) & number_nonzero(DIGITS(game->random));
    {
        const struct pacman *owner = &game->pacman;
        PACMAN_FIELDS(AT_MOST, ANY_BYTES)
    }
    FOR_EACH_GHOST (ghost_index, BLINKY) {
        const struct ghost *owner = &game->ghosts[ghost_index];
        GHOST_FIELDS(AT_MOST, ANY_BYTES)
    }
    const struct block *owner = game;
    GAME_FIELDS(AT_MOST, ANY_BYTES)
    refuse(verdict, ~within, "a field is out of range");
}

// --- The game ---

// Whether a game has dots that its maze has not.
static inline bool has_stray_dots(const struct block *game, lane_set lane) {
    typedef uint64_t words __attribute__((vector_size(16), aligned(8), may_alias));
    const words *uneaten = (const words *)game->uneaten[lane],
                *all = (const words *)game->maze[lane]->all_dots;
    words strays = {0};
    for (int i = 0; i < MAZE_DOT_WORDS / 2; i++)
        strays |= uneaten[i] & ~all[i];
    return strays[0] | strays[1];
}

static inline void check_dots(const struct block *game, struct verdict *verdict) {
    lane_set miscounted = 0;
    FOR_EACH_LANE (lane, lanes_of(verdict->passing)) {
        const int dots = count_uneaten(game, lane) + (int)number_at_lane(DIGITS(game->dots), lane);
        if (has_stray_dots(game, lane) || dots != game->maze[lane]->dot_count)
            miscounted |= only_lane(lane);
    }
    refuse(verdict, mask_of(miscounted), "its dots do not add up");
}

static inline void check_end(const struct block *game, struct verdict *verdict) {
    const mask lost = eq(game->end, END_DEATH), won = eq(game->end, END_CLEARED);
    const mask empty = number_equals(DIGITS(game->dots), game->fixed.all_dots);
    refuse(verdict, eq(game->lives, 0) & ~lost, "the game goes on without a life");

    refuse(verdict, (lost & nonzero(game->lives)) | (won & ~(empty & eq(game->level, LAST_LEVEL))),
           "the game has ended too soon");
    refuse(verdict, nonzero(game->pause_running) & eq(game->victim, 0),
           "it is paused without a victim");
}

// 16 leaves 1 when divided by 5, so a number leaves what the sum of its hexadecimal digits does.
static inline mask is_multiple_of_10(const bytes *number, int digits) {
    static const uint8_t multiple_of_5[32] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1, [20] = 1};
    bytes sum = {0};
    for (int i = 0; i < digits; i++)
        sum += (number[i] >> 4) + (number[i] & 15);
    return ~has(number[0], 1) & nonzero(look_up(multiple_of_5, (sum >> 4) + (sum & 15)));
}

// In release 0.1.0 the score wrapped at 2^24, which takes a maze with many energizers.
static bool may_have_wrapped(const struct block *game, lane_set lane) {
    enum { BEST_FRUITS = 2 * 5000, BEST_CHAIN = 15 * GHOST_POINTS };
    const struct maze *maze = game->maze[lane];
    const int best_level =
        maze->dot_count * ENERGIZER_POINTS + maze->energizer_count * BEST_CHAIN + BEST_FRUITS;
    return at(game->extra_life_given, lane) && at(game->score[0], lane) % 2 == 0 &&
           at(game->level, lane) * best_level > MAX_SCORE;
}

static inline void check_score(const struct block *game, struct verdict *verdict) {
    const mask earned_life = number_exceeds(DIGITS(game->score), EXTRA_LIFE_POINTS - 1);
    const mask stopped = number_exceeds(DIGITS(game->score), MAX_SCORE - 1);
    const mask odd = ~(is_multiple_of_10(DIGITS(game->score)) | stopped) |
                     (earned_life ^ nonzero(game->extra_life_given));
    lane_set impossible = 0;
    FOR_EACH_LANE (lane, lanes_of(odd & verdict->passing))
        impossible |= may_have_wrapped(game, lane) ? 0 : only_lane(lane);
    refuse(verdict, mask_of(impossible), "the score is impossible");
}

// --- The actors ---

// Signed pixels from the centre of a tile, along a direction.
static inline bytes past_centre(bytes x, bytes y, bytes direction) {
    const bytes offset =
        pick(is_vertical(direction), y % TILE_PX - CENTRE_Y, x % TILE_PX - CENTRE_X);
    return pick(ge(direction, LEFT), -offset, offset);
}

static inline mask is_positive(bytes value) {
    return is_negative(-value);
}

static inline void check_pacman_tile(const struct block *game, struct verdict *verdict) {
    lane_set in_wall = 0, on_dot = 0;
    FOR_EACH_LANE (lane, lanes_of(verdict->passing)) {
        if (game->maze[lane]->terrain[pacman_tile(game, lane)] != TERRAIN_OPEN)
            in_wall |= only_lane(lane);
        else if (stands_on_dot(game, lane))
            on_dot |= only_lane(lane);
    }
    refuse(verdict, mask_of(in_wall), "Pac-Man is in a wall");
    refuse(verdict, mask_of(on_dot), "Pac-Man stands on a dot");
}

// Cornering keeps Pac-Man within a diamond round the centre, and takes him off it only towards open
// tiles. He faces another way than he moves only before a wall, which he meets head on.
static inline void check_pacman_path(const struct block *game, struct verdict *verdict) {
    const struct pacman *pacman = &game->pacman;
    const bytes kind = game->kinds.pacman;
    const bytes dx = pacman->x % TILE_PX - CENTRE_X, dy = pacman->y % TILE_PX - CENTRE_Y;
    const mask towards_wall = (nonzero(dx) & ~is_open(kind, pick(is_negative(dx), LEFT, RIGHT))) |
                              (nonzero(dy) & ~is_open(kind, pick(is_negative(dy), UP, DOWN)));
    const mask before_wall = ~is_open(kind, pacman->direction);
    const mask head_on = eq(pick(is_vertical(pacman->direction), dx, dy), 0);
    refuse(verdict,
           towards_wall | lt(TILE_PX / 2, magnitude(dx) + magnitude(dy)) | (before_wall & ~head_on),
           "Pac-Man is off his path");
    refuse(verdict, ~before_wall & ne(pacman->facing, pacman->direction),
           "Pac-Man does not face the way he moves");
}

static inline mask has_home_tile(const struct block *game, int ghost_index) {
    const struct ghost *ghost = &game->ghosts[ghost_index];
    return has_house(game) & eq(ghost->tile_row, house_row(game)) &
           eq(ghost->tile_col, tile_of(game->fixed.ghosts[ghost_index].start_x));
}

// Its `ahead` and `next` are not checked: they are set as it leaves, and release 0.1.0 left them
// stale.
static inline void check_ghost_in_house(const struct block *game, int ghost_index, mask where,
                                        struct verdict *verdict) {
    const struct ghost *ghost = &game->ghosts[ghost_index];
    const bytes depth = ghost->y - game->fixed.door_y;
    const bytes side =
        ghost_index == INKY ? game->fixed.door_x - ghost->x : ghost->x - game->fixed.door_x;
    const bytes own_side = magnitude(game->fixed.ghosts[ghost_index].start_x - game->fixed.door_x);
    const mask in_room = ge(depth, HOUSE_TOP_PX) & le(side, own_side);
    const mask rising = eq(side, 0) & nonzero(depth);
    const mask bobbing = in_room & eq(side, own_side) &
                         ((eq(ghost->direction, UP) & ne(depth, HOUSE_FLOOR_PX)) |
                          (eq(ghost->direction, DOWN) & ne(depth, HOUSE_TOP_PX)));
    const mask in_place =
        (is_home(ghost) & (ghost_index == BLINKY ? rising : bobbing)) |
        (eq(ghost->phase, ALIGNING) & in_room & nonzero(side)) |
        (eq(ghost->phase, EXITING) & rising) |
        (eq(ghost->phase, ENTERING) & eq(side, 0) & ne(depth, HOUSE_FLOOR_PX)) |
        (eq(ghost->phase, SIDLING) & eq(depth, HOUSE_FLOOR_PX) & lt(side, own_side));
    refuse(verdict, where & ~(has_house(game) & le(depth, HOUSE_FLOOR_PX) & in_place),
           "a ghost has strayed from the house");
    refuse(verdict, where & is_alive(ghost) & ~has_home_tile(game, ghost_index),
           "a ghost's tile does not fit its position");
}

static inline void check_ghost_in_maze(const struct block *game, const struct arcade_world *world,
                                       int ghost_index, mask where, struct verdict *verdict) {
    const struct ghost *ghost = &game->ghosts[ghost_index];
    bytes col = tile_of(ghost->x), row = tile_of(ghost->y);
    const mask just_out = is_at(ghost, game->fixed.door_x, game->fixed.door_y) &
                          eq(ghost->direction, LEFT) & has_home_tile(game, ghost_index);
    refuse(verdict, where & ~just_out & (ne(ghost->tile_col, col) | ne(ghost->tile_row, row)),
           "a ghost's tile does not fit its position");

    // In a pen of one tile it can only stand at its start.
    const mask penned = eq(game->fixed.ghosts[ghost_index].speed_mask, 0);
    const mask standing = is_at(ghost, game->fixed.ghosts[ghost_index].start_x,
                                game->fixed.ghosts[ghost_index].start_y) &
                          is_roaming(ghost) & ne(game->victim, 1 + ghost_index);
    refuse(verdict, where & penned & ~standing, "a ghost is cut off from its start");
    where &= ~penned;

    bytes exits = game->kinds.tile[ghost_index], exits_ahead = game->kinds.ahead[ghost_index];
    refuse(verdict, where & ~just_out & ~has(exits, KIND_EXITS), "a ghost is in a wall");
    refuse(verdict, where & ~is_centred(ghost->x, ghost->y, ghost->direction ^ 1),
           "a ghost is off the middle of its corridor");

    const mask leaving = is_positive(past_centre(ghost->x, ghost->y, ghost->direction));
    step(&col, &row, leaving, ghost->direction);
    const mask ahead_fits = eq(ghost->ahead_row, row) &
                            ~has(ghost->ahead_col ^ col, FIELD_SIZE - 1) &
                            le(ghost->ahead_col + 1, FIELD_SIZE + 1);
    refuse(verdict, where & ~ahead_fits, "a ghost's tile ahead does not fit its position");

    const mask houseless = where & ~has_house(game);
    if (any(houseless)) {
        bytes homeward = {0}, homeward_ahead = {0};
        look_up_tiles(homeward, houseless, world, game, homeward[ghost_index], ghost->tile_col,
                      ghost->tile_row);
        look_up_tiles(homeward_ahead, houseless, world, game, homeward[ghost_index], col, row);
        refuse(verdict, houseless & eq(homeward, 0), "a ghost is cut off from its start");
        set(exits, eq(ghost->phase, EYES), exits | homeward);
        set(exits_ahead, eq(ghost->phase, EYES), exits_ahead | homeward_ahead);
    }
    refuse(verdict,
           where &
               ((leaving & ~is_open(exits, ghost->direction)) | ~is_open(exits_ahead, ghost->next)),
           "a ghost plans to enter a wall");
}

static inline void check_ghost(const struct block *game, const struct arcade_world *world,
                               int ghost_index, struct verdict *verdict) {
    const struct ghost *ghost = &game->ghosts[ghost_index];
    const mask blue = nonzero(ghost->blue), absent = is_absent(ghost);
    const mask eaten = in_phases(ghost, MARKED_EATEN, SIDLING);
    refuse(verdict, ~absent & le(game->fixed.ghost_count, ghost_index),
           "it has more ghosts than its maze");
    refuse(verdict, (eaten & ~blue) | (blue & (absent | (is_alive(ghost) & ~fright_is_on(game)))),
           "a ghost's colour does not fit its state");
    refuse(verdict, eq(game->victim, 1 + ghost_index) & ~(blue & is_roaming(ghost)),
           "the victim is not a blue ghost in the maze");

    const mask in_maze = is_roaming(ghost) | in_phases(ghost, MARKED_EATEN, EYES);
    if (any(verdict->passing & ~in_maze & ~absent))
        check_ghost_in_house(game, ghost_index, ~in_maze & ~absent, verdict);
    if (any(verdict->passing & in_maze))
        check_ghost_in_maze(game, world, ghost_index, verdict->passing & in_maze, verdict);
}

// The games' constants and caches must be up to date. Their other fields may hold anything.
static inline void check_invariants(const struct block *game, const struct arcade_world *world,
                                    struct verdict *verdict) {
    check_ranges(game, verdict);
    check_dots(game, verdict);
    // Such a replay may begin from any state that release 0.1.0 let in. Those are safe to play.
    if (world->base.replay_format_1)
        return;
    check_end(game, verdict);
    check_score(game, verdict);
    check_pacman_tile(game, verdict);
    check_pacman_path(game, verdict);
    FOR_EACH_GHOST (ghost_index, BLINKY)
        check_ghost(game, world, ghost_index, verdict);
}
