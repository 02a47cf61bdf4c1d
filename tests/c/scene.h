// One arcade game to set up by hand and then play. A test edits `game` between calls. Every call
// runs on all instruction sets, which must agree. Positions are the rules' screen coordinates.
//
// Each of Pac-Man's speed patterns begins 0, 1. So after he is put somewhere, the next frame moves
// him one pixel, in its second tick. On level 1, without fright, so does every later frame.
#pragma once

#include "arcade/observe/inspection.h"
#include "arcade/rules/world.h"
#include "check.h"

extern struct record game;
extern int events[PACENV_MAX_EVENTS];     // How often each has happened in this scene.
extern pacenv_action sticks[MAX_PLAYERS]; // They stay as they are until the test changes them.

extern struct death { int killer, col, row; } last_death;

// --- Beginning ---

// A new game with three lives.
void begin_in(const char *maze_text, struct minds minds, int level);
void begin(int level);

// Another game with the scene's maze, minds and options.
void restart(uint32_t random, int level);

// Like `begin`, with Pac-Man hidden, so that only time passes.
void begin_quietly(int level);

// The options that the rules read. They return to their defaults when a scene begins.
#define SET_OPTION(name, value)                                                                    \
    for (struct world *const *world_ = scene_worlds(); *world_; world_++)                          \
    (*world_)->name = (value)
struct world *const *scene_worlds(void);

// --- Setting up ---

void put_pacman(int x, int y, enum direction direction);

// At the centre of a tile, where he stays for three frames.
void pose_pacman(int col, int row, enum direction direction);

// Inside a wall, where he cannot move and nobody can touch him.
void hide_pacman(void);

// Roaming, as if it had walked there. It will move in the next frame.
struct ghost_record *put_ghost(int ghost_index, int x, int y, enum direction direction);

// Turns fright on and all ghosts blue, with no reversal due.
void frighten(int ticks);

// Takes dots away until so many count as eaten. Energizers go first.
void set_dots_eaten(int count);

// Arranges for the next frame to draw this random state.
void load_dice(uint32_t random);

#define SET_NUMBER(field, value) set_number(field, sizeof(field), value)
void set_number(uint8_t *bytes, size_t count, uint32_t value);

// The game's own `edit`. Gives its complaint, and then changes nothing, or NULL.
const char *edit(struct game_edit changes);
#define EDIT(...) edit((struct game_edit){__VA_ARGS__})
#define GIVEN(...) ((const int64_t[]){__VA_ARGS__})

// --- Playing ---

// Stops early if the round ends.
void play(int frames);

// Step 9 of a frame that ended its round. Returns false if the game is over.
bool next_round(void);

// Plays until the condition holds, and gives the number of frames that this took.
#define FRAMES_UNTIL(condition)                                                                    \
    ({                                                                                             \
        int frames_ = 0;                                                                           \
        for (; !(condition); frames_++) {                                                          \
            if (game.end != END_NONE || frames_ > 70000)                                           \
                FAIL("%s never came true", #condition);                                            \
            play(1);                                                                               \
        }                                                                                          \
        frames_;                                                                                   \
    })

// Puts Pac-Man a pixel from the last dot or energizer that is left.
void approach_dot(void);
void approach_energizer(void);

// One frame in which he eats it. Afterwards he is hidden.
void eat_dot(void);
void eat_energizer(void);

// One frame in which Blinky catches Pac-Man.
void die(void);

// One frame in which a ghost passes the centre of the tile before this one. Gives its plan.
enum direction plan_at(int ghost_index, int col, int row, enum direction heading);

// --- Looking ---

const struct maze *scene_maze(void);
struct inspection inspect(void);

// Why the game would be refused as a snapshot, or NULL.
const char *scene_fault(void);
#define CHECK_LEGAL() (scene_fault() ? FAIL("the game is not legal: %s", scene_fault()) : (void)0)

static inline int centre_x(int col) {
    return col * TILE_PX + CENTRE_X;
}

static inline int centre_y(int row) {
    return row * TILE_PX + CENTRE_Y;
}

static inline bool is_open_tile(int col, int row) {
    return scene_maze()->terrain[tile_at(COL(col), ROW(row))] == TERRAIN_OPEN;
}

#define CHECK_AT(actor, screen_x, screen_y)                                                        \
    (CHECK_EQ(SCREEN_X((actor).x), screen_x), CHECK_EQ(SCREEN_Y((actor).y), screen_y))

#define CHECK_TARGET(ghost_index, col, row)                                                        \
    (CHECK_EQ(inspect().ghost_target[ghost_index][0], col),                                        \
     CHECK_EQ(inspect().ghost_target[ghost_index][1], row))

#define COUNT(array) (int)(sizeof(array) / sizeof *(array))

// Every mind that has a ghost.
#define FOR_EACH_MIND(mind)                                                                        \
    for (pacenv_mind mind = 0; mind < PACENV_MIND_COUNT;                                           \
         mind += mind + 1 == PACENV_MIND_NONE ? 2 : 1)
