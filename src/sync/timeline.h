/* The events of a match that are worth keeping, as a JSON array. It names participants, since a
 * slot may pass from one player to another. */
#pragma once

#include "base/buffer.h"
#include "game/match.h"

/* Start with a zeroed one. */
struct timeline {
    struct buffer json;
    int32_t participants[PLAYERS_MAX]; /* by slot */
    int32_t world;
    bool was_travelling;
};

/* After each step. */
void timeline_add_tick(struct timeline *timeline, const struct match *match,
                       const struct events *events, const struct catalog *catalog);

void timeline_write(const struct timeline *timeline, struct buffer *out);
void timeline_free(struct timeline *timeline);
