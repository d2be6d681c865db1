/* What is true of a match after every step, whatever it was told. */
#pragma once

#include "game/match.h"

/* Each team's score, as the match's events add up to. It starts zeroed. */
struct ledger {
    int64_t scores[TEAMS_MAX + 1];
};

/* Takes in a step's events. Returns what is wrong, or NULL. */
const char *invariants_check(const struct match *match, const struct events *events,
                             struct ledger *ledger);
