#include "scene.h"
#include "batch/kernel.h"

#include <stdlib.h>
#include <string.h>

#include "../support/worlds.h"

struct record game;
int events[PACENV_MAX_EVENTS];
pacenv_action sticks[MAX_PLAYERS];
struct death last_death;

// The game is played in each block's last lane.
static struct stage {
    struct world *world;
    void *block;
    int lane;
} stages[MAX_INSTRUCTION_SETS];
static int stage_count;

// Building a world is slow, so scenes with the same maze and minds share one.
static void build_stages(const char *maze_text, const struct minds *minds) {
    static char *built_text;
    if (built_text && strcmp(built_text, maze_text) == 0 &&
        memcmp(&stages->world->minds, minds, sizeof *minds) == 0)
        return;
    free(built_text);
    built_text = strdup(maze_text);
    for (stage_count = 0; all_sets()[stage_count]; stage_count++) {
        const struct instruction_set *set = all_sets()[stage_count];
        struct stage *stage = &stages[stage_count];
        if (stage->world)
            stage->world->destroy(stage->world);
        free(stage->block);
        stage->world = make_arcade(set, minds, &maze_text, 1);
        stage->block = make_block(set, stage->world);
        stage->lane = set->batch->lanes - 1;
    }
}

// Unchecked, because a scene may pose Pac-Man where no play would leave him.
static void load_game(void) {
    struct game_setup setups[MAX_LANES] = {0};
    for (int lane = 0; lane < MAX_LANES; lane++)
        setups[lane].minds = stages->world->minds;
    for (const struct stage *stage = stages; stage < stages + stage_count; stage++)
        stage->world->ops->load(stage->world, stage->block, only_lane(stage->lane),
                                (uint8_t *)&game, 0, setups, NULL);
}

static void view(const struct stage *stage, pacenv_view view, void *out) {
    stage->world->ops->view(stage->world, stage->block, only_lane(stage->lane), view, out, 0);
}

static void save_game(void) {
    view(stages, PACENV_VIEW_STATE, &game);
    for (int i = 1; i < stage_count; i++) {
        struct record other;
        view(&stages[i], PACENV_VIEW_STATE, &other);
        if (memcmp(&other, &game, sizeof game) != 0)
            FAIL("%s disagrees with %s", all_sets()[i]->name, all_sets()[0]->name);
    }
}

static void count_events(const struct stage *stage, const struct game_events *happened) {
    for (int event = 0; event < PACENV_MAX_EVENTS && stage == stages; event++)
        events[event] += happened->count[event][stage->lane];
    if (happened->death_row[stage->lane])
        last_death = (struct death){happened->killer[stage->lane], happened->death_col[stage->lane],
                                    happened->death_row[stage->lane]};
}

struct world *const *scene_worlds(void) {
    static struct world *worlds[MAX_INSTRUCTION_SETS + 1];
    for (int i = 0; i < stage_count; i++)
        worlds[i] = stages[i].world;
    return worlds;
}

void begin_in(const char *maze_text, struct minds minds, int level) {
    build_stages(maze_text, &minds);
    SET_OPTION(replay_format_1, false);
    SET_OPTION(no_extra_life, false);
    SET_OPTION(random_start, false);
    restart(1, level);
}

void restart(uint32_t random, int level) {
    const struct minds minds = stages->world->minds;
    memset(events, 0, sizeof events);
    memset(sticks, 0, sizeof sticks);
    const struct game_setup setups[] = {
        [0 ... MAX_LANES - 1] = {(uint8_t)level, .lives = 3, .minds = minds}};
    const uint32_t random_states[] = {[0 ... MAX_LANES - 1] = random};
    for (const struct stage *stage = stages; stage < stages + stage_count; stage++)
        stage->world->ops->start(stage->world, stage->block, only_lane(stage->lane), setups,
                                 random_states);
    save_game();
}

void begin(int level) {
    begin_in(maze_arcade_text, all_minds(PACENV_MIND_ARCADE), level);
}

void begin_quietly(int level) {
    begin(level);
    hide_pacman();
}

void put_pacman(int x, int y, enum direction direction) {
    game.pacman = (struct pacman_record){.x = (uint8_t)X(x),
                                         .y = (uint8_t)Y(y),
                                         .direction = direction,
                                         .facing = direction,
                                         .last_stick = direction};
}

void pose_pacman(int col, int row, enum direction direction) {
    put_pacman(centre_x(col), centre_y(row), direction);
    game.pacman.stall = 7;
}

void hide_pacman(void) {
    put_pacman(centre_x(13), centre_y(3), UP);
}

struct ghost_record *put_ghost(int ghost_index, int x, int y, enum direction direction) {
    const int dx = (int)direction_dx[direction], dy = (int)direction_dy[direction];
    const bool past_centre = (X(x) % TILE_PX - CENTRE_X) * dx + (y % TILE_PX - CENTRE_Y) * dy > 0;
    struct ghost_record *ghost = &game.ghosts[ghost_index];
    ghost->x = (uint8_t)X(x);
    ghost->y = (uint8_t)Y(y);
    ghost->direction = ghost->next = direction;
    ghost->tile_col = ghost->x / TILE_PX;
    ghost->tile_row = ghost->y / TILE_PX;
    ghost->ahead_col = (uint8_t)(ghost->tile_col + past_centre * dx);
    ghost->ahead_row = (uint8_t)(ghost->tile_row + past_centre * dy);
    ghost->phase = ROAMING;
    // Every pattern has a 1 in its third or fourth place, and never in both.
    ghost->pace = ghost->blue_pace = ghost->tunnel_pace = 2;
    if (ghost_index == BLINKY)
        game.elroy_1_pace = game.elroy_2_pace = 2;
    return ghost;
}

void frighten(int ticks) {
    SET_NUMBER(game.fright_ticks, (uint32_t)ticks);
    for (int ghost_index = BLINKY; ghost_index < GHOST_COUNT; ghost_index++)
        game.ghosts[ghost_index].blue = true;
}

void set_dots_eaten(int count) {
    memcpy(game.uneaten, scene_maze()->all_dots, sizeof game.uneaten);
    for (int dot = 0; dot < count; dot++)
        game.uneaten[dot / 8] ^= 1 << dot % 8;
    SET_NUMBER(game.dots, (uint32_t)count);
}

// Undoes the generator's three steps, last first.
void load_dice(uint32_t random) {
    for (int shift = 5; shift < 32; shift *= 2)
        random ^= random << shift;
    random ^= random >> 17;
    for (int shift = 13; shift < 32; shift *= 2)
        random ^= random << shift;
    SET_NUMBER(game.random, random);
}

void set_number(uint8_t *bytes, size_t count, uint32_t value) {
    for (size_t i = 0; i < count; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

void play(int frames) {
    struct game_controls controls = {0};
    for (int player = 0; player < MAX_PLAYERS; player++)
        memset(controls.stick[player], (int)sticks[player], MAX_LANES);
    load_game();
    for (const struct stage *stage = stages; stage < stages + stage_count; stage++) {
        lane_set ended = 0;
        for (int frame = 0; frame < frames && !ended; frame++) {
            struct game_events happened = {0};
            ended = stage->world->ops->frame(stage->world, stage->block, only_lane(stage->lane),
                                             &controls, &happened);
            count_events(stage, &happened);
        }
    }
    save_game();
}

bool next_round(void) {
    CHECK(game.end != END_NONE);
    struct round_ends ends = {0};
    load_game();
    for (const struct stage *stage = stages; stage < stages + stage_count; stage++) {
        struct game_events happened = {0};
        ends = stage->world->ops->next_round(stage->world, stage->block, only_lane(stage->lane),
                                             &happened);
        count_events(stage, &happened);
    }
    save_game();
    return !ends.game_over;
}

const char *edit(struct game_edit changes) {
    static pacenv_error error;
    pacenv_status status = PACENV_OK;
    load_game();
    for (const struct stage *stage = stages; stage < stages + stage_count; stage++)
        status = stage->world->ops->edit(stage->world, stage->block, (lane_set)stage->lane,
                                         &changes, &error);
    if (status)
        return error.message;
    save_game();
    CHECK_LEGAL();
    return NULL;
}

const char *scene_fault(void) {
    return record_fault(stages->world, &game);
}

static void approach_last_of(int dots) {
    int dot = dots - 1;
    while (dot > 0 && !(game.uneaten[dot / 8] >> dot % 8 & 1))
        dot--;
    const int tile = scene_maze()->node_tile[dot];
    const int side = __builtin_ctz(scene_maze()->kind[tile] & KIND_EXITS);
    static const int outside_x[] = {[RIGHT] = 8, [DOWN] = CENTRE_X, [LEFT] = -1, [UP] = CENTRE_X};
    static const int outside_y[] = {[RIGHT] = CENTRE_Y, [DOWN] = 8, [LEFT] = CENTRE_Y, [UP] = -1};
    put_pacman(SCREEN_X(tile % FIELD_SIZE * TILE_PX + outside_x[side]),
               SCREEN_Y(tile / FIELD_SIZE * TILE_PX + outside_y[side]), side ^ 2);
}

void approach_dot(void) {
    approach_last_of(scene_maze()->dot_count);
}

void approach_energizer(void) {
    approach_last_of(scene_maze()->energizer_count);
}

static void eat_and_hide(void) {
    const uint32_t before = NUMBER(game.dots);
    play(1);
    CHECK_EQ(NUMBER(game.dots), before + 1);
    hide_pacman();
}

void eat_dot(void) {
    approach_dot();
    eat_and_hide();
}

void eat_energizer(void) {
    approach_energizer();
    eat_and_hide();
}

void die(void) {
    const struct spot start = scene_maze()->start;
    put_pacman(SCREEN_X(start.x), SCREEN_Y(start.y), LEFT);
    put_ghost(BLINKY, SCREEN_X(start.x), SCREEN_Y(start.y), LEFT)->blue = false;
    play(1);
    CHECK_EQ(game.end, END_DEATH);
}

enum direction plan_at(int ghost_index, int col, int row, enum direction heading) {
    const struct ghost_record *ghost = put_ghost(ghost_index, centre_x(col - direction_dx[heading]),
                                                 centre_y(row - direction_dy[heading]), heading);
    play(1);
    CHECK_EQ(ghost->ahead_col, COL(col));
    CHECK_EQ(ghost->ahead_row, ROW(row));
    return ghost->next;
}

const struct maze *scene_maze(void) {
    return arcade_world(stages->world)->mazes->maze;
}

struct inspection inspect(void) {
    struct inspection seen;
    load_game();
    view(stages, PACENV_VIEW_INSPECTION, &seen);
    return seen;
}
