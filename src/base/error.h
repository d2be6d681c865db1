/* Why something failed, in words for whoever can fix it. */
#pragma once

#include <stdbool.h>

enum { ERROR_BYTES_MAX = 512 };

struct error {
    char text[ERROR_BYTES_MAX]; /* valid UTF-8 */
};

/* Returns false, so that a function can end with `return error_set(error, ...)`. */
bool error_set(struct error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
