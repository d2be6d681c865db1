/* Webhooks that are still to be delivered. */
#pragma once

#include "store/db.h"

/* Whether the cluster sends webhooks; if not, a caller can spare itself making the data. */
bool store_outbox_is_on(struct db *db);

/* Queues one in the caller's transaction. `data` is a JSON object. */
void store_outbox_add(struct db *db, const char *type, const char *data);
