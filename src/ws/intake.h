/* Reads a match's binary inputs once a tick, just before it, and then cues that tick.
 *
 * An input can do nothing until the next tick, so waking for it as it arrives gains nothing. Read
 * now, it costs no wake-up, and its socket is still in the cache when the tick's state is written.
 * Text messages, such as `ping`, are read as they come. Only its network thread may call. */
#pragma once

#include <libwebsockets.h>
#include <stdbool.h>

struct room;

struct intake {
    struct lws_dll2_owner rooms; /* those whose next tick is still to be cued, the soonest first */
    int timer;                   /* a timerfd, readable when that one is due */
};

/* False with errno set. Destroy it either way. */
bool intake_init(struct intake *intake);
void intake_destroy(struct intake *intake);

/* Call whenever the room's lobby or clients may have changed. */
void intake_follow(struct intake *intake, struct room *room);

/* Call when the timer is readable. */
void intake_run(struct intake *intake);
