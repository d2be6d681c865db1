/* Adds up what equipment, buffs, running abilities and carried flags do to a player. Whoever
 * changes one of those calls this, so that a tick in which none changes pays nothing. */
#pragma once

struct match;
struct player;

/* Works out player.totals and the speed. It loses nothing, so it may precede a roll-back. */
void attributes_refresh(const struct match *match, struct player *player);

/* The same, for a change that is final: health and mana above their new maximum are lost. */
void attributes_settle(const struct match *match, struct player *player);
