/* The URLs that clients are given. A node on a wildcard address does not know its own name, so its
 * base URLs hold "{host}", which stands for the host that each request named. */
#pragma once

#include "base/uuid.h"

#define ADDRESS_HOST "{host}"

/* Each returns text to free(). `host_header` is a request's Host, or NULL; one that is not a plain
 * name or address counts as localhost. */
char *address_resolve(const char *base_url, const char *host_header);
char *address_of_lobby(const char *base_ws_url, const char *host_header, struct uuid lobby);
