// A frame and a tick, step by step (docs/rules.md). Start reading here.
#pragma once

#include "arcade/rules/ghosts.h"
#include "arcade/rules/pacman.h"
#include "arcade/rules/planning.h"

enum { TICKS_PER_FRAME = 2, FRAMES_PER_SECOND = 60, PAUSE_COUNTDOWN = 10, FRUIT_COUNTDOWN = 10 };

// The pause (docs/rules.md, A tick, step 3). Gives the lanes whose tick ends here.
static inline mask pause_for_victim(struct block *game, mask ticking) {
    const mask paused = ticking & nonzero(game->victim);
    if (!any(paused))
        return NO_LANES;
    const mask starts = paused & eq(game->pause_running, 0);
    const mask ends = paused & ~starts & eq(game->pause_countdown, 0);
    if (!any(starts | ends))
        return paused;
    set(game->pause_running, starts, 1);
    set(game->pause_countdown, starts, PAUSE_COUNTDOWN);
    FOR_EACH_GHOST (ghost_index, BLINKY)
        set(game->ghosts[ghost_index].phase, ends & eq(game->victim, 1 + ghost_index),
            MARKED_EATEN);
    set(game->pause_running, ends, 0);
    set(game->victim, ends, 0);
    return paused;
}

static inline void run_tick(struct block *game, struct frame *frame) {
    mask ticking = frame->playing & ~frame->dead;
    move_eaten_ghosts(game, frame, ticking);
    ticking &= ~pause_for_victim(game, ticking);
    ticking &= ~touch_ghosts(game, frame, ticking);
    move_pacman(game, frame, ticking);
    move_roaming_ghosts(game, frame, ticking);
    run_fright_timer(game, ticking);
    release_by_counters(game, ticking);
}

// The clock (docs/rules.md, A frame, step 2).
static inline void run_clock(struct block *game, mask playing) {
    static const uint8_t multiple_of_6[64] = {[0] = 1,  [6] = 1,  [12] = 1, [18] = 1, [24] = 1,
                                              [30] = 1, [36] = 1, [42] = 1, [48] = 1, [54] = 1};
    add(game->clock, playing, 1);
    const mask new_second = eq(game->clock, FRAMES_PER_SECOND);
    set(game->clock, new_second, 0);
    const mask pausing = playing & nonzero(game->pause_countdown);
    if (any(pausing))
        subtract(game->pause_countdown, pausing & nonzero(look_up(multiple_of_6, game->clock)), 1);
    subtract(game->fruit_countdown, new_second & nonzero(game->fruit_countdown), 1);
}

// The wave timer's value at which the next wave begins.
static inline void look_up_wave_end(const struct block *game, bytes end[2]) {
    for (int digit = 0; digit < 2; digit++)
        end[digit] = look_up(wave_ends[digit], game->fixed.first_wave + game->wave);
}

// Waves (docs/rules.md, A frame, step 6).
static inline void run_waves(struct block *game, mask playing) {
    const mask counting = playing & ~fright_is_on(game) & ne(game->wave, LAST_WAVE);
    number_increment(DIGITS(game->wave_timer), counting);

    bytes end[2];
    look_up_wave_end(game, end);
    const mask new_wave = counting & number_equals(DIGITS(game->wave_timer), end);
    if (!any(new_wave))
        return;
    add(game->wave, new_wave, 1);
    FOR_EACH_GHOST (ghost_index, BLINKY)
        set(game->ghosts[ghost_index].reversal_due, new_wave, 1);
}

// Fruit (docs/rules.md, A frame, step 7).
static inline void show_fruit(struct block *game, mask alive) {
    for (int fruit = 0; fruit < 2; fruit++) {
        const uint8_t bit = 1 << fruit;
        const mask appears = alive & ~has(game->fruits_appeared, bit) &
                             number_equals(DIGITS(game->dots), game->fixed.fruit_dots[fruit]);
        if (!any(appears))
            continue;
        add(game->fruits_appeared, appears, bit);
        set(game->fruit_countdown, appears, FRUIT_COUNTDOWN);
    }
}

// Steps 1 to 8 of docs/rules.md, A frame. Step 9 is arcade_next_round.
__attribute__((flatten)) static lane_set arcade_frame(const struct world *world, void *block,
                                                      lane_set lanes,
                                                      const struct game_controls *controls,
                                                      struct game_events *events) {
    struct block *game = block;
    const mask playing = mask_of(lanes);
    const unsigned frames_to_planning = controls->frames_to_follow % FRAMES_PER_PLANNING;
    if (world->maze_count > CACHED_MAZES && frames_to_planning == FRAMES_PER_PLANNING - 1)
        prefetch_next_tiles(game, lanes);

    struct frame frame;
    begin_frame(&frame, arcade_world(world), controls, events, playing);
    set(game->stick, playing, load_bytes(controls->stick[0]));
    obey_players(game, &frame);

    number_xorshift(game->random, playing);
    run_clock(game, playing);
    for (int tick = 0; tick < TICKS_PER_FRAME; tick++)
        run_tick(game, &frame);
    run_idle_timer(game, playing);
    run_house_beat(game, &frame);
    run_waves(game, playing);
    show_fruit(game, playing & ~frame.dead);
    request_plans(game, &frame);

    const mask cleared = playing & number_equals(DIGITS(game->dots), game->fixed.all_dots);
    set(game->end, playing, pick(cleared, END_CLEARED, pick(frame.dead, END_DEATH, END_NONE)));
    const lane_set ended = lanes_of(cleared | frame.dead);
    if (frames_to_planning == 0 || ended == lanes || !plans_can_wait(game, &frame))
        make_plans(game, frame.world);
    return ended;
}
