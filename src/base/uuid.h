/* The ids of lobbies, matches, seats and nodes. All zeros stands for none. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct uuid {
    uint8_t bytes[16];
};

/* Returned by value, so that `uuid_text(id).text` can be an argument. */
struct uuid_text {
    char text[37];
};

/* Version 7: the time comes first, which keeps new rows together in an index. */
struct uuid uuid_new(void);

/* Every id that is made from that time on sorts after this one. */
struct uuid uuid_least_at(int64_t wall_ms);

bool uuid_from_text(const char *text, struct uuid *out);
struct uuid_text uuid_text(struct uuid id);
bool uuid_equal(struct uuid a, struct uuid b);
bool uuid_is_none(struct uuid id);
