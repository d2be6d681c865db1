/* Players that the server drives. A bot sees what a client in its seat would see, and acts through
 * commands, so the game and its journal cannot tell it from a human. One thread owns a set. */
#pragma once

#include "game/match.h"

enum { BOT_COMMANDS_MAX = PLAYERS_MAX * (1 + ACTIONS_PER_TICK_MAX) };

/* Takes little memory until the match has a bot. */
struct bots *bots_create(const struct rules *rules, uint64_t seed);
void bots_destroy(struct bots *bots);

/* Writes the commands of every bot in the match for its next step, and returns how many. Call it
 * before every step. The set may be made at any tick of the match. */
size_t bots_think(struct bots *bots, const struct match *match,
                  struct command out[BOT_COMMANDS_MAX]);
