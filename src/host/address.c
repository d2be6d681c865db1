#include "host/address.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { HOST_BYTES_MAX = 253 };

/* The length of the name or bracketed address that a Host header starts with, or 0. */
static size_t host_length(const char *header)
{
    size_t size;
    if (header[0] == '[') {
        size = 1 + strspn(header + 1, "0123456789abcdefABCDEF:.");
        if (header[size++] != ']') return 0;
    } else {
        size = strspn(header, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_");
    }
    bool ends = header[size] == '\0' || header[size] == ':';
    return ends && size <= HOST_BYTES_MAX ? size : 0;
}

char *address_resolve(const char *base_url, const char *host_header)
{
    const char *mark = strstr(base_url, ADDRESS_HOST);
    if (!mark) return memory_copy_text(base_url);
    if (!host_header || host_length(host_header) == 0) host_header = "localhost";
    return memory_format("%.*s%.*s%s", (int)(mark - base_url), base_url,
                         (int)host_length(host_header), host_header, mark + strlen(ADDRESS_HOST));
}

char *address_of_lobby(const char *base_ws_url, const char *host_header, struct uuid lobby)
{
    char *base = address_resolve(base_ws_url, host_header);
    char *url = memory_format("%s/lobbies/%s", base, uuid_text(lobby).text);
    free(base);
    return url;
}
