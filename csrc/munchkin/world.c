#include "munchkin/world.h"

#include <stdlib.h>
#include <string.h>

#include "common/error.h"
#include "munchkin/observe/features.h"
#include "munchkin/observe/inspection.h"
#include "munchkin/observe/pictures.h"

struct munchkin_world {
    struct world base;
    struct munchkin_options options[];
};

// A block is an array of these.
struct slot {
    struct munchkin game;
    struct route_cache cache;
};

static void start(const struct world *base, void *block, lane_set lanes,
                  const struct game_setup *setups, const uint32_t *random_states) {
    const struct munchkin_world *world = (const struct munchkin_world *)base;
    struct slot *slots = block;
    FOR_EACH_LANE (lane, lanes) {
        munchkin_start(&slots[lane].game, &world->options[setups[lane].maze], setups[lane].level,
                       setups[lane].lives, random_states[lane]);
        slots[lane].cache = (struct route_cache){0};
    }
}

static lane_set frame(const struct world *world, void *block, lane_set lanes,
                      const struct game_controls *controls, struct game_events *events) {
    (void)world;
    struct slot *slots = block;
    lane_set ended = 0;
    FOR_EACH_LANE (lane, lanes) {
        munchkin_frame(&slots[lane].game, controls->stick[0][lane], events, lane);
        ended |= slots[lane].game.ending ? only_lane(lane) : 0;
    }
    return ended;
}

static struct round_ends next_round(const struct world *world, void *block, lane_set lanes,
                                    struct game_events *events) {
    (void)world, (void)events;
    struct slot *slots = block;
    struct round_ends ends = {0};
    FOR_EACH_LANE (lane, lanes) {
        if (slots[lane].game.ending == ENDING_DEATH)
            ends.life_lost |= only_lane(lane);
        if (!munchkin_next_round(&slots[lane].game))
            ends.game_over |= only_lane(lane);
        slots[lane].cache = (struct route_cache){0};
    }
    return ends;
}

static void status(const void *block, lane_set lanes, struct game_status *out) {
    const struct slot *slots = block;
    out->over = 0;
    FOR_EACH_LANE (lane, lanes) {
        out->score[lane] = munchkin_score(&slots[lane].game);
        out->lives[lane] = slots[lane].game.lives;
        out->level[lane] = slots[lane].game.level;
        out->over |= slots[lane].game.ending ? only_lane(lane) : 0;
    }
}

// The stick counts only at a centre, so this speaks of the next one.
static void write_mask(const struct munchkin *game, uint8_t allowed[PACENV_ACTION_COUNT]) {
    const unsigned ways = open_ways(game, visible_maze(game), game->player.cell);
    for (int action = 0; action < PACENV_ACTION_COUNT; action++)
        allowed[action] = action == PACENV_ACTION_NONE || ways & ways_of_action(action);
}

static void view_slot(struct slot *slot, pacenv_view view, void *out) {
    if (view == PACENV_VIEW_FEATURES)
        munchkin_features(&slot->game, &slot->cache, out);
    else if (view == PACENV_VIEW_STATE)
        memcpy(out, &slot->game, sizeof slot->game);
    else if (view == PACENV_VIEW_GRID)
        munchkin_draw_grid(&slot->game, out);
    else if (view == PACENV_VIEW_RGB)
        munchkin_draw_rgb(&slot->game, out);
    else if (view == PACENV_VIEW_GRAYSCALE)
        munchkin_draw_grayscale(&slot->game, out);
    else if (view == PACENV_VIEW_MASKS)
        write_mask(&slot->game, out);
    else if (view == PACENV_VIEW_INSPECTION)
        munchkin_inspect(&slot->game, out);
}

static void view(const struct world *world, void *block, lane_set lanes, pacenv_view view,
                 uint8_t *out, size_t stride) {
    (void)world;
    struct slot *slots = block;
    FOR_EACH_LANE (lane, lanes)
        view_slot(&slots[lane], view, out + lane * stride);
}

static lane_set load(const struct world *world, void *block, lane_set lanes, const uint8_t *records,
                     size_t stride, struct game_setup *setups, const char **faults) {
    struct slot *slots = block;
    lane_set refused = 0;
    FOR_EACH_LANE (lane, lanes) {
        memcpy(&slots[lane].game, records + lane * stride, sizeof(struct munchkin));
        slots[lane].cache = (struct route_cache){0};
        setups[lane].maze = -1;
        if (faults && (faults[lane] = munchkin_check_record(world, (uint8_t *)&slots[lane].game)))
            refused |= only_lane(lane);
    }
    return refused;
}

static void reseed(void *block, lane_set lanes, const uint32_t *random_states) {
    struct slot *slots = block;
    FOR_EACH_LANE (lane, lanes)
        write_little_endian(slots[lane].game.random, sizeof *random_states, random_states[lane]);
}

static const struct game_ops ops = {
    .game_bytes = sizeof(struct slot),
    .start = start,
    .frame = frame,
    .next_round = next_round,
    .status = status,
    .view = view,
    .load = load,
    .reseed = reseed,
};

static void destroy(struct world *world) {
    free(world);
}

static const struct world description = {
    .ops = &ops,
    .destroy = destroy,
    .tag = {'M', 'N', 'C', 'H'},
    .record_version = 1,
    .players = 1,
    .frame_nanoseconds = 30,
    .event_names = {[ATE_MUNCHIE] = "munchie",
                    [ATE_POWER_MUNCHIE] = "power_munchie",
                    [ATE_MUNCHER] = "muncher",
                    [ATE_BOMB] = "bomb",
                    [TOOK_KEY] = "key",
                    [DIED] = "death",
                    [CLEARED_LEVEL] = "level_cleared"},
    .enemy_names = {"muncher_0", "muncher_1", "muncher_2", "muncher_3", "muncher_4", "muncher_5",
                    "muncher_6"},
    .dots_shape = {MUNCHIES},
    .views = {[PACENV_VIEW_FEATURES] = {{sizeof(struct munchkin_features) / sizeof(float)}, 100},
              [PACENV_VIEW_STATE] = {{sizeof(struct munchkin)}, 10, munchkin_record_fields},
              [PACENV_VIEW_GRID] = {{MUNCHKIN_PLANES, LATTICE_ROWS, LATTICE_COLS}, 400},
              [PACENV_VIEW_RGB] = {{MUNCHKIN_HEIGHT_PX, MUNCHKIN_WIDTH_PX, 3}, 15000},
              [PACENV_VIEW_GRAYSCALE] = {{MUNCHKIN_GRAY_PX, MUNCHKIN_GRAY_PX}, 1500},
              [PACENV_VIEW_MASKS] = {{1, PACENV_ACTION_COUNT}, 5},
              [PACENV_VIEW_INSPECTION] = {{sizeof(struct munchkin_inspection)},
                                          150,
                                          munchkin_inspection_fields}},
};

struct world *munchkin_world_create(const struct munchkin_options *options, int count) {
    const size_t options_bytes = (size_t)count * sizeof *options;
    struct munchkin_world *world = malloc(sizeof *world + options_bytes);
    if (!world)
        return NULL;
    world->base = description;
    world->base.maze_count = count;
    world->base.minds.cunning =
        (int8_t)(options->cunning_fixed ? options->cunning : CUNNING_BY_LEVEL);
    memcpy(world->options, options, options_bytes);
    return &world->base;
}

static bool is_word(pacenv_text text, const char *word) {
    return text.length == strlen(word) && memcmp(text.bytes, word, text.length) == 0;
}

struct world *munchkin_world_open(const pacenv_config *config, const struct minds *minds,
                                  pacenv_error *error) {
    struct munchkin_options *options = calloc(config->maze_count, sizeof *options);
    bool ok = options != NULL;
    fail_memory(error);
    for (size_t i = 0; ok && i < config->maze_count; i++) {
        const pacenv_text text = config->mazes[i];
        options[i] = (struct munchkin_options){
            .mode = config->munchkin_arcade_mode ? MODE_ARCADE : MODE_CLASSIC,
            .invisible = config->invisible,
            .source = is_word(text, "random")     ? SOURCE_RANDOM
                      : is_word(text, "sequence") ? SOURCE_SEQUENCE
                                                  : SOURCE_FIXED,
            .cunning_fixed = minds->cunning != CUNNING_BY_LEVEL,
            .cunning = (uint8_t)clamp(minds->cunning, 0, 100)};
        ok = options[i].source != SOURCE_FIXED ||
             munchkin_read_maze(&options[i].maze, text.bytes, text.length, error);
        if (!ok)
            blame_maze(error, i, config->maze_count);
    }
    struct world *world = ok ? munchkin_world_create(options, (int)config->maze_count) : NULL;
    free(options);
    return world;
}

const pacenv_constant munchkin_constants[] = {
    {"Munchie", "GONE", MUNCHIE_GONE},
    {"Munchie", "PLAIN", MUNCHIE_PLAIN},
    {"Munchie", "POWER", MUNCHIE_POWER},
    {"Muncher", "ABSENT", ABSENT},
    {"Muncher", "RECHARGING", MUNCHER_RECHARGING},
    {"Muncher", "DANGEROUS", MUNCHER_DANGEROUS},
    {"Muncher", "EDIBLE", MUNCHER_EDIBLE},
    {"Muncher", "EATEN", MUNCHER_EATEN},
    {"Mood", "HUNTING", MUNCHER_HUNTING},
    {"Mood", "FLEEING", MUNCHER_FLEEING},
    {"Mood", "HOMING", MUNCHER_HOMING},
    {"Mood", "RANDOM", MUNCHER_RANDOM},
    {"End", "NONE", ENDING_NONE},
    {"End", "DEATH", ENDING_DEATH},
    {"End", "CLEARED", ENDING_CLEARED},
    {0},
};
