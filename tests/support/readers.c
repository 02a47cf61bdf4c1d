#include "readers.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "invariants.h"
#include "mazes.h"
#include "munchkin_worlds.h"
#include "rig.h"

// --- Snapshots ---

// Between them these mind_sets have every mind. The last two worlds are Munchkin's.
static const struct minds mind_sets[] = {
    {{PACENV_MIND_ARCADE, PACENV_MIND_ARCADE, PACENV_MIND_ARCADE, PACENV_MIND_ARCADE}, 0},
    {{PACENV_MIND_MUNCHER, PACENV_MIND_PLAYER, PACENV_MIND_REMAKE, PACENV_MIND_REMAKE},
     CUNNING_BY_LEVEL},
    {{PACENV_MIND_UCS, PACENV_MIND_DFS, PACENV_MIND_ASTAR, PACENV_MIND_BFS}, 0},
    {{PACENV_MIND_WAVE, PACENV_MIND_RANDOM, PACENV_MIND_MUNCHER, PACENV_MIND_PLAYER}, 100},
};
enum { MIND_SETS = sizeof mind_sets / sizeof *mind_sets, WORLDS = MIND_SETS + 2 };

static struct rig make_host(const struct instruction_set *set, int world) {
    const char *mazes[] = {maze_arcade_text, small_maze_text};
    struct batch_options options = plain_options(2);
    options.stack = 2;
    options.repeat_probability = 0.25;
    options.max_frames = 100000;
    return make_rig(
        set,
        world < MIND_SETS
            ? make_arcade(set, &mind_sets[world], mazes, world ? 2 : 1)
            : make_varied_munchkin(set, world == MIND_SETS ? MODE_CLASSIC : MODE_ARCADE, true),
        options, 1, 2);
}

// A restore replaces all that a slot remembers, so the same rigs serve every trial.
static struct rig *host(int set, int world) {
    static struct rig rigs[MAX_INSTRUCTION_SETS][WORLDS];
    if (!rigs[set][world].batch)
        rigs[set][world] = make_host(all_sets()[set], world);
    return &rigs[set][world];
}

static void play_randomly(struct rig *rig, uint64_t random) {
    for (size_t i = 0; i < rig->options.count * (size_t)rig->world->players; i++)
        rig->actions[i] = (uint8_t)roll(&random, PACENV_ACTION_COUNT);
    step_rig(rig);
}

// What must hold whatever the state: observations keep to their spaces, and it can be saved again.
static const char *output_fault(struct rig *rig) {
    uint8_t *masks = view_rig(rig, PACENV_VIEW_MASKS, 1);
    const char *fault = masks_fault(masks, (size_t)rig->world->players);
    free(masks);
    if (!fault)
        fault = features_fault((const float *)rig->output.observations,
                               rig->observation_bytes / sizeof(float));
    return fault ? fault : snapshot_fault(rig, clone_rig(rig), rig->snapshot_bytes);
}

static const char *resume(int world, const uint8_t *bytes, size_t size) {
    enum { STEPS = 6 };
    struct rig *first = host(0, world);
    const char *fault = NULL;
    for (int step = 0; step <= STEPS && !fault; step++) {
        for (int set = 0; all_sets()[set] && !fault; set++) {
            struct rig *rig = host(set, world);
            if (step == 0)
                restore_rig(rig, bytes, size, 0);
            else
                play_randomly(rig, (uint64_t)step << 40 | bytes[sizeof(struct snapshot) - 3]);
            if (set == 0)
                fault = output_fault(rig);
            else if (!same_snapshots(first, rig) || !same_view(first, rig, PACENV_VIEW_FEATURES, 1))
                fault = "the instruction sets disagree";
        }
        for (pacenv_view view = 0; view < PACENV_VIEW_COUNT && step % STEPS == 0; view++)
            if (has_view(first->world, view))
                free(view_rig(host(step && all_sets()[1], world), view, 1));
    }
    return fault;
}

static const char *try_snapshot(const uint8_t *bytes, size_t size) {
    const char *fault = NULL;
    for (int world = 0; world < WORLDS && !fault; world++)
        if (!snapshot_fault(host(0, world), bytes, size))
            fault = resume(world, bytes, size);
    return fault;
}

static size_t sample_snapshot(int index, uint8_t bytes[MAX_SAMPLE_BYTES]) {
    struct rig rig = make_host(all_sets()[0], index % 3 == 2 ? MIND_SETS + index % 2 : 1);
    uint64_t random = (uint64_t)index;
    // Some are taken at the end of a game.
    const int steps = index % 7 == 5 ? INT_MAX : 11 * index;
    for (int step = 0; step < steps && !rig.outcome.terminated[index % 2]; step++) {
        choose_actions(&rig, &random);
        step_rig(&rig);
    }
    // Most keep only the present state, so that no mutation is wasted on history.
    const int stack = index % 10 ? 1 : 2;
    const size_t size = snapshot_bytes(rig.world, stack);
    memcpy(bytes, clone_rig(&rig) + (size_t)(index % 2) * rig.snapshot_bytes, size);
    ((struct snapshot *)bytes)->header.stack = (uint8_t)stack;
    destroy_rig(&rig);
    return size;
}

// --- Positions: these bytes, and then a snapshot to edit ---

struct position_bytes {
    uint8_t given; // A bit for each of Pac-Man, two enemies, the four numbers and the dots.
    int8_t places[3][3];
    uint8_t enemies[2], level, lives, score[2], fright_ticks[2], dots_seed;
};

static pacenv_status edit(struct rig *rig, const struct position_bytes *bytes, pacenv_states state,
                          uint8_t *out) {
    int64_t places[3][3];
    for (int i = 0; i < 9; i++)
        places[i / 3][i % 3] = (int64_t)bytes->places[i / 3][i % 3];
    const int64_t numbers[] = {1 + bytes->level % 255, 1 + bytes->lives % 254,
                               10 * (int64_t)NUMBER(bytes->score), NUMBER(bytes->fright_ticks)};
    bool dots[MAZE_ROWS * MAZE_COLS];
    uint64_t random = bytes->dots_seed;
    for (size_t i = 0; i < sizeof dots; i++) // Column 6 of row 1 has a dot in the arcade's maze.
        dots[i] = i < 12 && !is_arcade(rig->world) ? roll(&random, 2) : i == MAZE_COLS + 6;

    pacenv_position position = {.dots = bytes->given & 128 ? dots : NULL};
    const int enemies = is_arcade(rig->world) ? PACENV_GHOSTS : MAX_MUNCHERS;
    pacenv_numbers *parts[] = {&position.pacman,
                               &position.enemies[bytes->enemies[0] % enemies],
                               &position.enemies[bytes->enemies[1] % enemies],
                               &position.level,
                               &position.lives,
                               &position.score,
                               &position.fright_ticks};
    for (int part = 0; part < 7; part++)
        if (bytes->given >> part & 1)
            parts[part]->data = part < 3 ? places[part] : &numbers[part - 3];
    const struct state_pipeline pipeline = {
        .count = 1, .states = state, .position = &position, .snapshots_out = out};
    return batch_map_states(rig->batch, &pipeline, NULL);
}

// Whatever an edit gives must be legal, and stay so through stateless steps and their resets.
static const char *try_position(const uint8_t *bytes, size_t size) {
    enum { STEPS = 30, HEAD = sizeof(struct position_bytes) };
    for (int world = 0; world < WORLDS && size > HEAD; world++) {
        struct rig *rig = host(0, world);
        uint8_t states[2][MAX_SAMPLE_BYTES];
        if (edit(rig, (const struct position_bytes *)bytes,
                 (pacenv_states){bytes + HEAD, size - HEAD, 0}, states[0]))
            continue;
        uint64_t seed = bytes[1];
        for (int step = 0; step < STEPS; step++) {
            for (int player = 0; player < rig->world->players; player++)
                rig->actions[player] = (uint8_t)roll(&seed, PACENV_ACTION_COUNT);
            const struct state_pipeline pipeline = {
                .count = 1,
                .states = {states[step % 2], rig->snapshot_bytes, 0},
                .seeds = &seed,
                .actions = rig->actions,
                .outcome = &rig->outcome,
                .final = &rig->final,
                .autoreset = true,
                .output = &rig->output,
                .snapshots_out = states[!(step % 2)]};
            static pacenv_error error;
            if (batch_map_states(rig->batch, &pipeline, &error))
                return error.message;
        }
    }
    return NULL;
}

static size_t sample_position(int index, uint8_t bytes[MAX_SAMPLE_BYTES]) {
    const struct position_bytes position = {(uint8_t)(index * 37),
                                            {{6, 4, RIGHT}, {1, 4, DOWN}, {2, 4, LEFT}},
                                            {0, 2},
                                            4,
                                            2,
                                            {100},
                                            {200},
                                            1};
    uint8_t snapshot[MAX_SAMPLE_BYTES];
    const size_t size = sample_snapshot(index, snapshot);
    memcpy(bytes, &position, sizeof position);
    memcpy(bytes + sizeof position, snapshot, size);
    return sizeof position + size;
}

// --- Mazes ---

// Takes over the world.
static const char *play_in(struct world *world) {
    enum { STEPS = 40 };
    struct batch_options options = plain_options(1);
    options.frameskip = 8;
    struct rig rig = make_rig(all_sets()[0], world, options, 3, 3);
    uint64_t random = 0;
    const char *fault = NULL;
    for (int step = 0; step < STEPS && !fault; step++) {
        choose_actions(&rig, &random);
        step_rig(&rig);
        fault = output_fault(&rig);
        const void *game = ((const struct snapshot *)rig.snapshots)->records;
        if (!fault)
            fault = record_fault(world, game);
    }
    for (pacenv_view view = 0; view < PACENV_VIEW_COUNT; view++)
        if (has_view(world, view))
            free(view_rig(&rig, view, 1));
    destroy_rig(&rig);
    return fault;
}

// Python decodes a message as UTF-8, so it must not echo the bytes that it complains of.
static const char *message_fault(const char *error) {
    for (const char *at = error; *at; at++)
        if (*at < ' ' || *at > '~')
            return "the message is not plain text";
    return *error ? NULL : "a maze was refused without a message";
}

static const char *try_arcade_maze(const uint8_t *bytes, size_t size) {
    pacenv_error error;
    const bool passes = maze_check((const char *)bytes, size, &error);
    struct maze *maze = maze_create((const char *)bytes, size, &error);
    if (passes != (maze != NULL)) {
        maze_destroy(maze);
        return "maze_check and maze_create disagree";
    }
    if (!maze)
        return message_fault(error.message);
    const struct minds *minds = &mind_sets[maze->digest[0] % MIND_SETS];
    maze_destroy(maze);
    const pacenv_config config = {.mazes = &(pacenv_text){(const char *)bytes, size},
                                  .maze_count = 1};
    return play_in(arcade_world_open(all_sets()[0]->arcade, &config, minds, &error));
}

static size_t sample_arcade_maze(int index, uint8_t bytes[MAX_SAMPLE_BYTES]) {
    make_rough_maze((char *)bytes, &(uint64_t){(uint64_t)index << 40});
    return strlen((char *)bytes);
}

static const char *try_munchkin_maze(const uint8_t *bytes, size_t size) {
    pacenv_error error;
    char text[MUNCHKIN_TEXT_BYTES];
    struct munchkin_maze maze;
    if (!munchkin_read_maze(&maze, (const char *)bytes, size, &error))
        return message_fault(error.message);
    struct munchkin_maze again;
    munchkin_write_maze(&maze, text);
    if (!munchkin_read_maze(&again, text, strlen(text), &error) ||
        memcmp(&again, &maze, sizeof again) != 0)
        return "the maze does not read back as it was written";
    const enum munchkin_mode mode = size % 2 ? MODE_CLASSIC : MODE_ARCADE;
    return play_in(make_munchkin(all_sets()[0], mode, false, (const char *[]){text}, 1));
}

static size_t sample_munchkin_maze(int index, uint8_t bytes[MAX_SAMPLE_BYTES]) {
    const size_t size = strlen(munchkin_presets[index].text);
    memcpy(bytes, munchkin_presets[index].text, size);
    return size;
}

const struct reader readers[READER_COUNT] = {
    {"snapshot", try_snapshot, sample_snapshot, 60},
    {"position", try_position, sample_position, 60},
    {"arcade-maze", try_arcade_maze, sample_arcade_maze, 12},
    {"munchkin-maze", try_munchkin_maze, sample_munchkin_maze, MUNCHKIN_PRESETS},
};
