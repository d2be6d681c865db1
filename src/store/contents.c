#include "store/contents.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/memory.h"

enum { CACHED_MAX = 4 };

struct content_cache {
    pthread_mutex_t lock;
    struct content *items[CACHED_MAX]; /* the most recently used first */
};

void store_content_publish(struct db *db, const struct content *content)
{
    const struct buffer *bundle = content_bundle(content);
    db_query(db,
             "INSERT INTO content_bundles (hash, bundle) VALUES ($1, convert_from($2, 'UTF8'))"
             "    ON CONFLICT DO NOTHING",
             db_text(content_hash(content)), db_bytes(bundle->bytes, bundle->size));
    db_query(db,
             "INSERT INTO settings (name, value) VALUES ('content_hash', $1)"
             "    ON CONFLICT (name) DO UPDATE SET value = excluded.value",
             db_text(content_hash(content)));
}

const char *store_content_current_hash(struct db *db)
{
    return rows_text(db_run(db, "SELECT value FROM settings WHERE name = 'content_hash'"), 0,
                     "value");
}

struct content_cache *content_cache_create(void)
{
    struct content_cache *cache = memory_zeroed(1, sizeof *cache);
    pthread_mutex_init(&cache->lock, NULL);
    return cache;
}

void content_cache_destroy(struct content_cache *cache)
{
    if (!cache) return;
    for (int i = 0; i < CACHED_MAX && cache->items[i]; i++) content_release(cache->items[i]);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

static void move_to_front(struct content_cache *cache, int index, struct content *content)
{
    memmove(&cache->items[1], &cache->items[0], index * sizeof cache->items[0]);
    cache->items[0] = content;
}

/* With the lock held. */
static struct content *touch(struct content_cache *cache, const char *hash)
{
    for (int i = 0; i < CACHED_MAX && cache->items[i]; i++) {
        if (strcmp(content_hash(cache->items[i]), hash) != 0) continue;
        move_to_front(cache, i, cache->items[i]);
        return cache->items[0];
    }
    return NULL;
}

void content_cache_add(struct content_cache *cache, struct content *content)
{
    struct content *evicted = NULL;
    pthread_mutex_lock(&cache->lock);
    if (!touch(cache, content_hash(content))) {
        evicted = cache->items[CACHED_MAX - 1];
        move_to_front(cache, CACHED_MAX - 1, content_retain(content));
    }
    pthread_mutex_unlock(&cache->lock);
    if (evicted) content_release(evicted);
}

static void fail_with_problems(struct db *db, const char *subject, const struct problems *problems)
{
    struct buffer text = {0};
    for (size_t i = 0; i < problems->count && text.size == 0; i++)
        if (!problems->items[i].is_warning) problem_describe(&problems->items[i], &text);
    db_fail(db, "this program cannot load the stored %s: %s", subject, buffer_text(&text));
    buffer_free(&text);
}

static struct content *load(struct db *db, const char *hash)
{
    const char *bundle =
        rows_text(db_query(db, "SELECT bundle FROM content_bundles WHERE hash = $1", db_text(hash)),
                  0, "bundle");
    if (!bundle) {
        db_fail(db, "the database has no content with the hash %s", hash);
        return NULL;
    }
    struct problems problems = {0};
    struct content *content = content_load_bundle(bundle, strlen(bundle), &problems);
    if (!content) fail_with_problems(db, "content", &problems);
    problems_free(&problems);
    return content;
}

struct content *content_cache_get(struct content_cache *cache, struct db *db, const char *hash)
{
    if (!hash) {
        db_fail(db, "no node has published its content yet");
        return NULL;
    }
    pthread_mutex_lock(&cache->lock);
    struct content *content = touch(cache, hash);
    if (content) content_retain(content);
    pthread_mutex_unlock(&cache->lock);

    if (!content && (content = load(db, hash))) content_cache_add(cache, content);
    return content;
}

struct content *content_cache_current(struct content_cache *cache, struct db *db)
{
    return content_cache_get(cache, db, store_content_current_hash(db));
}

struct rules *content_cache_rules(struct content_cache *cache, struct db *db, const char *hash,
                                  const char *mode, const char *changes)
{
    struct content *content = content_cache_get(cache, db, hash);
    if (!content) return NULL;

    struct problems problems = {0};
    json_t *object = changes ? json_loads(changes, 0, NULL) : json_object();
    struct rules *rules = object ? rules_create(content, mode, object, &problems) : NULL;
    if (!rules) fail_with_problems(db, "rules", &problems);
    json_decref(object);
    problems_free(&problems);
    content_release(content);
    return rules;
}
