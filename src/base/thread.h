/* Starting threads, and putting them to sleep until there is work. */
#pragma once

#include <pthread.h>
#include <semaphore.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"

/* Starts a joinable thread with a small stack. `name` (15 bytes at most) shows in top and gdb. */
bool thread_start(pthread_t *thread, const char *name, void *(*run)(void *), void *argument,
                  struct error *error);

/* Initialises a condition whose timed waits use the monotonic clock. */
void thread_condition_init(pthread_cond_t *condition);

/* Wakes one background thread early, or tells it to stop. A ring while it is busy is not lost. */
struct bell {
    sem_t wake; /* a timed wait on a condition would cost a second system call, at every tick */
    _Atomic bool rung, stopped;
};

void bell_init(struct bell *bell);
void bell_destroy(struct bell *bell);
void bell_ring(struct bell *bell);
void bell_stop(struct bell *bell);

/* Sleeps until a ring or the monotonic deadline. False once stopped. */
bool bell_wait(struct bell *bell, int64_t deadline_ns);
