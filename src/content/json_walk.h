/* Goes through a large JSON document one value at a time. As one tree it would take twenty times
 * the memory of its text. After the first fault, `has_failed` stays set and nothing more is read.
 */
#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "base/error.h"

/* Start with the text's two ends. */
struct json_walk {
    const char *at, *end;
    bool has_failed;
    struct error error;
};

/* Steps into an object or an array, and says whether it has an entry. `brackets` is "{}" or "[]".
 */
bool json_walk_enter(struct json_walk *walk, const char *brackets);

/* After an entry: whether another follows. If not, it steps out. */
bool json_walk_next(struct json_walk *walk, const char *brackets);

/* Each gives a new reference, or NULL. A key is a string, and its value comes next. */
json_t *json_walk_key(struct json_walk *walk);
json_t *json_walk_value(struct json_walk *walk);

/* Whether all of the text was read, with no fault. */
bool json_walk_finish(struct json_walk *walk);
