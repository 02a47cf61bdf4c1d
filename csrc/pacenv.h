// pacenv: frame-exact arcade Pac-Man, and Munchkin, as reinforcement-learning environments.
//
// This header is the whole interface of the library.
//
//   1. Fill in a pacenv_config, starting from pacenv_default_config, and create a pacenv_game.
//   2. Either create a pacenv_batch, whose slots play one game after another, or keep the games
//      yourself as rows of bytes and pass them to the pacenv_states_ functions.
//
// A function that can fail returns a pacenv_status, and describes the failure in its last argument
// unless that is NULL. It checks every argument, and a refused call leaves a batch as it was. The
// library cannot see how long an array is, so each function states the length that it needs.
//
// Tiles are (column, row) from the top left of the screen. The options have the names and meanings
// that docs/environment.md gives.
#ifndef PACENV_H
#define PACENV_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifndef PACENV_API
#define PACENV_API __attribute__((visibility("default")))
#endif

// --- Errors ---

typedef enum pacenv_status {
    PACENV_OK,
    PACENV_INVALID_ARGUMENT,
    PACENV_INVALID_MAZE,  // The error has the line and column.
    PACENV_INVALID_STATE, // A snapshot is damaged, or belongs to another game.
    PACENV_RESET_NEEDED,
    PACENV_OUT_OF_MEMORY,
} pacenv_status;

typedef struct pacenv_error {
    pacenv_status status;
    int line, column;  // In a maze's text, counted from 1. Otherwise 0.
    char message[256]; // Names the argument and the cause.
} pacenv_error;

// --- Limits and vocabulary ---

enum {
    PACENV_MAX_SLOTS = 1 << 24,
    PACENV_MAX_STATES = 1 << 30, // In one call.
    PACENV_MAX_MAZES = (1 << 16) - 1,
    PACENV_MAX_MAZE_BYTES = 1 << 16, // Of a maze's text.
    PACENV_MAX_STACK = 64,
    PACENV_MAX_EVENTS = 8,
    PACENV_MAX_ENEMIES = 8, // Ghosts, or Munchers.
    PACENV_MAX_AXES = 3,
    PACENV_GHOSTS = 4, // Blinky, Pinky, Inky and Clyde, in that order.
};

// For an int64_t option that has no value.
#define PACENV_NONE INT64_MIN

typedef enum pacenv_game_id { PACENV_ARCADE, PACENV_MUNCHKIN, PACENV_GAME_COUNT } pacenv_game_id;

// In the order of ALE's Pac-Man.
typedef enum pacenv_action {
    PACENV_ACTION_NONE, // The stick is released.
    PACENV_ACTION_UP,
    PACENV_ACTION_RIGHT,
    PACENV_ACTION_LEFT,
    PACENV_ACTION_DOWN,
    PACENV_ACTION_COUNT
} pacenv_action;

typedef enum pacenv_direction {
    PACENV_RIGHT,
    PACENV_DOWN,
    PACENV_LEFT,
    PACENV_UP
} pacenv_direction;

// The ways to look at a game. Those before PACENV_VIEW_MASKS can be the observation.
typedef enum pacenv_view {
    PACENV_VIEW_FEATURES,   // Floats from -1 to 1. Every other view is bytes.
    PACENV_VIEW_STATE,      // All of the game, the same on every machine. Snapshots hold it.
    PACENV_VIEW_GRID,       // Planes of tiles, channels first.
    PACENV_VIEW_RGB,        // The screen.
    PACENV_VIEW_GRAYSCALE,  // 84 x 84.
    PACENV_VIEW_MASKS,      // For each player, whether each action leads anywhere.
    PACENV_VIEW_INSPECTION, // Named int32_t fields, in the rules' own words.
    PACENV_VIEW_OVERLAY,    // The ghosts' paths, for viewers. Only the arcade game has it.
    PACENV_VIEW_COUNT
} pacenv_view;

// What steers a ghost (docs/ghosts.md). The numbers are stored in snapshots.
typedef enum pacenv_mind {
    PACENV_MIND_ARCADE,
    PACENV_MIND_REMAKE,
    PACENV_MIND_RANDOM,
    PACENV_MIND_MUNCHER,
    PACENV_MIND_PLAYER, // A further column of the actions steers it.
    PACENV_MIND_NONE,   // The ghost is absent.
    PACENV_MIND_BFS,
    PACENV_MIND_DFS,
    PACENV_MIND_UCS,
    PACENV_MIND_ASTAR,
    PACENV_MIND_WAVE,
    PACENV_MIND_COUNT
} pacenv_mind;

// One number for all games, or one for each: game i gets `data[i * step]`. NULL data gives none.
typedef struct pacenv_numbers {
    const int64_t *data;
    size_t step;
} pacenv_numbers;

// UTF-8 text, which needs no terminating zero.
typedef struct pacenv_text {
    const char *bytes;
    size_t length;
} pacenv_text;

// A member of one of a game's enums, such as {"Phase", "EYES", 5}.
typedef struct pacenv_constant {
    const char *group, *name;
    int value;
} pacenv_constant;

// The values that a game's inspection, state and overlay use. The list ends with a NULL group.
// Gives NULL for an unknown game.
PACENV_API const pacenv_constant *pacenv_constants(pacenv_game_id game);

// --- This machine ---

// The name of an instruction set that this processor has, fastest first. NULL past the last.
PACENV_API const char *pacenv_instruction_set(int index);

// The cores that this process may use, within its CPU affinity, its container's CPU quota and
// OMP_NUM_THREADS.
PACENV_API int pacenv_usable_cores(void);

// Fails with PACENV_OUT_OF_MEMORY, naming `what`, if so many bytes exceed the memory of the machine
// or of the container. To allocate them would succeed, and to use them would kill the process.
PACENV_API pacenv_status pacenv_check_memory(double bytes, const char *what, pacenv_error *error);

// Zeroed memory on which large outputs are written fastest, or NULL. Any other memory works too.
PACENV_API void *pacenv_allocate(size_t bytes);

// Frees what pacenv_allocate gave. NULL is ignored.
PACENV_API void pacenv_free(void *memory);

// --- Lettering ---

enum { PACENV_LETTER_HEIGHT = 7, PACENV_LETTER_WIDTH = 6, PACENV_BOLD_LETTER_WIDTH = 8 };

// Draws up to 65,536 digits and capitals as the screens show them, 255 on 0. Any other character is
// a space. `out` has a row for each pixel of a letter's height, as wide as all the letters.
PACENV_API pacenv_status pacenv_draw_text(const char *text, bool bold, uint8_t *out,
                                          pacenv_error *error);

// --- Mazes (docs/mazes.md and docs/munchkin.md) ---

// Whether a maze's text can be played.
PACENV_API pacenv_status pacenv_maze_check(pacenv_game_id game, pacenv_text text,
                                           pacenv_error *error);

// The size of a buffer that holds any maze that this library writes, with its terminating zero.
enum { PACENV_MAZE_TEXT_BYTES = 1024 };

// Writes the maze's rows as the reader understands them: one to a line, without indentation or
// spacing, in the game's own characters. Succeeds for any text that has the form of a maze, even if
// it cannot be played.
PACENV_API pacenv_status pacenv_maze_normalize(pacenv_game_id game, pacenv_text text,
                                               char out[PACENV_MAZE_TEXT_BYTES],
                                               pacenv_error *error);

// Writes a new maze: symmetric, connected and without dead ends. The seed is a number of any size,
// as `seed_words` words with the lowest first; Munchkin takes one word. A seed gives the same maze
// on every machine.
PACENV_API pacenv_status pacenv_maze_generate(pacenv_game_id game, const uint32_t *seed,
                                              size_t seed_words, char out[PACENV_MAZE_TEXT_BYTES],
                                              pacenv_error *error);

// Writes a built-in maze and gives its name. Gives NULL past the last, and for an unknown game.
PACENV_API const char *pacenv_maze_preset(pacenv_game_id game, int index,
                                          char out[PACENV_MAZE_TEXT_BYTES]);

// --- A game with its options ---

// A term of the reward. The name is "score", "step" or one of the game's events.
typedef struct pacenv_reward {
    const char *name;
    double weight;
} pacenv_reward;

// NOLINTNEXTLINE(*.Padding): the options are grouped by subject.
typedef struct pacenv_config {
    pacenv_game_id game;

    pacenv_view obs_type;
    int64_t stack_num; // 1 to PACENV_MAX_STACK.

    int64_t frameskip;                // 1 to 255.
    double repeat_action_probability; // 0 to 1.
    int64_t noop_max;                 // 0 to 10,000.

    int64_t max_num_frames_per_episode; // 1 to UINT32_MAX, or PACENV_NONE.
    int64_t max_episode_steps;          // The same.
    bool episodic_life;

    const pacenv_reward *rewards; // Whatever they do not name weighs 0.
    size_t reward_count;
    bool reward_clipping;

    int64_t start_level; // 1 to 255.
    int64_t lives;       // 1 to 254.
    bool extra_life, random_start;

    // Munchkin also takes the words "random" and "sequence" for a maze. With a count of 0, the game
    // has its usual maze.
    const pacenv_text *mazes;
    size_t maze_count;
    bool random_maze_order; // Each new game draws its maze. Otherwise slot i plays i % maze_count.

    pacenv_mind ghosts[PACENV_GHOSTS]; // Only for the arcade game.
    const double *cunning;             // Of Munchers, from 0 to 1. With NULL it follows the level.
    bool munchkin_arcade_mode;         // Only for Munchkin, whose other mode is the classic one.
    bool invisible;                    // Only for Munchkin.

    int64_t num_threads;         // 1 to 256. With PACENV_NONE, as many as a call has work for.
    const char *instruction_set; // With NULL, the fastest.

    // Not an option: the reader of replays sets it to play a file of format 1 by the rules under
    // which that was recorded (docs/replays.md).
    bool replay_format_1;
} pacenv_config;

// The options that `gymnasium.make` uses if it is given none.
PACENV_API pacenv_config pacenv_default_config(pacenv_game_id game);

// Rules, mazes and options. It never changes, and any number of threads and batches may share it.
typedef struct pacenv_game pacenv_game;

// Checks the options and builds the mazes. Nothing in the config has to outlive the call.
PACENV_API pacenv_status pacenv_game_create(const pacenv_config *config, pacenv_game **game,
                                            pacenv_error *error);

// Frees a game, after all its batches. NULL is ignored.
PACENV_API void pacenv_game_destroy(pacenv_game *game);

// A member of a view that is a struct. A list of them ends with a NULL name.
typedef struct pacenv_field {
    const char *name;
    const char *format; // As NumPy spells it: "u1", "i4", "(4,2)i4".
    size_t offset;
} pacenv_field;

typedef struct pacenv_layout {
    int axes[PACENV_MAX_AXES];  // Unused axes are 0.
    size_t bytes;               // 0 if the game has no such view.
    const pacenv_field *fields; // NULL unless it is a struct.
} pacenv_layout;

// The sizes of one game's arrays. Lists of names end with NULL.
typedef struct pacenv_description {
    pacenv_layout views[PACENV_VIEW_COUNT];
    size_t observation_bytes; // `stack_num` views, oldest first.
    size_t snapshot_bytes;
    int players; // Pac-Man, then each ghost with PACENV_MIND_PLAYER.
    size_t maze_count;
    const char *const *events;
    const char *const *enemies;
    int dots_shape[2]; // Of pacenv_position.dots. An unused axis is 0.
} pacenv_description;

// The description lives as long as the game. Gives NULL for a NULL game.
PACENV_API const pacenv_description *pacenv_game_describe(const pacenv_game *game);

// --- Results ---

// What an agent sees. Each array has an element for each game, and may be NULL if not wanted.
typedef struct pacenv_output {
    void *observations; // `observation_bytes` each, aligned for floats.
    int64_t *score, *lives, *level;
    int64_t *maze;   // Its index in the config's list, or -1 if it is not in the list.
    bool *game_over; // The last life, the last level or the last frame has been played.

    // What happened in this step. After a reset, nothing has.
    int64_t *events[PACENV_MAX_EVENTS]; // How often each of the description's events did.
    int64_t *killer;                    // The enemy that took a life, or -1.
    int64_t *death_tile;                // Two for each game: where that was, or (-1, -1).
} pacenv_output;

// How a step went. Each array has an element for each game, and none may be NULL.
typedef struct pacenv_outcome {
    double *rewards;
    bool *terminated, *truncated;
} pacenv_outcome;

// Snapshots (docs/snapshots.md). Row i is the `row_bytes` bytes at `rows + i * stride`.
typedef struct pacenv_states {
    const uint8_t *rows;
    size_t row_bytes;
    size_t stride; // With 0, one row serves all.
} pacenv_states;

// --- Batches ---

// Slots that each play one game after another. It takes one call at a time, and works on after
// fork(). Stepping allocates nothing.
typedef struct pacenv_batch pacenv_batch;

typedef enum pacenv_autoreset {
    PACENV_AUTORESET_NEXT_STEP, // The step after an ending ignores its action, and resets.
    PACENV_AUTORESET_SAME_STEP, // The step that ends an episode also resets.
    PACENV_AUTORESET_DISABLED,
} pacenv_autoreset;

// Makes 1 to PACENV_MAX_SLOTS slots, which borrow the game. Until they are given seeds, they take
// them from the operating system.
PACENV_API pacenv_status pacenv_batch_create(const pacenv_game *game, int64_t slots,
                                             pacenv_autoreset autoreset, pacenv_batch **batch,
                                             pacenv_error *error);

// Frees a batch and ends its threads. NULL is ignored.
PACENV_API void pacenv_batch_destroy(pacenv_batch *batch);

// Whether the slots have games, from a reset or a restore.
PACENV_API bool pacenv_batch_started(const pacenv_batch *batch);

// Some of a batch's slots. Where NULL stands for this struct, it means all of them in order.
typedef struct pacenv_slots {
    const int64_t *indices;
    size_t count;
} pacenv_slots;

// For pacenv_start.maze, with `random_maze_order`: each game draws its own.
#define PACENV_DRAWN_MAZE PACENV_NONE

// What games start with. Whatever is left zero stays as it is.
typedef struct pacenv_start {
    pacenv_numbers maze; // An index into the config's list.
    pacenv_numbers start_level, lives;
} pacenv_start;

// Whatever is left zero stays as it is.
typedef struct pacenv_changes {
    pacenv_start start;         // A number for each chosen slot.
    const pacenv_mind *ghosts;  // PACENV_GHOSTS of them. Who is a player cannot change.
    const double *cunning;      // From 0 to 1.
    bool cunning_by_level;      // Takes back a fixed cunning.
    const double *maze_weights; // One for each maze. They serve all slots.
} pacenv_changes;

// Changes the next games of some slots. Games under way go on.
PACENV_API pacenv_status pacenv_batch_configure(pacenv_batch *batch, const pacenv_slots *slots,
                                                const pacenv_changes *changes, pacenv_error *error);

// What a slot's next games start with.
typedef struct pacenv_configuration {
    int64_t maze, start_level, lives;
    int64_t ghosts[PACENV_GHOSTS]; // pacenv_mind.
    int64_t cunning_percent;       // PACENV_NONE if it follows the level.
} pacenv_configuration;

// Writes one for each slot.
PACENV_API pacenv_status pacenv_batch_configuration(const pacenv_batch *batch,
                                                    pacenv_configuration *out, pacenv_error *error);

// Each array has an element for every slot of the batch, and any may be NULL.
typedef struct pacenv_reset {
    const bool *chosen;    // Which slots to reset. The first reset must choose all.
    const uint64_t *seeds; // Without one, a slot's stream of games goes on.
    const bool *seeded;    // Which of the seeds count. With NULL, all do.
    pacenv_numbers rng;    // The rules' random state, 1 to UINT32_MAX, for this game only.
    pacenv_start start;    // For this game only.
} pacenv_reset;

// Starts new episodes, and writes every slot's output. `request` and `output` may be NULL.
PACENV_API pacenv_status pacenv_batch_reset(pacenv_batch *batch, const pacenv_reset *request,
                                            const pacenv_output *output, pacenv_error *error);

// Plays a step. `actions` has `players` of pacenv_action for each slot. With
// PACENV_AUTORESET_SAME_STEP, `final` gets what the slots whose episode ended saw before their
// reset; its other elements mean nothing. `output` and `final` may be NULL.
PACENV_API pacenv_status pacenv_batch_step(pacenv_batch *batch, const uint8_t *actions,
                                           const pacenv_outcome *outcome,
                                           const pacenv_output *output, const pacenv_output *final,
                                           pacenv_error *error);

// Plays many steps without observing. The actions and the outcome have a row for each step. With
// PACENV_AUTORESET_DISABLED, a slot whose episode has ended sits out with reward 0 and no flags.
// Unless it is NULL, `stop` is asked every few milliseconds, and ends the call between two steps by
// giving true.
PACENV_API pacenv_status pacenv_batch_rollout(pacenv_batch *batch, const uint8_t *actions,
                                              size_t steps, const pacenv_outcome *outcome,
                                              bool (*stop)(void *context), void *context,
                                              pacenv_error *error);

// Writes a view of the first `count` slots as they are now, without stacking. `out` is aligned for
// floats, and has the layout's `bytes` for each.
PACENV_API pacenv_status pacenv_batch_view(pacenv_batch *batch, pacenv_view view, int64_t count,
                                           void *out, pacenv_error *error);

// Writes `snapshot_bytes` for each slot.
PACENV_API pacenv_status pacenv_batch_clone(pacenv_batch *batch, uint8_t *snapshots,
                                            pacenv_error *error);

// Whatever is left zero has its usual value.
typedef struct pacenv_restore {
    const pacenv_slots *slots; // A snapshot goes into each of them.
    const uint64_t *seeds;     // One for each of those slots, whose games then get new luck.

    // Without seeds, a slot keeps its own stream of future games, unless all slots are restored and
    // no two snapshots share one. With this it always takes the snapshot's, as an exact copy must.
    bool shared_streams;
} pacenv_restore;

// Restores snapshots, and writes every slot's output. `request` and `output` may be NULL.
PACENV_API pacenv_status pacenv_batch_restore(pacenv_batch *batch, pacenv_states snapshots,
                                              const pacenv_restore *request,
                                              const pacenv_output *output, pacenv_error *error);

// --- Games as values ---
//
// These take `count` snapshots and write `count` results. They keep nothing and write nothing else,
// so threads may call them on one game at once. `out` gets `snapshot_bytes` for each game, and must
// not overlap the input, unless each result takes the very place of its own snapshot. After a
// failure, the results mean nothing.

// Starts the game that a batch of one starts for each seed. `start` and `output` may be NULL.
PACENV_API pacenv_status pacenv_states_reset(const pacenv_game *game, size_t count,
                                             const uint64_t *seeds, const pacenv_start *start,
                                             uint8_t *out, const pacenv_output *output,
                                             pacenv_error *error);

// What a step may do besides. Whatever is left zero is not done.
typedef struct pacenv_step_extras {
    const uint64_t *seeds;      // Reseeds each game first.
    bool autoreset;             // Resets an episode as soon as it has ended.
    const pacenv_output *final; // Gets every game's output before that reset.

    // For callers that cannot handle a failure. A damaged state or an action out of range then sets
    // that game's flag here, and the call succeeds. The game's snapshot is all zeros, which is
    // damaged too; its reward and float observations are NaN, its byte observations 0, its numbers
    // -1, and it is terminated.
    bool *refused;
} pacenv_step_extras;

// Plays a step. A game whose episode has ended stays as it is, with reward 0 and its flags still
// set. `extras` and `output` may be NULL.
PACENV_API pacenv_status pacenv_states_step(const pacenv_game *game, size_t count,
                                            pacenv_states states, const uint8_t *actions,
                                            const pacenv_step_extras *extras, uint8_t *out,
                                            const pacenv_outcome *outcome,
                                            const pacenv_output *output, pacenv_error *error);

// Writes the observations, stacked as the options say, and the numbers that go with them.
PACENV_API pacenv_status pacenv_states_observe(const pacenv_game *game, size_t count,
                                               pacenv_states states, const pacenv_output *output,
                                               pacenv_error *error);

// Writes a view, as pacenv_batch_view does.
PACENV_API pacenv_status pacenv_states_view(const pacenv_game *game, size_t count,
                                            pacenv_states states, pacenv_view view, void *out,
                                            pacenv_error *error);

// Gives the same positions new luck: the random states and the future games of those seeds.
PACENV_API pacenv_status pacenv_states_reseed(const pacenv_game *game, size_t count,
                                              pacenv_states states, const uint64_t *seeds,
                                              uint8_t *out, pacenv_error *error);

// A position in the game's own terms. Whatever is left zero stays as it is.
typedef struct pacenv_position {
    // Three numbers each: a column, a row and a pacenv_direction.
    pacenv_numbers pacman, enemies[PACENV_MAX_ENEMIES];
    pacenv_numbers level, lives, score, fright_ticks;
    const bool *dots; // Which remain, in the description's `dots_shape`, at `dots + i * dots_step`.
    size_t dots_step;
} pacenv_position;

// Sets up positions, and works out all that follows from them. Each result is a legal state at the
// start of an episode's history. A position that cannot be, or a game that is over, is refused.
PACENV_API pacenv_status pacenv_states_edit(const pacenv_game *game, size_t count,
                                            pacenv_states states, const pacenv_position *position,
                                            uint8_t *out, pacenv_error *error);

// --- Path finding (docs/path-finding.md) ---

typedef enum pacenv_algorithm {
    PACENV_BFS,
    PACENV_DFS,
    PACENV_UCS,
    PACENV_ASTAR,
    PACENV_WAVE,
    PACENV_ALGORITHM_COUNT
} pacenv_algorithm;

enum { PACENV_MAX_CELLS = 8192 * 8192 };

// Unlike tiles, cells are (row, column).
typedef struct pacenv_path_query {
    int64_t rows, columns;
    const double *costs; // Of entering each cell, row by row: finite, and 0 for a wall.
    const bool *open;    // In place of the costs, if all are 1 or the algorithm ignores them.
    int64_t start[2];
    const int64_t *goal; // Two numbers, or NULL to explore all that can be reached.
    pacenv_algorithm algorithm;
    int64_t neighbours; // 4, or 8 to let the wave step diagonally.
    int32_t *distances; // Unless NULL, the wave writes each cell's steps from the start, or -1.
} pacenv_path_query;

typedef struct pacenv_path {
    int64_t *cells;  // `length` pairs, from the start to the goal. Release them with free().
    size_t length;   // 0 if there is no way.
    size_t expanded; // Cells closed before the goal.
} pacenv_path;

// Searches a grid of 1 to PACENV_MAX_CELLS cells, with the code that the searching ghosts use.
PACENV_API pacenv_status pacenv_find_path(const pacenv_path_query *query, pacenv_path *path,
                                          pacenv_error *error);

#ifdef __cplusplus
}
#endif

#endif
