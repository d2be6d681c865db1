/* How deeply JSON from outside may be nested. Check before parsing, since the parser recurses. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { JSON_DEPTH_MAX = 32 };

/* The text need not be valid. */
bool json_is_too_deep(const char *text, size_t size);
