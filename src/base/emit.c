#include "base/emit.h"

/* States pass through here field by field, so it reserves once and copies in one run. */
void emit_json(struct buffer *out, const char *key, const void *json, size_t size)
{
    uint8_t last = out->size ? out->bytes[out->size - 1] : '\0';
    size_t key_size = key ? strlen(key) : 0;
    uint8_t *at = buffer_reserve(out, key_size + size + strlen(",\"\":"));
    if (last != '\0' && last != '\n' && last != '{' && last != '[') *at++ = ',';
    if (key) {
        *at++ = '"';
        at = mempcpy(at, key, key_size);
        at = mempcpy(at, "\":", 2);
    }
    if (size > 0) at = mempcpy(at, json, size);
    out->size = at - out->bytes;
}

void emit_object(struct buffer *out, const char *key)
{
    emit_json(out, key, "{", 1);
}

void emit_object_end(struct buffer *out)
{
    buffer_add_byte(out, '}');
}

void emit_array(struct buffer *out, const char *key)
{
    emit_json(out, key, "[", 1);
}

void emit_array_end(struct buffer *out)
{
    buffer_add_byte(out, ']');
}

void emit_null(struct buffer *out, const char *key)
{
    emit_json(out, key, "null", 4);
}

void emit_bool(struct buffer *out, const char *key, bool value)
{
    emit_json(out, key, value ? "true" : "false", value ? 4 : 5);
}

void emit_integer(struct buffer *out, const char *key, int64_t value)
{
    char digits[20];
    char *end = digits + sizeof digits, *at = end;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do {
        *--at = (char)('0' + rest % 10);
    } while ((rest /= 10) > 0);
    if (value < 0) *--at = '-';
    emit_json(out, key, at, end - at);
}

void emit_text(struct buffer *out, const char *key, const char *text)
{
    if (!text) {
        emit_null(out, key);
        return;
    }
    emit_json(out, key, "\"", 1);
    for (const uint8_t *at = (const uint8_t *)text; *at; at++) {
        if (*at < 0x20) {
            buffer_format(out, "\\u%04x", *at);
            continue;
        }
        if (*at == '"' || *at == '\\') buffer_add_byte(out, '\\');
        buffer_add_byte(out, *at);
    }
    buffer_add_byte(out, '"');
}
