#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/emit.h"
#include "base/text.h"

enum { MESSAGE_BYTES_MAX = 1024 };

static const char *const level_names[] = {"debug", "info", "warning", "error"};

static enum log_level lowest_level = LOG_LEVEL_INFO;
static bool json_lines;
static _Thread_local struct log_context current;

enum log_level log_level_named(const char *name)
{
    enum log_level level = LOG_LEVEL_DEBUG;
    while (level < LOG_LEVEL_ERROR && strcmp(level_names[level], name) != 0) level++;
    return level;
}

void log_configure(enum log_level lowest, bool as_json)
{
    lowest_level = lowest;
    json_lines = as_json;
}

void log_set_context(struct log_context context)
{
    current = context;
}

static void format_time(char *out, size_t capacity)
{
    int64_t now_ms = clock_wall_ms();
    struct tm parts;
    gmtime_r(&(time_t){now_ms / 1000}, &parts);
    size_t size = strftime(out, capacity, "%FT%T", &parts);
    snprintf(out + size, capacity - size, ".%03dZ", (int)(now_ms % 1000));
}

static void add_id(struct buffer *line, const char *key, struct uuid id)
{
    if (uuid_is_none(id)) return;
    if (json_lines)
        emit_text(line, key, uuid_text(id).text);
    else
        buffer_format(line, " %s=%s", key, uuid_text(id).text);
}

static void add_escaped(struct buffer *line, const char *message)
{
    for (const uint8_t *at = (const uint8_t *)message; *at; at++) {
        if (*at < 0x20 || *at == 0x7F)
            buffer_format(line, "\\x%02x", *at);
        else
            buffer_add_byte(line, *at);
    }
}

void log_write(enum log_level level, const char *format, ...)
{
    if (level < lowest_level) return;

    char time[32], message[MESSAGE_BYTES_MAX];
    format_time(time, sizeof time);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    text_mend_utf8(message);

    struct buffer line = {0};
    if (json_lines) {
        emit_object(&line, NULL);
        emit_text(&line, "time", time);
        emit_text(&line, "level", level_names[level]);
        emit_text(&line, "message", message);
    } else {
        buffer_format(&line, "%s %-7s ", time, level_names[level]);
        add_escaped(&line, message);
    }
    add_id(&line, "request_id", current.request);
    add_id(&line, "lobby_id", current.lobby);
    add_id(&line, "match_id", current.match);
    buffer_add_text(&line, json_lines ? "}\n" : "\n");
    fwrite(line.bytes, 1, line.size, stderr);
    buffer_free(&line);
}
