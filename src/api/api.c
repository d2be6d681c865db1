#include "api/api.h"

#include <stdlib.h>

#include "api/peers.h"
#include "api/server.h"
#include "base/memory.h"

struct api {
    struct api_config config;
    struct server *server;
};

bool api_check_config(const struct api_config *config, struct error *error)
{
    return peers_check_proxies(config->trusted_proxies, error);
}

struct api *api_start(const struct api_config *config, struct error *error)
{
    struct api *api = memory_zeroed(1, sizeof *api);
    api->config = *config;
    if ((api->server = server_start(&api->config, error))) return api;
    api_stop(api);
    return NULL;
}

void api_stop(struct api *api)
{
    if (!api) return;
    server_stop(api->server);
    free(api);
}
