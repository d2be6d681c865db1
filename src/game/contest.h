/* Fair contests. The claims of a tick are gathered first and settled afterwards, nearest first and
 * by lot among equals, so the order in which they were made gives no edge. */
#pragma once

#include <stdint.h>

struct match;

/* No contest has more: there are no more flags, pick-ups or players than this. */
enum { PRIZES_MAX = 64 };

struct claim {
    int64_t distance; /* in any measure that the contest's claims share */
    uint64_t lot;
    int32_t slot;  /* who claims */
    int32_t prize; /* a flag, a pick-up or a slot: the contest's own affair */
};

/* A match holds one contest at a time, with room for every player to claim every prize. */
struct contest {
    int32_t count;
    struct claim *claims; /* in the order in which to settle them */
};

void contest_open(struct match *match);
void contest_enter(struct match *match, int32_t slot, int32_t prize, int64_t distance);

/* The best claim, or NULL if there was none. */
const struct claim *contest_winner(const struct match *match);
