/* Accepts HTTP connections and ends those that overstay. libmicrohttpd alone would let a trickle of
 * bytes hold a connection for ever, and leave new clients hanging at its limit. The door has a
 * thread of its own; the functions for a visit are for the HTTP thread. */
#pragma once

#include <stddef.h>
#include <sys/socket.h>

#include "base/error.h"

/* Each has a time limit, which starts when the phase does. */
enum visit_phase { VISIT_HEADERS, VISIT_BODY, VISIT_WAITING, VISIT_REPLY, VISIT_IDLE };

/* `admit` takes the socket over, even if it fails. If not, door_begin_visit follows. */
typedef bool door_admit(void *context, int socket, const struct sockaddr *peer, socklen_t size);

/* Takes the listener over, and admits nobody until it is opened. */
struct door *door_create(int listener);
bool door_open(struct door *door, door_admit *admit, void *context, struct error *error);
void door_close(struct door *door);
void door_destroy(struct door *door); /* once every visit has ended */

/* How many connections may be open at once. */
size_t door_capacity(const struct door *door);

/* Whether some request has arrived whole and has not had all of its reply. */
bool door_owes_replies(struct door *door);

struct visit *door_begin_visit(struct door *door, int socket);
void door_set_phase(struct visit *visit, enum visit_phase phase);

/* For a client that is refused while it is still sending: closing at once would reset the
 * connection, and might take the refusal with it. */
void door_linger_after(struct visit *visit);

/* Before the socket is closed. */
void door_end_visit(struct visit *visit);
