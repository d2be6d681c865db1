/* How other threads hand work to a network thread. A letter is part of the thing that it is
 * about, so posting allocates nothing, and an inbox holds at most one for each such thing. */
#pragma once

#include <libwebsockets.h>
#include <pthread.h>
#include <stdbool.h>

struct letter {
    struct lws_dll2 place;
    void (*open)(void *subject); /* called on the inbox's thread */
    void *subject;
};

struct inbox {
    pthread_mutex_t lock;
    struct lws_dll2_owner letters;
    int signal; /* an eventfd, readable when there may be letters */
};

/* False with errno set. Destroy it either way. */
bool inbox_init(struct inbox *inbox);
void inbox_destroy(struct inbox *inbox);

/* Any thread may post. A letter that is still waiting keeps its place. */
void inbox_post(struct inbox *inbox, struct letter *letter);

/* For the inbox's own thread. */
void inbox_withdraw(struct inbox *inbox, struct letter *letter);
void inbox_open_all(struct inbox *inbox);
