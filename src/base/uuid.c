#include "base/uuid.h"

#include <sodium.h>
#include <string.h>

#include "base/clock.h"

/* The bytes in each of the groups that hyphens separate. */
static const size_t group_sizes[] = {4, 2, 2, 2, 6};
enum { GROUP_COUNT = 5, TEXT_LENGTH = 36, TIME_BYTES = 6 };

struct uuid uuid_least_at(int64_t wall_ms)
{
    struct uuid id = {0};
    for (int i = 0; i < TIME_BYTES; i++) id.bytes[i] = wall_ms >> (8 * (TIME_BYTES - 1 - i));
    return id;
}

struct uuid uuid_new(void)
{
    struct uuid id = uuid_least_at(clock_wall_ms());
    randombytes_buf(id.bytes + TIME_BYTES, sizeof id.bytes - TIME_BYTES);
    id.bytes[6] = 0x70 | (id.bytes[6] & 0x0F);
    id.bytes[8] = 0x80 | (id.bytes[8] & 0x3F);
    return id;
}

bool uuid_from_text(const char *text, struct uuid *out)
{
    if (strnlen(text, TEXT_LENGTH + 1) != TEXT_LENGTH) return false;
    uint8_t *bytes = out->bytes;
    for (int group = 0; group < GROUP_COUNT; group++) {
        size_t size = group_sizes[group];
        if (group > 0 && *text++ != '-') return false;
        if (sodium_hex2bin(bytes, size, text, 2 * size, NULL, NULL, NULL) != 0) return false;
        bytes += size;
        text += 2 * size;
    }
    return true;
}

struct uuid_text uuid_text(struct uuid id)
{
    struct uuid_text out;
    char *text = out.text;
    const uint8_t *bytes = id.bytes;
    for (int group = 0; group < GROUP_COUNT; group++) {
        size_t size = group_sizes[group];
        if (group > 0) *text++ = '-';
        sodium_bin2hex(text, 2 * size + 1, bytes, size);
        bytes += size;
        text += 2 * size;
    }
    return out;
}

bool uuid_equal(struct uuid a, struct uuid b)
{
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

bool uuid_is_none(struct uuid id)
{
    return uuid_equal(id, (struct uuid){0});
}
