#include "base/listener.h"

#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int bound_port(int descriptor)
{
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    } address = {.v6 = {0}};
    getsockname(descriptor, &address.any, &(socklen_t){sizeof address});
    return ntohs(address.any.sa_family == AF_INET6 ? address.v6.sin6_port : address.v4.sin_port);
}

/* "localhost" has an address of each family, and most clients try IPv4. */
static const struct addrinfo *prefer_ipv4(const struct addrinfo *addresses)
{
    for (const struct addrinfo *address = addresses; address; address = address->ai_next)
        if (address->ai_family == AF_INET) return address;
    return addresses;
}

int listener_open(const char *host, int *port, const char *flag, struct error *error)
{
    char service[8];
    snprintf(service, sizeof service, "%d", *port);
    struct addrinfo *addresses, hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    int status = getaddrinfo(host, service, &hints, &addresses);
    if (status != 0) {
        error_set(error, "--host %s is not an address: %s", host, gai_strerror(status));
        return -1;
    }

    const struct addrinfo *address = prefer_ipv4(addresses);
    int descriptor = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor >= 0 &&
        setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(descriptor, address->ai_addr, address->ai_addrlen) == 0 &&
        listen(descriptor, SOMAXCONN) == 0) {
        *port = bound_port(descriptor);
    } else {
        error_set(error, "cannot listen on %s port %d: %s. Choose another with %s", host, *port,
                  strerror(errno), errno == EADDRNOTAVAIL ? "--host" : flag);
        if (descriptor >= 0) close(descriptor);
        descriptor = -1;
    }
    freeaddrinfo(addresses);
    return descriptor;
}
