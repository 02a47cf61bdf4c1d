// A simple scripted Munchkin. It sees only the features, so it also shows that they are enough.
#pragma once

#include "munchkin/observe/feature_list.h"

static inline pacenv_action scripted_action(const struct munchkin_features *seen) {
    static const float appeal[OBJECT_COUNT] = {[OBJECT_MUNCHIE_COMING] = 1,
                                               [OBJECT_MUNCHIE_GOING] = 0.8F,
                                               [OBJECT_POWER] = 1,
                                               [OBJECT_EDIBLE] = 2,
                                               [OBJECT_KEY] = 1,
                                               [OBJECT_BOMB] = 6};
    pacenv_action best = PACENV_ACTION_NONE;
    float best_worth = -0.2F;
    for (int action = PACENV_ACTION_UP; action < PACENV_ACTION_COUNT; action++) {
        const int direction = action_direction[action];
        float worth = 0;
        for (int object = 0; object < OBJECT_COUNT; object++)
            if (appeal[object] * seen->nearness[object][direction] > worth)
                worth = appeal[object] * seen->nearness[object][direction];
        if (worth == 0 && seen->open[direction] == 0)
            continue;
        if (seen->invincible_time == 0)
            worth -= (seen->nearness[OBJECT_DANGER_COMING][direction] > 0.4F ? 9.0F : 0) +
                     (seen->nearness[OBJECT_DANGER_GOING][direction] > 0.6F ? 2.0F : 0);
        if (worth > best_worth) {
            best = action;
            best_worth = worth;
        }
    }
    return best;
}
