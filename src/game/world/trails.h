/* Where each player stood on the last few ticks, so that a beam can be judged against what its
 * owner saw. */
#pragma once

#include "game/numbers.h"
#include "game/rules.h"

struct match;
struct player;

/* How many positions of each player a match keeps. */
int32_t trails_length(const struct rules *rules);

/* Notes where everyone stands as a tick ends. */
void trails_record(struct match *match);

/* Forgets a player's past: they have always stood where they stand now. */
void trails_restart(struct match *match, const struct player *player);

/* During a step: where a player was shown at a tick. One that is too old counts as the oldest that
 * the rules allow; NONE, or one to come, counts as the newest. */
struct point trails_position(const struct match *match, int32_t slot, int32_t tick);
