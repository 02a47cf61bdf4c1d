#include "invariants.h"

// --- The arcade game ---

const char *arcade_step_fault(const struct record *before, const struct record *after, int eaten) {
    uint8_t returned = 0;
    for (size_t i = 0; i < sizeof after->uneaten; i++)
        returned |= after->uneaten[i] & ~before->uneaten[i];
    if (returned || NUMBER(after->dots) != NUMBER(before->dots) + (uint32_t)eaten)
        return "dots are not conserved";
    if (NUMBER(after->score) < NUMBER(before->score) + 10 * (uint32_t)eaten &&
        NUMBER(after->score) != (1 << 24) - 1)
        return "the score has not kept up with the dots";
    return NULL;
}

// --- Munchkin ---

const char *munchkin_step_fault(const struct munchkin *before, const struct munchkin *after,
                                int eaten) {
    for (size_t i = 0; i < MUNCHIES; i++)
        if (after->munchies.kind[i] != MUNCHIE_GONE &&
            after->munchies.kind[i] != before->munchies.kind[i])
            return "a Munchie has come back or changed";
    if (after->munchies_eaten != before->munchies_eaten + eaten)
        return "Munchies are not conserved";
    if (munchkin_score(after) < munchkin_score(before) + eaten)
        return "the score has not kept up with the Munchies";
    return NULL;
}

// --- Observations ---

const char *features_fault(const float *features, size_t count) {
    int within = 1;
    for (size_t i = 0; i < count; i++)
        within &= (features[i] >= -1) & (features[i] <= 1);
    return within ? NULL : "a feature is outside -1..1";
}

const char *masks_fault(const uint8_t *masks, size_t players) {
    for (size_t player = 0; player < players; player++) {
        int all = 0;
        for (int action = 0; action < PACENV_ACTION_COUNT; action++)
            all |= *masks++;
        if (all != 1)
            return "an action mask is all false, or not boolean";
    }
    return NULL;
}
