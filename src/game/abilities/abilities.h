/* Starting, sustaining and stopping abilities. Every start is reported, and so is its stop. */
#pragma once

#include "game/commands.h"
#include "game/report.h"

struct player;

/* A refusal changes nothing. A pass that is not refused here may yet be, when passes are settled.
 */
struct denial abilities_command(struct match *match, struct player *player,
                                const struct command *command);

/* Starts an ability that has to wait its turn in a contest, if it still can start. */
struct denial abilities_start(struct match *match, struct player *player,
                              const struct command *command);

/* As a played tick begins: stops those whose time is up. */
void abilities_expire(struct match *match, struct player *player);

/* Before the player moves: pays for those that run, and stops those that cannot go on. Mana comes
 * back in a tick in which none is paid. */
void abilities_sustain(struct match *match, struct player *player);

void abilities_stop_held(struct match *match, struct player *player);
void abilities_stop_all(struct match *match, struct player *player);
