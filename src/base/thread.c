#include "base/thread.h"

#include <string.h>

#include "base/clock.h"

enum { STACK_BYTES = 1024 * 1024 };

bool thread_start(pthread_t *thread, const char *name, void *(*run)(void *), void *argument,
                  struct error *error)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int status = pthread_create(thread, &attributes, run, argument);
    pthread_attr_destroy(&attributes);
    if (status != 0)
        return error_set(error, "cannot start a %s thread: %s", name, strerror(status));
    pthread_setname_np(*thread, name);
    return true;
}

void thread_condition_init(pthread_cond_t *condition)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

void bell_init(struct bell *bell)
{
    *bell = (struct bell){0};
    pthread_mutex_init(&bell->lock, NULL);
    thread_condition_init(&bell->changed);
}

void bell_destroy(struct bell *bell)
{
    pthread_cond_destroy(&bell->changed);
    pthread_mutex_destroy(&bell->lock);
}

static void raise_flag(struct bell *bell, bool *flag)
{
    pthread_mutex_lock(&bell->lock);
    *flag = true;
    pthread_cond_broadcast(&bell->changed);
    pthread_mutex_unlock(&bell->lock);
}

void bell_ring(struct bell *bell)
{
    raise_flag(bell, &bell->rung);
}

void bell_stop(struct bell *bell)
{
    raise_flag(bell, &bell->stopped);
}

bool bell_wait(struct bell *bell, int64_t deadline_ns)
{
    struct timespec deadline = clock_timespec(deadline_ns);
    pthread_mutex_lock(&bell->lock);
    while (!bell->rung && !bell->stopped)
        if (pthread_cond_timedwait(&bell->changed, &bell->lock, &deadline) != 0) break;
    bell->rung = false;
    bool going_on = !bell->stopped;
    pthread_mutex_unlock(&bell->lock);
    return going_on;
}
