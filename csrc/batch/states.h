// Games as values: a block of them passes through a struct state_pipeline in a thread's scratch.
#pragma once

#include <math.h>

#include "batch/stepping.h"
#include "batch/transfer.h"
#include "common/error.h"

// Keeps the refusal of the earliest game.
static void note_refusal(struct scratch *scratch, size_t game, pacenv_status status,
                         const char *cause) {
    if (scratch->error.status && scratch->failed_game <= game)
        return;
    scratch->failed_game = game;
    fail(&scratch->error, status, "%s %zu: %s",
         status == PACENV_INVALID_STATE ? "cannot restore snapshot" : "state", game, cause);
}

// Gives the lanes that were not refused.
static lane_set edit_games(const struct block_context *context, lane_set lanes,
                           const pacenv_position *position, struct scratch *scratch) {
    const lane_set over =
        lanes_of(eq(context->slots->episode, EPISODE_GAME_ENDED) | out_of_frames(context));
    FOR_EACH_LANE (lane, lanes) {
        const size_t game = context->first + lane;
        struct game_edit edit = {
            .pacman = number_for(position->pacman, game),
            .level = number_for(position->level, game),
            .lives = number_for(position->lives, game),
            .score = number_for(position->score, game),
            .fright_ticks = number_for(position->fright_ticks, game),
            .dots = position->dots ? position->dots + game * position->dots_step : NULL,
        };
        for (int enemy = 0; enemy < PACENV_MAX_ENEMIES; enemy++)
            edit.enemies[enemy] = number_for(position->enemies[enemy], game);
        pacenv_error error;
        if (over >> lane & 1
                ? fail_argument(&error, "its game has ended, so it cannot be edited")
                : context->world->ops->edit(context->world, games(context), lane, &edit, &error)) {
            note_refusal(scratch, game, error.status, error.message);
            return 0;
        }
    }
    struct slots *slots = context->slots;
    number_set(DIGITS(slots->episode_steps), mask_of(ended_episodes(slots)), 0);
    begin_episodes(context, lanes);
    return lanes;
}

// Replaces the actions that are out of range, and gives their lanes.
static lane_set reject_actions(const struct block_context *context,
                               struct game_controls *controls) {
    lane_set rejected = 0;
    for (int player = 0; player < context->world->players; player++) {
        const bytes stick = load_bytes(controls->stick[player]);
        const mask wrong = ge(stick, PACENV_ACTION_COUNT);
        store_bytes(controls->stick[player], pick(wrong, PACENV_ACTION_NONE, stick));
        rejected |= lanes_of(wrong);
    }
    return rejected;
}

// The flags with which an episode has ended, from its state alone.
static void recall_endings(const struct block_context *context, lane_set ended,
                           struct step_report *report) {
    const struct slots *slots = context->slots;
    const lane_set terminated =
        slots->status.over | lanes_of(eq(slots->episode, EPISODE_LIFE_ENDED));
    const mask at_limit =
        out_of_frames(context) | has_reached(slots->episode_steps, context->options->max_steps);
    report->terminated |= ended & terminated;
    report->truncated |= ended & (lanes_of(at_limit) | ~terminated);
}

static void step_games(const struct block_context *context, const struct state_pipeline *pipeline,
                       struct game_controls *controls) {
    const lane_set lanes = context->lanes, ended = lanes & ended_episodes(context->slots);
    const pacenv_outcome *outcome = pipeline->outcome;
    if (pipeline->seeds)
        reseed_games(context, pipeline->autoreset ? lanes : lanes & ~ended,
                     pipeline->seeds + context->first);
    push_history(context, ended);
    struct step_report report;
    play_step(context, lanes & ~ended, controls, outcome->rewards + context->first, &report);
    recall_endings(context, ended, &report);
    write_flags(context, report.terminated, outcome->terminated + context->first);
    write_flags(context, report.truncated, outcome->truncated + context->first);

    // Only the games that are reset have to be drawn twice.
    const pacenv_output *final = pipeline->final, *output = pipeline->output;
    const lane_set reset = pipeline->autoreset ? report.terminated | report.truncated : 0;
    const bool copies = final && final->observations && output && output->observations;
    const size_t size = context->batch->view_bytes * (size_t)context->options->stack;
    write_output(context, lanes, &report, final);
    if (copies)
        memcpy((uint8_t *)output->observations + context->first * size,
               (uint8_t *) final->observations + context->first * size,
               (size_t)context->count * size);
    if (reset) {
        start_episodes(context, reset, 0, NULL);
        forget_events(&report, reset);
    }
    write_output(context, copies ? reset : lanes, &report, output);
}

static void blank_output(const struct block_context *context, size_t game,
                         const pacenv_output *output) {
    if (!output)
        return;
    const size_t size = context->batch->view_bytes * (size_t)context->options->stack;
    const bool floats = context->options->observation == PACENV_VIEW_FEATURES;
    if (output->observations) // With all its bits set, a float is NaN.
        memset((uint8_t *)output->observations + game * size, floats ? 0xFF : 0, size);
    int64_t *numbers[5 + PACENV_MAX_EVENTS] = {output->score, output->lives, output->level,
                                               output->maze, output->killer};
    memcpy(numbers + 5, output->events, sizeof output->events);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        if (numbers[i])
            numbers[i][game] = -1;
    if (output->game_over)
        output->game_over[game] = true;
}

// The results that pacenv_step_extras.refused describes.
static void blank_results(const struct block_context *context, size_t game,
                          const struct state_pipeline *pipeline) {
    const size_t size = snapshot_bytes(context->world, context->options->stack);
    memset(pipeline->snapshots_out + game * size, 0, size);
    pipeline->outcome->rewards[game] = NAN;
    pipeline->outcome->terminated[game] = true;
    pipeline->outcome->truncated[game] = false;
    blank_output(context, game, pipeline->output);
    blank_output(context, game, pipeline->final);
}

// Fills the scratch block with games, and gives the lanes that were not refused.
static lane_set take_games(const struct block_context *context,
                           const struct state_pipeline *pipeline, struct scratch *scratch) {
    if (!pipeline->states.rows) {
        const pacenv_reset request = {.seeds = pipeline->seeds, .start = *pipeline->start};
        reset_slots(context, &request);
        return context->lanes;
    }
    pacenv_states rows = pipeline->states;
    rows.rows += context->first * rows.stride;
    FOR_EACH_LANE (lane, context->world->maze_count > 1 ? context->lanes : 0)
        setups_now(context)[lane].maze =
            0; // A maze that is listed twice must not depend on the last block.
    const char *faults[LANES];
    const lane_set sound = load_snapshots(context, context->lanes, rows, faults);
    FOR_EACH_LANE (lane, pipeline->refused ? 0 : context->lanes & ~sound)
        note_refusal(scratch, context->first + lane, PACENV_INVALID_STATE, faults[lane]);
    return sound;
}

static void map_states_block(const void *argument, size_t block, int thread) {
    const struct job *job = argument;
    const struct state_pipeline *pipeline = job->pipeline;
    struct scratch *scratch = scratch_of(job, thread);
    if (scratch->error.status && scratch->failed_game < block * LANES)
        return;
    struct block_context context = open_block(job, block, (struct slots *)scratch->bytes);
    const lane_set all = context.lanes;
    if (!pipeline->states.rows || pipeline->autoreset)
        FOR_EACH_LANE (lane, all)
            setups_next(&context)[lane] = default_setup(job->batch, 0);

    lane_set sound = take_games(&context, pipeline, scratch);
    struct game_controls controls;
    controls.prefetch = NULL;
    if (pipeline->actions) {
        read_actions(&context, pipeline->actions, &controls);
        const lane_set rejected = reject_actions(&context, &controls);
        FOR_EACH_LANE (lane, pipeline->refused ? 0 : rejected)
            note_refusal(scratch, context.first + lane, PACENV_INVALID_ARGUMENT,
                         "actions must be from 0 to 4");
        sound &= ~rejected;
    }
    if (pipeline->position && sound == all)
        sound = edit_games(&context, all, pipeline->position, scratch);
    if (pipeline->refused)
        write_flags(&context, ~sound, pipeline->refused + context.first);
    else if (sound != all)
        return;

    // New games stand in for the refused ones, so that all that follows sees only legal states.
    if (sound != all) {
        FOR_EACH_LANE (lane, all & ~sound)
            setups_next(&context)[lane] = default_setup(job->batch, 0);
        start_episodes(&context, all & ~sound, all, NULL);
    }
    if (pipeline->actions) {
        step_games(&context, pipeline, &controls);
    } else {
        if (pipeline->seeds && pipeline->states.rows)
            reseed_games(&context, all, pipeline->seeds + context.first);
        write_output(&context, all, NULL, pipeline->output);
    }
    if (pipeline->view_out)
        write_view(&context, pipeline->view, pipeline->view_out);
    if (pipeline->snapshots_out)
        store_snapshots(&context, pipeline->snapshots_out);
    FOR_EACH_LANE (lane, all & ~sound)
        blank_results(&context, context.first + lane, pipeline);
}
