/* A growing run of bytes, and a reader for one. A zeroed buffer is empty and ready. Setting `size`
 * to 0 empties one and keeps its memory, so a reused buffer soon stops allocating. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct buffer {
    uint8_t *bytes;
    size_t size;
    size_t capacity;
};

void buffer_free(struct buffer *buffer);
void buffer_grow(struct buffer *buffer, size_t extra);

/* Makes room for `extra` more bytes, and returns where they go. The caller adds to `size`. */
static inline uint8_t *buffer_reserve(struct buffer *buffer, size_t extra)
{
    if (!buffer->bytes || buffer->capacity - buffer->size < extra) buffer_grow(buffer, extra);
    return buffer->bytes + buffer->size;
}

static inline void buffer_add(struct buffer *buffer, const void *bytes, size_t size)
{
    if (size > 0) memcpy(buffer_reserve(buffer, size), bytes, size);
    buffer->size += size;
}

static inline void buffer_add_byte(struct buffer *buffer, uint8_t byte)
{
    buffer_add(buffer, &byte, 1);
}

static inline void buffer_add_text(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_format(struct buffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* LEB128: seven bits a byte, lowest first. Signed numbers are zigzagged: 0, -1, 1, -2, ... */
void buffer_add_varint(struct buffer *buffer, uint64_t value);
void buffer_add_signed_varint(struct buffer *buffer, int64_t value);

/* The bytes as a C string, valid until the buffer changes. The NUL does not count in `size`. */
char *buffer_text(struct buffer *buffer);

void buffer_remove_front(struct buffer *buffer, size_t size);
bool buffer_equal(const struct buffer *a, const struct buffer *b);

/* Reads bytes that may be malformed. A read past the end gives zeros and sets `failed`, which
 * stays set, so that the caller checks once after many reads. */
struct reader {
    const uint8_t *at;
    size_t left;
    bool failed;
};

const uint8_t *reader_take(struct reader *reader, size_t size); /* NULL past the end */
uint8_t reader_byte(struct reader *reader);
uint64_t reader_varint(struct reader *reader);
int64_t reader_signed_varint(struct reader *reader);
