/* The cluster's content: bundles by hash, and which one new lobbies get. */
#pragma once

#include "content/content.h"
#include "store/db.h"

/* Stores the content, and makes it the one for new lobbies. */
void store_content_publish(struct db *db, const struct content *content);

/* The hash of the content for new lobbies, or NULL if none was ever published. */
const char *store_content_current_hash(struct db *db);

/* Keeps a few bundles loaded, with references of its own. Any thread may use it. */
struct content_cache *content_cache_create(void);
void content_cache_destroy(struct content_cache *cache);
void content_cache_add(struct content_cache *cache, struct content *content);

/* Each gives a reference to release, or NULL with the unit failed. */
struct content *content_cache_get(struct content_cache *cache, struct db *db, const char *hash);
struct content *content_cache_current(struct content_cache *cache, struct db *db);

/* The rules of a lobby or a journal: a mode with `changes`, a JSON object as text. NULL with the
 * unit failed. */
struct rules *content_cache_rules(struct content_cache *cache, struct db *db, const char *hash,
                                  const char *mode, const char *changes);
