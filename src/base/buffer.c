#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"

enum { FIRST_CAPACITY_BYTES = 64, VARINT_BYTES_MAX = 10 };

void buffer_free(struct buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}

void buffer_grow(struct buffer *buffer, size_t extra)
{
    size_t capacity = buffer->capacity ? 2 * buffer->capacity : FIRST_CAPACITY_BYTES;
    if (capacity < buffer->size + extra) capacity = buffer->size + extra;
    buffer->bytes = memory_resize(buffer->bytes, capacity, 1);
    buffer->capacity = capacity;
}

void buffer_format(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    va_start(arguments, format);
    vsnprintf((char *)buffer_reserve(buffer, size + 1), size + 1, format, arguments);
    va_end(arguments);
    buffer->size += size;
}

void buffer_add_varint(struct buffer *buffer, uint64_t value)
{
    uint8_t *at = buffer_reserve(buffer, VARINT_BYTES_MAX);
    for (; value >= 0x80; value >>= 7) *at++ = value | 0x80;
    *at++ = value;
    buffer->size = at - buffer->bytes;
}

void buffer_add_signed_varint(struct buffer *buffer, int64_t value)
{
    buffer_add_varint(buffer, value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1);
}

char *buffer_text(struct buffer *buffer)
{
    *buffer_reserve(buffer, 1) = '\0';
    return (char *)buffer->bytes;
}

void buffer_remove_front(struct buffer *buffer, size_t size)
{
    buffer->size -= size;
    if (buffer->size > 0) memmove(buffer->bytes, buffer->bytes + size, buffer->size);
}

bool buffer_equal(const struct buffer *a, const struct buffer *b)
{
    return a->size == b->size && (a->size == 0 || memcmp(a->bytes, b->bytes, a->size) == 0);
}

const uint8_t *reader_take(struct reader *reader, size_t size)
{
    if (size > reader->left || !reader->at) reader->failed = true;
    if (reader->failed) return NULL;
    reader->at += size;
    reader->left -= size;
    return reader->at - size;
}

uint8_t reader_byte(struct reader *reader)
{
    const uint8_t *byte = reader_take(reader, 1);
    return byte ? *byte : 0;
}

uint64_t reader_varint(struct reader *reader)
{
    uint64_t value = 0;
    size_t left = reader->at ? reader->left : 0;
    for (size_t i = 0; i < left && 7 * i < 64; i++) {
        value |= (uint64_t)(reader->at[i] & 0x7F) << 7 * i;
        if (reader->at[i] < 0x80) return reader_take(reader, i + 1) ? value : 0;
    }
    reader->failed = true;
    return 0;
}

int64_t reader_signed_varint(struct reader *reader)
{
    uint64_t value = reader_varint(reader);
    return (int64_t)(value & 1 ? ~(value >> 1) : value >> 1);
}
