/* Accepts HTTP connections and ends those that overstay. libmicrohttpd alone would let a trickle of
 * bytes hold a connection for ever, and leave new clients hanging at its limit. The gate has a
 * thread of its own; the functions for a visit are for the HTTP thread. */
#pragma once

#include <stddef.h>
#include <sys/socket.h>

#include "base/error.h"

/* Each has a time limit, which starts when the phase does. */
enum visit_phase { VISIT_HEADERS, VISIT_BODY, VISIT_WAITING, VISIT_REPLY, VISIT_IDLE };

/* `admit` takes the socket over, even if it fails. If not, gate_begin_visit follows. */
typedef bool gate_admit(void *context, int socket, const struct sockaddr *peer, socklen_t size);

/* Takes the listener over, and admits nobody until it is opened. */
struct gate *gate_create(int listener);
bool gate_open(struct gate *gate, gate_admit *admit, void *context, struct error *error);
void gate_close(struct gate *gate);
void gate_destroy(struct gate *gate); /* once every visit has ended */

/* How many connections may be open at once. */
size_t gate_capacity(const struct gate *gate);

/* Whether some request has arrived whole and has not had all of its reply. */
bool gate_owes_replies(struct gate *gate);

struct visit *gate_begin_visit(struct gate *gate, int socket);
void gate_set_phase(struct visit *visit, enum visit_phase phase);

/* For a client that is refused while it is still sending: closing at once would reset the
 * connection, and might take the refusal with it. */
void gate_linger_after(struct visit *visit);

/* Before the socket is closed. */
void gate_end_visit(struct visit *visit);
