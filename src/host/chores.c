#include "host/chores.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/metrics.h"
#include "host/journal/folder.h"
#include "host/lease.h"
#include "store/lifecycle.h"
#include "store/ownership.h"

enum { REMATCH_RETRY_MS = 1000, IDLE_CLOSES_PER_SWEEP_MAX = 250 };

struct whereabouts chores_refresh(struct chores *chores, struct uuid lobby)
{
    struct whereabouts where = custody_refresh(chores->host, chores->db, lobby, false);
    chores->untidy |= where.left_journal;
    return where;
}

static bool may_take_over(const struct host *host)
{
    return !host->draining && lease_is_steady(host->lease);
}

struct whereabouts chores_take_over(struct chores *chores, struct uuid lobby, bool forsaken)
{
    struct host *host = chores->host;
    if (!may_take_over(host)) return (struct whereabouts){LOBBY_IS_ORPHANED};
    db_start(chores->db, HOST_TIMEOUT_MS);
    bool taken = store_lobby_take_over(chores->db, lobby, host->config.node_id);
    if (taken) {
        log_info("taking over lobby %s, whose node is gone", uuid_text(lobby).text);
        metric_add(METRIC_TAKEOVERS, 1);
    }
    return custody_refresh(host, chores->db, lobby, taken && forsaken);
}

/* Begins a transaction that holds the lobby's row, if it is still ours. */
static bool begin_holding(struct db *db, const struct lobby *lobby)
{
    struct lobby_hold hold = lobby_hold_of(lobby);
    db_start(db, HOST_TIMEOUT_MS);
    db_begin(db);
    store_lobbies_hold(db, &hold, 1);
    return hold.held;
}

static bool close_if_idle(struct chores *chores, struct lobby *lobby)
{
    int32_t idle_s = chores->host->config.idle_lobby_s;
    lobby_lock(lobby);
    if (seating_has_socket(&lobby->seating, false)) lobby->last_socket_ms = clock_now_ms();
    bool deserted = clock_now_ms() - lobby->last_socket_ms >= (int64_t)idle_s * 1000;
    lobby_unlock(lobby);
    if (!deserted) return false;

    if (begin_holding(chores->db, lobby) && store_lobby_is_idle(chores->db, lobby->id, idle_s))
        store_lobby_close(chores->db, lobby->id);
    return db_commit(chores->db);
}

/* A row of a listing, copied so that the connection is free for other work. */
struct listed {
    struct uuid id;
    int64_t version;
    bool overdue;
};

static struct listed *copy_listing(const struct rows *rows, int *count)
{
    *count = rows_count(rows);
    struct listed *listing = memory_zeroed(*count, sizeof *listing);
    for (int row = 0; row < *count; row++)
        listing[row] =
            (struct listed){rows_uuid(rows, row, "id"), rows_integer(rows, row, "version"),
                            rows_bool(rows, row, "overdue")};
    return listing;
}

static void sweep_listed(struct chores *chores)
{
    struct host *host = chores->host;
    int count, closed = 0;
    struct listed *listing = copy_listing(
        store_lobbies_of_node(chores->db, host->config.node_id, host->config.idle_lobby_s), &count);
    for (int i = 0; i < count && !db_unavailable(chores->db); i++) {
        struct lobby *lobby = registry_find(&host->registry, listing[i].id);
        if (lobby) lobby->sweep = chores->sweep_count;
        if (!lobby || lobby->version != listing[i].version || custody_has_stored_run(lobby))
            chores_refresh(chores, listing[i].id);
        else if (listing[i].overdue && closed < IDLE_CLOSES_PER_SWEEP_MAX)
            closed += close_if_idle(chores, lobby);
        lobby_release(lobby);
    }
    free(listing);
}

static void adopt_orphans(struct chores *chores)
{
    int count;
    db_start(chores->db, HOST_TIMEOUT_MS);
    struct listed *listing = copy_listing(store_lobbies_orphaned(chores->db), &count);
    for (int i = 0; i < count && !db_unavailable(chores->db); i++)
        chores_take_over(chores, listing[i].id, listing[i].overdue);
    free(listing);
}

void chores_sweep(struct chores *chores)
{
    struct host *host = chores->host;
    struct db *db = chores->db;
    struct lobby_list before = registry_list(&host->registry);
    chores->sweep_count++;
    db_start(db, HOST_TIMEOUT_MS);
    /* A peer may have had a reload, and the first new lobby should not have to wait for it. */
    content_cache_prepare(host->config.contents, store_content_current_hash(db));
    sweep_listed(chores);
    if (!db_unavailable(db)) chores->has_strays = false;

    /* Those that the database did not list have closed or moved. */
    for (size_t i = 0; i < before.count && !db_unavailable(db); i++)
        if (before.lobbies[i]->sweep != chores->sweep_count)
            chores_refresh(chores, before.lobbies[i]->id);
    lobby_list_free(&before);

    if (!db_unavailable(db) && may_take_over(host)) adopt_orphans(chores);
    if (!db_unavailable(db) && chores->untidy)
        chores->untidy =
            !journal_folder_tidy(host->config.journal_folder, db, host->config.node_id);
}

static void run_timers_of(struct chores *chores, struct lobby *lobby)
{
    lobby_lock(lobby);
    uint32_t version = lobby->seating.version;
    seating_expire(&lobby->seating, lobby->rules->reconnect_ms, !lobby->run);
    if (lobby->seating.version != version) lobby_announce(lobby);
    bool rematch = lobby->rematch_at_ms != 0 && clock_now_ms() >= lobby->rematch_at_ms &&
                   seating_has_socket(&lobby->seating, true);
    lobby_unlock(lobby);
    if (!rematch || !lease_reaches_database(chores->host->lease)) return;

    bool started = begin_holding(chores->db, lobby) && store_lobby_rematch(chores->db, lobby->id);
    if (started) db_commit(chores->db);
    if (!started) db_rollback(chores->db);
    lobby->rematch_at_ms = clock_now_ms() + REMATCH_RETRY_MS; /* until the new match is heard of */
}

void chores_run_timers(struct chores *chores)
{
    struct lobby_list list = registry_list(&chores->host->registry);
    for (size_t i = 0; i < list.count; i++) run_timers_of(chores, list.lobbies[i]);
    lobby_list_free(&list);
}

/* Hands over the first lobby that has a match, or the first that has none. */
static bool hand_over_one(struct chores *chores, const struct lobby_list *list, bool with_match)
{
    struct lobby *lobby = NULL;
    for (size_t i = 0; i < list->count && !lobby; i++)
        if ((list->lobbies[i]->run != NULL) == with_match) lobby = list->lobbies[i];
    if (!lobby) return false;

    db_start(chores->db, HOST_TIMEOUT_MS);
    struct heir heir = store_heir(chores->db, chores->host->config.node_id, with_match);
    if (uuid_is_none(heir.node)) return false;

    /* A match plays on here until its heir has caught up, which keeps every pause short. */
    if (heir.busy) return true;
    char *ws_url = memory_copy_text(heir.ws_url);
    chores->has_strays |= !custody_hand_over(chores->host, chores->db, lobby, heir.node, ws_url);
    free(ws_url);
    return true;
}

bool chores_hand_over(struct chores *chores)
{
    struct host *host = chores->host;
    struct lobby_list list = registry_list(&host->registry);
    bool under_way = lease_reaches_database(host->lease) &&
                     (hand_over_one(chores, &list, true) || hand_over_one(chores, &list, false));
    lobby_list_free(&list);
    host->drained = !under_way && !chores->has_strays && host->match_count == 0;
    return under_way;
}
