#include "sync/socket.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/emit.h"
#include "base/memory.h"
#include "support/test.h"

struct socket *socket_open(struct stage *stage, int32_t slot, int64_t after)
{
    struct socket *socket = memory_zeroed(1, sizeof *socket);
    struct uuid seat = slot == NONE ? (struct uuid){0} : stage->entries[slot].seat;
    for (int encoding = 0; encoding < 2; encoding++)
        socket->viewers[encoding] =
            viewer_create(stage->broadcast, &(struct viewer_setup){seat, encoding, after});
    socket->stage = stage;
    socket->reader = state_reader_create();
    socket->messages = json_array();
    socket->state = json_object();
    socket->events = json_array();
    return socket;
}

void socket_close(struct socket *socket)
{
    for (int encoding = 0; encoding < 2; encoding++) viewer_destroy(socket->viewers[encoding]);
    state_reader_destroy(socket->reader);
    json_decref(socket->messages);
    json_decref(socket->state);
    json_decref(socket->events);
    buffer_free(&socket->wire);
    free(socket);
}

/* Turns a binary state back into JSON text, but for the fields that only the first one has. */
static void translate(struct socket *socket, struct buffer *message)
{
    const struct catalog *catalog = socket->stage->rules->catalog;
    const struct client_state *state =
        state_reader_read(socket->reader, message->bytes, message->size);
    socket->binary_size = message->size;
    message->size = 0;
    CU_ASSERT_PTR_NOT_NULL(state);
    if (!state) return;

    const void *const sections[] = {&state->common, &state->scene, &state->team, &state->own};
    buffer_format(message, "{\"type\":\"state\",\"tick\":%d,\"world\":%d", state->tick,
                  state->world);
    for (int i = 0; i < SECTION_COUNT; i++)
        if (state->bits & STATE_HAS_SECTION << i)
            field_write_json(&section_fields[i], section_fields[i].name, sections[i], catalog,
                             message);
    if (state->event_count > 0) emit_array(message, "events");
    for (int32_t i = 0; i < state->event_count; i++)
        event_write_json(&state->events[i], catalog, message);
    if (state->event_count > 0) emit_array_end(message);
    emit_object_end(message);
}

static json_t *take_message(struct socket *socket, enum encoding encoding)
{
    struct buffer bytes = {0};
    enum viewer_message kind = viewer_next(socket->viewers[encoding], &bytes);
    buffer_add(&socket->wire, bytes.bytes, bytes.size);
    socket->is_too_slow |= kind == VIEWER_TOO_SLOW;
    if (kind == VIEWER_BINARY) translate(socket, &bytes);
    json_t *message = json_loads(buffer_text(&bytes), JSON_REJECT_DUPLICATES, NULL);
    CU_ASSERT_EQUAL(message != NULL, kind == VIEWER_TEXT || kind == VIEWER_BINARY);
    buffer_free(&bytes);
    return message;
}

static void expect_twins(json_t *json, json_t *binary)
{
    json_t *plain = json_copy(json);
    json_object_del(plain, "after");
    json_object_del(plain, "missed_events");
    if (!json_equal(plain, binary)) {
        char *wanted = memory_copy_text(json_text_at(plain, ""));
        EXPECT_TEXT(json_text_at(binary, ""), wanted);
        free(wanted);
    }
    json_decref(plain);
    json_decref(binary);
}

const char *socket_drain(struct socket *socket)
{
    json_array_clear(socket->messages);
    socket->types[0] = '\0';
    for (;;) {
        json_t *message = take_message(socket, ENCODING_JSON);
        expect_twins(message, take_message(socket, ENCODING_BINARY));
        if (!message) return socket->types;

        const char *type = json_string_value(json_object_get(message, "type"));
        size_t size = strlen(socket->types);
        snprintf(socket->types + size, sizeof socket->types - size, size ? " %s" : "%s", type);
        json_array_append_new(socket->messages, message);
        if (strcmp(type, "state") != 0) continue;
        json_array_extend(socket->events, json_object_get(message, "events"));
        json_object_update(socket->state, message);
    }
}

json_t *json_at(const json_t *json, const char *path)
{
    while (*path) {
        size_t size = strcspn(path, ".");
        json = json_is_array(json) ? json_array_get(json, strtoul(path, NULL, 10))
                                   : json_object_getn(json, path, size);
        path += size + (path[size] == '.');
    }
    return (json_t *)json;
}

const char *json_text_at(const json_t *json, const char *path)
{
    static char text[16384];
    size_t size = json_dumpb(json_at(json, path), text, sizeof text - 1,
                             JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY);
    text[size < sizeof text ? size : 0] = '\0';
    return size > 0 ? text : "absent";
}

json_t *socket_event(const struct socket *socket, const char *kind)
{
    for (size_t i = 0; i < json_array_size(socket->events); i++) {
        json_t *event = json_array_get(socket->events, i);
        if (strcmp(json_string_value(json_object_get(event, "kind")), kind) == 0) return event;
    }
    return NULL;
}
