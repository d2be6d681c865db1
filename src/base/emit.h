/* Writes JSON text straight into a buffer, with no tree. Commas take care of themselves: one is
 * added when the buffer ends in a finished value. `key` is NULL in an array and at the top, and is
 * never escaped. A buffer must be empty, or end in a NUL or a newline, where a document starts. */
#pragma once

#include "base/buffer.h"

void emit_object(struct buffer *out, const char *key);
void emit_object_end(struct buffer *out);
void emit_array(struct buffer *out, const char *key);
void emit_array_end(struct buffer *out);

void emit_text(struct buffer *out, const char *key, const char *text); /* null for NULL */
void emit_integer(struct buffer *out, const char *key, int64_t value);
void emit_bool(struct buffer *out, const char *key, bool value);
void emit_null(struct buffer *out, const char *key);
void emit_json(struct buffer *out, const char *key, const void *json, size_t size);
