/* Scores and results. Writes run in the caller's transaction, which already holds the lobby's row,
 * and are safe to repeat. */
#pragma once

#include "game/summary.h"
#include "store/db.h"

enum { REASON_BYTES_MAX = 256 };

struct match_result {
    struct summary summary;
    char reason[REASON_BYTES_MAX + 1]; /* empty unless aborted */
    int64_t ended_at_ms;
    int32_t last_world;
    bool replayable; /* its journal re-simulates under its rules version */
    int32_t kit_count;
    struct {
        int32_t participant;
        struct kit kit;
    } kits[PLAYERS_MAX];
};

/* The live scores, races and statistics of a running match. */
void store_match_progress(struct db *db, struct uuid match, const struct summary *summary);

/* Stores the result with its statistics, ratings, webhook and archive job, and reopens the lobby.
 * Does nothing if the match has a result already. */
void store_match_result(struct db *db, struct uuid lobby, struct uuid match,
                        const struct match_result *result);

/* Reads back what the rows hold: the summary, the reason and the time. `names`, unless NULL, gets
 * each participant's, which belong to the connection. False if there is no such match. */
bool store_match_read(struct db *db, struct uuid match, struct match_result *out,
                      const char *names[PARTICIPANTS_MAX]);
