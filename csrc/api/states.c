// The pacenv_states_ functions. Each fills in some stages of one pipeline.

#include "api/checks.h"

static pacenv_status run(const pacenv_game *game, struct state_pipeline pipeline,
                         pacenv_error *error) {
    if (pipeline.count > PACENV_MAX_STATES)
        return fail_argument(error, "a call takes at most %d states, not %zu", PACENV_MAX_STATES,
                             pipeline.count);
    TRY(check_output(pipeline.output, error));
    TRY(check_output(pipeline.final, error));
    return batch_map_states(game->stateless, &pipeline, error);
}

pacenv_status pacenv_states_reset(const pacenv_game *game, size_t count, const uint64_t *seeds,
                                  const pacenv_start *start, uint8_t *out,
                                  const pacenv_output *output, pacenv_error *error) {
    static const pacenv_start plain;
    REQUIRE(game);
    REQUIRE(seeds);
    REQUIRE(out);
    start = start ? start : &plain;
    TRY(check_start(game, start, count, error));
    if (game->world->maze_count > 1 && !game->options.random_maze_order && !start->maze.data)
        return fail_argument(error, "maze lists several mazes: choose one for each game, or let "
                                    "maze_order=\"random\" draw them");
    return run(
        game,
        (struct state_pipeline){
            .count = count, .start = start, .seeds = seeds, .output = output, .snapshots_out = out},
        error);
}

pacenv_status pacenv_states_step(const pacenv_game *game, size_t count, pacenv_states states,
                                 const uint8_t *actions, const pacenv_step_extras *extras,
                                 uint8_t *out, const pacenv_outcome *outcome,
                                 const pacenv_output *output, pacenv_error *error) {
    static const pacenv_step_extras plain;
    REQUIRE(game);
    REQUIRE(states.rows);
    REQUIRE(actions);
    REQUIRE(out);
    TRY(check_outcome(outcome, error));
    extras = extras ? extras : &plain;
    return run(game,
               (struct state_pipeline){.count = count,
                                       .states = states,
                                       .seeds = extras->seeds,
                                       .actions = actions,
                                       .outcome = outcome,
                                       .final = extras->final,
                                       .autoreset = extras->autoreset,
                                       .output = output,
                                       .snapshots_out = out,
                                       .refused = extras->refused},
               error);
}

pacenv_status pacenv_states_observe(const pacenv_game *game, size_t count, pacenv_states states,
                                    const pacenv_output *output, pacenv_error *error) {
    REQUIRE(game);
    REQUIRE(states.rows);
    REQUIRE(output);
    return run(game, (struct state_pipeline){.count = count, .states = states, .output = output},
               error);
}

pacenv_status pacenv_states_view(const pacenv_game *game, size_t count, pacenv_states states,
                                 pacenv_view view, void *out, pacenv_error *error) {
    REQUIRE(game);
    REQUIRE(states.rows);
    TRY(check_view(game, view, out, error));
    return run(
        game,
        (struct state_pipeline){.count = count, .states = states, .view = view, .view_out = out},
        error);
}

pacenv_status pacenv_states_reseed(const pacenv_game *game, size_t count, pacenv_states states,
                                   const uint64_t *seeds, uint8_t *out, pacenv_error *error) {
    REQUIRE(game);
    REQUIRE(states.rows);
    REQUIRE(seeds);
    REQUIRE(out);
    return run(game,
               (struct state_pipeline){
                   .count = count, .states = states, .seeds = seeds, .snapshots_out = out},
               error);
}

// As check_numbers, but it also names the state.
static pacenv_status check_each(pacenv_numbers numbers, size_t count, const char *name,
                                int64_t high, pacenv_error *error) {
    pacenv_error cause;
    for (size_t i = 0; numbers.data && i < count; i++)
        if (check_range(*number_for(numbers, i), name, 1, high, &cause))
            return fail_argument(error, "state %zu: %s", i, cause.message);
    return PACENV_OK;
}

pacenv_status pacenv_states_edit(const pacenv_game *game, size_t count, pacenv_states states,
                                 const pacenv_position *position, uint8_t *out,
                                 pacenv_error *error) {
    REQUIRE(game);
    REQUIRE(states.rows);
    REQUIRE(position);
    REQUIRE(out);
    TRY(check_each(position->level, count, "level", MAX_LEVEL, error));
    TRY(check_each(position->lives, count, "lives", MAX_LIVES, error));
    for (int enemy = 0; enemy < PACENV_MAX_ENEMIES; enemy++)
        if (position->enemies[enemy].data && !game->world->enemy_names[enemy])
            return fail_argument(error, "this game has no enemy number %d", enemy);
    return run(game,
               (struct state_pipeline){
                   .count = count, .states = states, .position = position, .snapshots_out = out},
               error);
}
