// pacenv_batch.

#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "api/checks.h"
#include "common/system.h"

// A rollout asks whether to stop after about this many frames, which take some milliseconds.
enum { FRAMES_BETWEEN_STOPS = 1 << 20 };

struct pacenv_batch {
    const pacenv_game *game;
    struct batch *slots;
    size_t count;
    pacenv_autoreset autoreset;
    bool started;
    unsigned forks; // When the slots that nobody has seeded got their seeds.
};

pacenv_status pacenv_batch_create(const pacenv_game *game, int64_t slots,
                                  pacenv_autoreset autoreset, pacenv_batch **batch,
                                  pacenv_error *error) {
    REQUIRE(batch);
    *batch = NULL;
    REQUIRE(game);
    TRY(check_range(slots, "num_envs", 1, PACENV_MAX_SLOTS, error));
    TRY(check_range(autoreset, "autoreset", 0, PACENV_AUTORESET_DISABLED, error));
    if (game->world->maze_count > slots && !game->options.random_maze_order)
        return fail_argument(error,
                             "maze lists %d mazes, but a slot plays one and num_envs is %d; "
                             "with maze_order=\"random\", each game draws one",
                             game->world->maze_count, (int)slots);

    struct batch_options options = game->options;
    options.count = (size_t)slots;
    options.autoreset = autoreset;
    options.seed = system_entropy();
    const size_t bytes = batch_bytes(game->kernel, game->world, &options) +
                         options.count * game->description.observation_bytes;
    TRY(check_memory((double)bytes, "so many games with their observations", error));
    pacenv_batch *made = malloc(sizeof *made);
    struct batch *inner = made ? batch_create(game->kernel, game->world, &options) : NULL;
    if (!inner) {
        free(made);
        return fail_memory(error);
    }
    *made = (pacenv_batch){game, inner, options.count, autoreset, false, fork_count()};
    *batch = made;
    return PACENV_OK;
}

void pacenv_batch_destroy(pacenv_batch *batch) {
    if (batch)
        batch_destroy(batch->slots);
    free(batch);
}

bool pacenv_batch_started(const pacenv_batch *batch) {
    return batch && batch->started;
}

// Without this, every child of a process would play the same games.
static void leave_parents_games(pacenv_batch *batch) {
    const unsigned forks = fork_count();
    if (batch->forks != forks)
        batch_replace_unchosen_seeds(batch->slots, system_entropy());
    batch->forks = forks;
}

// Comes first in each call that needs games.
static pacenv_status resume(pacenv_batch *batch, pacenv_error *error) {
    REQUIRE(batch);
    if (!batch->started)
        return fail(error, PACENV_RESET_NEEDED, "no game has begun: call reset() first");
    leave_parents_games(batch);
    return PACENV_OK;
}

static pacenv_status check_slots(const pacenv_batch *batch, const pacenv_slots *slots,
                                 pacenv_error *error) {
    if (!slots || !slots->count)
        return PACENV_OK;
    REQUIRE(slots->indices);
    if (slots->count > PACENV_MAX_SLOTS)
        return fail_argument(error, "slots can list at most %d", PACENV_MAX_SLOTS);
    return check_numbers((pacenv_numbers){slots->indices, 1}, slots->count, "slots", 0,
                         (int64_t)batch->count - 1, error);
}

// --- Configuring ---

static pacenv_status check_weights(const pacenv_game *game, const double *weights,
                                   pacenv_error *error) {
    if (!game->options.random_maze_order)
        return fail_argument(error, "maze_weights need maze_order=\"random\"");
    bool any = false;
    for (int maze = 0; maze < game->world->maze_count; maze++) {
        TRY(check_real(weights[maze], "maze_weights", 0, DBL_MAX, error));
        any |= weights[maze] > 0;
    }
    return any ? PACENV_OK : fail_argument(error, "maze_weights must not all be 0");
}

static pacenv_status change_minds(const pacenv_game *game, const pacenv_changes *changes,
                                  struct minds *minds, pacenv_error *error) {
    if (changes->ghosts)
        TRY(read_ghosts(game, changes->ghosts, minds, error));
    if (!same_players(minds, &game->world->minds))
        return fail_argument(error, "ghosts cannot change who is a \"player\"");
    if (changes->cunning_by_level || (changes->ghosts && !has_munchers(game, minds)))
        minds->cunning = CUNNING_BY_LEVEL;
    return changes->cunning ? read_cunning(game, *changes->cunning, minds, error) : PACENV_OK;
}

pacenv_status pacenv_batch_configure(pacenv_batch *batch, const pacenv_slots *slots,
                                     const pacenv_changes *changes, pacenv_error *error) {
    REQUIRE(batch);
    REQUIRE(changes);
    const pacenv_game *game = batch->game;
    const pacenv_start *start = &changes->start;
    size_t count = slots ? slots->count : batch->count;
    TRY(check_slots(batch, slots, error));
    TRY(check_start(game, start, count, error));
    if (changes->maze_weights)
        TRY(check_weights(game, changes->maze_weights, error));

    const bool new_minds = changes->ghosts || changes->cunning || changes->cunning_by_level;
    if (!new_minds && !start->maze.data && !start->start_level.data && !start->lives.data)
        count = 0;
    for (size_t i = 0; new_minds && i < count; i++) {
        struct minds trial =
            batch_next_setup(batch->slots, slots ? (size_t)slots->indices[i] : i)->minds;
        TRY(change_minds(game, changes, &trial, error));
    }
    if (changes->maze_weights && !batch_weigh_mazes(batch->slots, changes->maze_weights))
        return fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        struct game_setup *setup =
            batch_next_setup(batch->slots, slots ? (size_t)slots->indices[i] : i);
        change_setup(setup, start, i);
        if (new_minds)
            change_minds(game, changes, &setup->minds, NULL);
    }
    return PACENV_OK;
}

pacenv_status pacenv_batch_configuration(const pacenv_batch *batch, pacenv_configuration *out,
                                         pacenv_error *error) {
    REQUIRE(batch);
    REQUIRE(out);
    for (size_t slot = 0; slot < batch->count; slot++) {
        const struct game_setup *setup = batch_next_setup(batch->slots, slot);
        out[slot] = (pacenv_configuration){
            .maze = setup->maze == DRAWN_MAZE ? PACENV_DRAWN_MAZE : setup->maze,
            .start_level = setup->level,
            .lives = setup->lives,
            .cunning_percent =
                setup->minds.cunning == CUNNING_BY_LEVEL ? PACENV_NONE : setup->minds.cunning,
        };
        for (int ghost = 0; ghost < PACENV_GHOSTS; ghost++)
            out[slot].ghosts[ghost] = setup->minds.of_ghost[ghost];
    }
    return PACENV_OK;
}

// --- Playing ---

pacenv_status pacenv_batch_reset(pacenv_batch *batch, const pacenv_reset *request,
                                 const pacenv_output *output, pacenv_error *error) {
    static const pacenv_reset plain;
    REQUIRE(batch);
    request = request ? request : &plain;
    if (request->chosen && !memchr(request->chosen, true, batch->count))
        return fail_argument(error, "reset_mask must choose at least one slot");
    if (request->chosen && !batch->started && memchr(request->chosen, false, batch->count))
        return fail(error, PACENV_RESET_NEEDED, "the first reset must start all games, not some");
    TRY(check_numbers(request->rng, batch->count, "rng", 1, UINT32_MAX, error));
    TRY(check_start(batch->game, &request->start, batch->count, error));
    TRY(check_output(output, error));
    leave_parents_games(batch);
    batch_reset(batch->slots, request, output);
    batch->started = true;
    return PACENV_OK;
}

static pacenv_status check_actions(const pacenv_batch *batch, const uint8_t *actions, size_t steps,
                                   pacenv_error *error) {
    REQUIRE(actions);
    const size_t count = steps * batch->count * (size_t)batch->game->world->players;
    uint8_t largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = actions[i] > largest ? actions[i] : largest;
    if (largest < PACENV_ACTION_COUNT)
        return PACENV_OK;
    if (count == 1)
        return check_range(largest, "action", 0, PACENV_ACTION_COUNT - 1, error);
    uint8_t least = largest;
    for (size_t i = 0; i < count; i++)
        least = actions[i] < least ? actions[i] : least;
    return fail_argument(error, "actions must be from 0 to %d, not from %d to %d",
                         PACENV_ACTION_COUNT - 1, least, largest);
}

pacenv_status pacenv_batch_step(pacenv_batch *batch, const uint8_t *actions,
                                const pacenv_outcome *outcome, const pacenv_output *output,
                                const pacenv_output *final, pacenv_error *error) {
    TRY(resume(batch, error));
    const ptrdiff_t ended =
        batch->autoreset == PACENV_AUTORESET_DISABLED ? batch_first_ended(batch->slots) : -1;
    if (ended >= 0 && batch->count == 1)
        return fail(error, PACENV_RESET_NEEDED, "the episode has ended: call reset() first");
    if (ended >= 0)
        return fail(error, PACENV_RESET_NEEDED, "slot %td's episode has ended: reset it first",
                    ended);
    TRY(check_actions(batch, actions, 1, error));
    TRY(check_outcome(outcome, error));
    TRY(check_output(output, error));
    TRY(check_output(final, error));
    batch_step(batch->slots, actions, outcome, output, final);
    return PACENV_OK;
}

pacenv_status pacenv_batch_rollout(pacenv_batch *batch, const uint8_t *actions, size_t steps,
                                   const pacenv_outcome *outcome, bool (*stop)(void *context),
                                   void *context, pacenv_error *error) {
    TRY(resume(batch, error));
    TRY(check_actions(batch, actions, steps, error));
    TRY(check_outcome(outcome, error));
    const struct batch_options *options = &batch->game->options;
    const int most_frames = options->frameskip + options->noop_max; // If it resets.
    const size_t stretch =
        FRAMES_BETWEEN_STOPS / ((batch->count + MAX_LANES) * (size_t)most_frames) + 1;
    for (size_t done = 0; done < steps && !(done && stop && stop(context)); done += stretch) {
        const size_t at = done * batch->count;
        batch_rollout(batch->slots, actions + at * (size_t)batch->game->world->players,
                      steps - done < stretch ? steps - done : stretch,
                      &(pacenv_outcome){outcome->rewards + at, outcome->terminated + at,
                                        outcome->truncated + at});
    }
    return PACENV_OK;
}

// --- Looking, cloning and restoring ---

pacenv_status pacenv_batch_view(pacenv_batch *batch, pacenv_view view, int64_t count, void *out,
                                pacenv_error *error) {
    TRY(resume(batch, error));
    TRY(check_view(batch->game, view, out, error));
    TRY(check_range(count, "count", 1, (int64_t)batch->count, error));
    batch_view(batch->slots, view, (size_t)count, out);
    return PACENV_OK;
}

pacenv_status pacenv_batch_clone(pacenv_batch *batch, uint8_t *snapshots, pacenv_error *error) {
    TRY(resume(batch, error));
    REQUIRE(snapshots);
    batch_clone(batch->slots, snapshots);
    return PACENV_OK;
}

// Whether a list of slots, which may repeat some, names them all.
static bool names_all(const pacenv_slots *slots, size_t count) {
    bool *named = count && slots->count >= count ? calloc(count, sizeof *named) : NULL;
    for (size_t i = 0; named && i < slots->count; i++)
        named[slots->indices[i]] = true;
    const bool all = named && !memchr(named, false, count);
    free(named);
    return all;
}

pacenv_status pacenv_batch_restore(pacenv_batch *batch, pacenv_states snapshots,
                                   const pacenv_restore *request, const pacenv_output *output,
                                   pacenv_error *error) {
    static const pacenv_restore plain;
    REQUIRE(batch);
    REQUIRE(snapshots.rows);
    request = request ? request : &plain;
    TRY(check_slots(batch, request->slots, error));
    TRY(check_output(output, error));
    const bool all = !request->slots || names_all(request->slots, batch->count);
    if (!all && !batch->started)
        return fail(error, PACENV_RESET_NEEDED,
                    "no game has begun: call reset() before restoring only some slots");
    leave_parents_games(batch);
    TRY(batch_restore(batch->slots, snapshots, request, all, output, error));
    batch->started = true;
    return PACENV_OK;
}
