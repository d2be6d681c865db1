/* The log: one line a record, on standard error. Any thread may call. Control characters in a
 * message are escaped, so no user's text can forge a line. Never pass a key, ticket or password. */
#pragma once

#include <stdbool.h>

#include "base/uuid.h"

enum log_level { LOG_LEVEL_DEBUG, LOG_LEVEL_INFO, LOG_LEVEL_WARNING, LOG_LEVEL_ERROR };

/* From "debug", "info", "warning" or "error". */
enum log_level log_level_named(const char *name);

/* Call before other threads start. */
void log_configure(enum log_level lowest, bool as_json);

/* What the calling thread is working on. The ids that are set go on each of its lines. */
struct log_context {
    struct uuid request, lobby, match;
};
void log_set_context(struct log_context context);

void log_write(enum log_level level, const char *format, ...) __attribute__((format(printf, 2, 3)));

#define log_debug(...) log_write(LOG_LEVEL_DEBUG, __VA_ARGS__)
#define log_info(...) log_write(LOG_LEVEL_INFO, __VA_ARGS__)
#define log_warning(...) log_write(LOG_LEVEL_WARNING, __VA_ARGS__)
#define log_error(...) log_write(LOG_LEVEL_ERROR, __VA_ARGS__)
