#include "munchkin/world.h"

#include <stdlib.h>
#include <string.h>

#include "common/error.h"
#include "munchkin/observe/features.h"
#include "munchkin/observe/inspection.h"
#include "munchkin/observe/pictures.h"
#include "munchkin/rules/edit.h"
#include "munchkin/rules/frame.h"
#include "munchkin/rules/levels.h"
#include "munchkin/rules/record.h"
#include "munchkin/rules/rounds.h"

static const struct munchkin_world *own_world(const struct world *world) {
    return (const struct munchkin_world *)world;
}

// A block is an array of these.
struct slot {
    struct munchkin game;
    struct route_cache cache;
};

static void start(const struct world *world, void *block, lane_set lanes,
                  const struct game_setup *setups, const uint32_t *random_states) {
    struct slot *slots = block;
    FOR_EACH_LANE (lane, lanes) {
        munchkin_start(own_world(world), &slots[lane].game, &setups[lane], random_states[lane]);
        slots[lane].cache = (struct route_cache){0};
    }
}

static lane_set frame(const struct world *world, void *block, lane_set lanes,
                      const struct game_controls *controls, struct game_events *events) {
    struct slot *slots = block;
    lane_set ended = 0;
    FOR_EACH_LANE (lane, lanes) {
        munchkin_frame(own_world(world), &slots[lane].game, controls->stick[0][lane], events, lane);
        ended |= slots[lane].game.ending ? only_lane(lane) : 0;
    }
    return ended;
}

// A restored game may be on a maze that the world does not list. It keeps that for one level.
static void leave_foreign_maze(const struct munchkin_world *world, struct munchkin *game) {
    if (game->level < FINAL_LEVEL && !world->base.replay_format_1 && listed_index(world, game) < 0)
        take_maze(game, &world->mazes.entries[0]);
}

static struct round_ends next_round(const struct world *world, void *block, lane_set lanes,
                                    struct game_events *events) {
    (void)events;
    struct slot *slots = block;
    struct round_ends ends = {0};
    FOR_EACH_LANE (lane, lanes) {
        if (slots[lane].game.ending == ENDING_DEATH)
            ends.life_lost |= only_lane(lane);
        else
            leave_foreign_maze(own_world(world), &slots[lane].game);
        if (!munchkin_next_round(own_world(world), &slots[lane].game))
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

static void view_slot(const struct munchkin_world *world, struct slot *slot, pacenv_view view,
                      void *out) {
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
        munchkin_inspect(world, &slot->game, out);
}

static void view(const struct world *world, void *block, lane_set lanes, pacenv_view view,
                 uint8_t *out, size_t stride) {
    struct slot *slots = block;
    FOR_EACH_LANE (lane, lanes)
        view_slot(own_world(world), &slots[lane], view, out + lane * stride);
}

static lane_set load(const struct world *base, void *block, lane_set lanes, const uint8_t *records,
                     size_t stride, struct game_setup *setups, const char **faults) {
    const struct munchkin_world *world = own_world(base);
    struct slot *slots = block;
    lane_set refused = 0;
    FOR_EACH_LANE (lane, lanes) {
        struct munchkin *game = &slots[lane].game;
        memcpy(game, records + lane * stride, sizeof *game);
        slots[lane].cache = (struct route_cache){0};
        if (faults && (faults[lane] = munchkin_record_fault(world, game))) {
            refused |= only_lane(lane);
            continue;
        }
        setups[lane].maze = listed_index(world, game);
        // The record has room for these options, and a replay of format 1 goes by it.
        if (!base->replay_format_1) {
            game->invisible = world->invisible;
            set_cunning(game, setups[lane].minds.cunning);
        }
    }
    return refused;
}

static void reseed(void *block, lane_set lanes, const uint32_t *random_states) {
    struct slot *slots = block;
    FOR_EACH_LANE (lane, lanes)
        write_little_endian(slots[lane].game.random, sizeof *random_states, random_states[lane]);
}

static pacenv_status edit(const struct world *world, void *block, lane_set lane,
                          const struct game_edit *changes, pacenv_error *error) {
    struct slot *slot = (struct slot *)block + lane;
    slot->cache = (struct route_cache){0};
    return munchkin_edit(own_world(world), &slot->game, changes, error);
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
    .edit = edit,
};

static void destroy(struct world *world) {
    munchkin_free_list(&((struct munchkin_world *)world)->mazes);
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

struct world *munchkin_world_open(const pacenv_config *config, const struct minds *minds,
                                  pacenv_error *error) {
    struct munchkin_world *world = malloc(sizeof *world);
    if (!world) {
        fail_memory(error);
        return NULL;
    }
    *world =
        (struct munchkin_world){.base = description,
                                .mode = config->munchkin_arcade_mode ? MODE_ARCADE : MODE_CLASSIC,
                                .invisible = config->invisible};
    world->base.maze_count = (int)config->maze_count;
    world->base.minds = *minds;
    if (munchkin_read_list(&world->mazes, config->mazes, config->maze_count, error))
        return &world->base;
    destroy(&world->base);
    return NULL;
}

struct world *munchkin_world_create(const struct munchkin_options *options, int count) {
    char(*written)[MUNCHKIN_TEXT_BYTES] = calloc((size_t)count, sizeof *written);
    pacenv_text *texts = calloc((size_t)count, sizeof *texts);
    for (int i = 0; written && texts && i < count; i++) {
        munchkin_write_maze(&options[i].maze, written[i]);
        const char *text = (const char *[]){written[i], "random", "sequence"}[options[i].source];
        texts[i] = (pacenv_text){text, strlen(text)};
    }
    const pacenv_config config = {.mazes = texts,
                                  .maze_count = (size_t)count,
                                  .munchkin_arcade_mode = options->mode == MODE_ARCADE,
                                  .invisible = options->invisible};
    const struct minds minds = {
        .cunning = (int8_t)(options->cunning_fixed ? options->cunning : CUNNING_BY_LEVEL)};
    struct world *world =
        written && texts ? munchkin_world_open(&config, &minds, &(pacenv_error){0}) : NULL;
    free(written);
    free(texts);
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
    {"Mode", "CLASSIC", MODE_CLASSIC},
    {"Mode", "ARCADE", MODE_ARCADE},
    {"End", "NONE", ENDING_NONE},
    {"End", "DEATH", ENDING_DEATH},
    {"End", "CLEARED", ENDING_CLEARED},
    {0},
};
