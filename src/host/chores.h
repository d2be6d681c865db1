/* The steward's work on all lobbies together. For its thread alone. */
#pragma once

#include "host/custody.h"

struct chores {
    struct host *host;
    struct db *db;
    uint32_t sweep_count;
    bool untidy;     /* the journal folder may hold files of matches that are not ours */
    bool has_strays; /* a hand-over failed, so a lobby may be ours and yet not in memory */
};

struct whereabouts chores_refresh(struct chores *chores, struct uuid lobby);

/* Takes a lobby whose owner's lease has run out, if this node may, and says where it is then. */
struct whereabouts chores_take_over(struct chores *chores, struct uuid lobby, bool forsaken);

/* Rereads each lobby that differs from its row, closes idle ones, and adopts orphans. */
void chores_sweep(struct chores *chores);

/* Frees the seats of those who stayed away, and starts rematches. */
void chores_run_timers(struct chores *chores);

/* Hands a lobby to a peer, if any can take one. False if that is not possible for now. */
bool chores_hand_over(struct chores *chores);
