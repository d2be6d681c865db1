/* Limits how often each client address may do something, in a fixed amount of memory. Any thread
 * may call. An IPv6 address counts by its /64, since one subscriber has all of that. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

enum { RATE_SETS = 1024, RATE_SET_CLIENTS = 8 };

struct rate_client {
    uint64_t hash;
    int64_t rested_at_ms; /* when it has its whole allowance again */
};

/* Start with RATE_LIMIT_INITIALIZER. */
struct rate_limit {
    pthread_mutex_t lock;
    bool has_secret;
    uint8_t secret[16]; /* so that nobody can choose addresses that share a set */
    struct rate_client sets[RATE_SETS][RATE_SET_CLIENTS];
};

#define RATE_LIMIT_INITIALIZER                                                                     \
    {                                                                                              \
        .lock = PTHREAD_MUTEX_INITIALIZER                                                          \
    }

/* Takes one turn from an allowance of `per_minute` (at least 1), which refills evenly. Gives 0, or
 * how long it is until the client has a turn again. */
int64_t rate_limit_take(struct rate_limit *limit, const char *address, int32_t per_minute,
                        int64_t now_ms);
