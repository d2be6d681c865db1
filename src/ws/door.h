/* The thread that accepts connections and holds each until its request's head has arrived. It
 * only peeks, so that libwebsockets can read the same bytes on the thread of the path's lobby. */
#pragma once

#include "base/error.h"
#include "ws/handshake.h"

struct door_config {
    int listener; /* the door closes it, even if it fails to open */
    const char *allowed_origins;
    /* Called on the door's thread. It takes over the descriptor. */
    void (*pass)(void *context, int descriptor, const struct handshake *handshake);
    void *context;
};

struct door *door_open(const struct door_config *config, struct error *error);
void door_close(struct door *door);

/* How many connections that have shown no ticket may wait at the door, and how many on the network
 * threads. Past it the oldest goes, so a flood cannot keep out a client that is prompt. */
uint32_t door_strangers_max(void);
