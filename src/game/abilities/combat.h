/* Damage. A tick's attacks are gathered, then all are dealt, and only then does anyone fall, so two
 * players who finish each other in one tick both go down. Attacking ends a player's immunity. */
#pragma once

#include "game/catalog.h"
#include "game/commands.h"
#include "game/events.h"

struct match;
struct player;

/* Each action may be a beam with an event action that is all blasts. */
enum { ATTACKS_PER_SLOT_MAX = ACTIONS_PER_TICK_MAX * (1 + STEPS_MAX) };

struct attack {
    int32_t slot, power, range;
    int32_t aim, seen_tick; /* of a beam */
    struct event *beam;     /* the start of a beam, to be told where it ended; NULL for a blast */

    /* The attacker's as it started. They count only as far as the attacker still has them when it
     * is dealt, so that no change of equipment within the tick pays. */
    int32_t boost_percent, critical_rate;
};

struct attacks {
    int32_t count;
    struct attack *items;
};

/* Hits the first opponent along the player's aim, as opponents stood at `seen_tick`. */
void combat_beam(struct match *match, struct player *player, const struct ability *ability,
                 int32_t seen_tick, struct event *start);

/* Hits every opponent in sight within a radius. */
void combat_blast(struct match *match, struct player *player, int32_t power, int32_t radius);

/* A price, paid at once and in full: no attribute or immunity changes it. */
void combat_hurt_self(struct match *match, struct player *player, int32_t amount);

/* Forgets the attacks that a slot has made in this tick. */
void combat_withdraw(struct match *match, int32_t slot);

/* Deals the tick's attacks, and knocks out everyone whose health is then 0. */
void combat_settle(struct match *match);
