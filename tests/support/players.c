#include "players.h"

#include "../c/munchkin_player.h"

// The first of the arcade's features, each by direction.
struct surroundings {
    float open[4], dot[4], energizer[4], hunter[4], prey[4], fruit[4];
};

pacenv_action pacman_action(const void *features) {
    const struct surroundings *seen = features;
    pacenv_action best = PACENV_ACTION_NONE;
    float best_worth = -100;
    for (int action = PACENV_ACTION_UP; action < PACENV_ACTION_COUNT; action++) {
        const int way = action_direction[action];
        const float danger = seen->hunter[way] > 0.45F ? 10 * seen->hunter[way] : 0;
        const float worth = seen->dot[way] + 3 * seen->prey[way] + 2 * seen->fruit[way] - danger;
        if (seen->open[way] > 0 && worth > best_worth) {
            best = action;
            best_worth = worth;
        }
    }
    return best;
}

pacenv_action munchkin_action(const void *features) {
    return scripted_action(features);
}
