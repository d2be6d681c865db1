/* Listening sockets. They are opened before anything else starts, so a busy port changes nothing.
 */
#pragma once

#include "base/error.h"

/* Returns a non-blocking descriptor, or -1. Port 0 picks a free one; `*port` is the one bound.
 * `flag` is the option to name when the port is busy. */
int listener_open(const char *host, int *port, const char *flag, struct error *error);
