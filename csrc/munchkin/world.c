#include "munchkin/world.h"

#include <stdlib.h>
#include <string.h>

#include "munchkin/features.h"
#include "munchkin/inspection.h"
#include "munchkin/pictures.h"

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
    FOR_EACH_LANE (lane, lanes) {
        out->score[lane] = munchkin_score(&slots[lane].game);
        out->lives[lane] = slots[lane].game.lives;
        out->level[lane] = slots[lane].game.level;
    }
}

// The stick counts only at a centre, so this speaks of the next one.
static void write_mask(const struct munchkin *game, uint8_t allowed[ACTION_COUNT]) {
    const unsigned ways = open_ways(game, visible_maze(game), game->player.cell);
    for (int action = 0; action < ACTION_COUNT; action++)
        allowed[action] = action == ACTION_NONE || ways & ways_of_action(action);
}

static void view_slot(struct slot *slot, enum view view, void *out) {
    if (view == VIEW_FEATURES)
        munchkin_features(&slot->game, &slot->cache, out);
    else if (view == VIEW_STATE)
        memcpy(out, &slot->game, sizeof slot->game);
    else if (view == VIEW_GRID)
        munchkin_draw_grid(&slot->game, out);
    else if (view == VIEW_RGB)
        munchkin_draw_rgb(&slot->game, out);
    else if (view == VIEW_GRAYSCALE)
        munchkin_draw_grayscale(&slot->game, out);
    else if (view == VIEW_MASKS)
        write_mask(&slot->game, out);
    else if (view == VIEW_INSPECTION)
        munchkin_inspect(&slot->game, out);
}

static void view(const struct world *world, void *block, lane_set lanes, enum view view,
                 uint8_t *out, size_t stride) {
    (void)world;
    struct slot *slots = block;
    FOR_EACH_LANE (lane, lanes)
        view_slot(&slots[lane], view, out + lane * stride);
}

static void load(const struct world *world, void *block, lane_set lanes, const uint8_t *records,
                 size_t stride) {
    (void)world;
    struct slot *slots = block;
    FOR_EACH_LANE (lane, lanes) {
        memcpy(&slots[lane].game, records + lane * stride, sizeof(struct munchkin));
        slots[lane].cache = (struct route_cache){0};
    }
}

static const struct game_ops ops = {
    .game_bytes = sizeof(struct slot),
    .start = start,
    .frame = frame,
    .next_round = next_round,
    .status = status,
    .view = view,
    .check = munchkin_check_record,
    .load = load,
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
    .views = {[VIEW_FEATURES] = {{sizeof(struct munchkin_features) / sizeof(float)}, 100},
              [VIEW_STATE] = {{sizeof(struct munchkin)}, 10},
              [VIEW_GRID] = {{MUNCHKIN_PLANES, LATTICE_ROWS, LATTICE_COLS}, 400},
              [VIEW_RGB] = {{MUNCHKIN_HEIGHT_PX, MUNCHKIN_WIDTH_PX, 3}, 15000},
              [VIEW_GRAYSCALE] = {{MUNCHKIN_GRAY_PX, MUNCHKIN_GRAY_PX}, 1500},
              [VIEW_MASKS] = {{1, ACTION_COUNT}, 5},
              [VIEW_INSPECTION] = {{sizeof(struct munchkin_inspection)}, 150}},
    .record_fields = munchkin_record_fields,
    .inspection_fields = munchkin_inspection_fields,
};

struct world *munchkin_world_create(const struct munchkin_options *options, int count) {
    const size_t options_bytes = (size_t)count * sizeof *options;
    struct munchkin_world *world = malloc(sizeof *world + options_bytes);
    if (!world)
        return NULL;
    world->base = description;
    world->base.maze_count = count;
    memcpy(world->options, options, options_bytes);
    return &world->base;
}
