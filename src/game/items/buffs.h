/* The buffs on a player. One source gives a buff once: giving it again can only lengthen it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "game/items/source.h"

struct active_buff {
    int32_t buff, source;
    int32_t ends_at; /* NONE if equipment gives it */
};

struct buffs {
    int32_t count;
    struct active_buff items[PLAYER_BUFFS_MAX];
};

/* False if there is no room. */
bool buffs_add(struct buffs *buffs, struct active_buff buff);

/* Removes a timed buff. False if there is none such. */
bool buffs_remove(struct buffs *buffs, int32_t buff);
void buffs_remove_source(struct buffs *buffs, int32_t source);

/* Says whether any ended. */
bool buffs_expire(struct buffs *buffs, int32_t clock);
