#include "content/json_walk.h"

#include <string.h>

static void fail(struct json_walk *walk, const char *cause)
{
    if (!walk->has_failed) error_set(&walk->error, "%s", cause);
    walk->has_failed = true;
}

static void skip_blanks(struct json_walk *walk)
{
    while (walk->at < walk->end && *walk->at && strchr(" \t\r\n", *walk->at)) walk->at++;
}

static bool skip(struct json_walk *walk, char mark)
{
    skip_blanks(walk);
    bool is_there = !walk->has_failed && walk->at < walk->end && *walk->at == mark;
    walk->at += is_there;
    return is_there;
}

static bool expect(struct json_walk *walk, char mark)
{
    if (skip(walk, mark)) return true;
    struct error cause;
    error_set(&cause, "'%c' expected", mark);
    fail(walk, cause.text);
    return false;
}

bool json_walk_enter(struct json_walk *walk, const char *brackets)
{
    return expect(walk, brackets[0]) && !skip(walk, brackets[1]);
}

bool json_walk_next(struct json_walk *walk, const char *brackets)
{
    if (skip(walk, ',')) return true;
    expect(walk, brackets[1]);
    return false;
}

json_t *json_walk_value(struct json_walk *walk)
{
    if (walk->has_failed) return NULL;
    json_error_t error;
    json_t *value =
        json_loadb(walk->at, walk->end - walk->at,
                   JSON_REJECT_DUPLICATES | JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &error);
    if (value)
        walk->at += error.position; /* which is set on success too */
    else
        fail(walk, error.text);
    return value;
}

json_t *json_walk_key(struct json_walk *walk)
{
    json_t *key = json_walk_value(walk);
    if (!json_is_string(key)) fail(walk, "a key expected");
    if (expect(walk, ':')) return key;
    json_decref(key);
    return NULL;
}

bool json_walk_finish(struct json_walk *walk)
{
    skip_blanks(walk);
    if (walk->at < walk->end) fail(walk, "the end expected");
    return !walk->has_failed;
}
