/* Creates, finds and destroys flags. Others remember a flag by its uid: a pointer to one is good
 * only until the next flag is destroyed. */
#pragma once

#include "game/flags/containers.h"

struct flag {
    int32_t uid; /* from 1, and never reused in a match */
    int32_t type, spawner;
    int32_t health;
    struct container container;
    enum transfer_reason reason; /* for its last move */
};

struct flag_registry {
    int32_t last_uid;
    int32_t count;
    struct flag items[FLAGS_MAX]; /* in order of uid */
};

/* A flag in no container, or NULL if the registry is full. */
struct flag *flag_create(struct match *match, int32_t type, int32_t spawner);

/* NULL if it no longer exists. */
struct flag *flag_find(const struct match *match, int32_t uid);

/* Takes it out of its container first. */
void flag_destroy(struct match *match, int32_t uid);

/* Each played tick: destroys dropped flags that have lain too long and, once a second, any flag
 * that no container holds. Their spawners make others. */
void flags_sweep(struct match *match);
