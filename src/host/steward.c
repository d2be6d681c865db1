#include "host/steward.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/queue.h"
#include "host/chores.h"
#include "host/lease.h"
#include "store/lifecycle.h"

enum {
    SWEEP_EVERY_MS = 1000,
    TIMERS_EVERY_MS = 200,
    HAND_OVER_EVERY_MS = 10,
    ADMISSIONS_MAX = 4096,
    ADMISSIONS_PER_TURN = 64,
};

struct steward {
    struct chores chores;
    struct worker worker;
    struct queue *admissions; /* closed to stop the thread */
    int wake;                 /* an eventfd: the thread sleeps in poll, where no bell is heard */
};

static void answer(struct admission *admission, enum admission_verdict verdict)
{
    admission->verdict = verdict;
    admission->answered(admission);
}

/* Answers from memory, if that knows the seat. */
static bool admit_known(struct host *host, struct admission *admission)
{
    struct lobby *lobby = registry_find(&host->registry, admission->ticket.lobby);
    if (!lobby) return false;
    lobby_lock(lobby);
    const struct seat *seat = seating_find(&lobby->seating, admission->ticket.seat);
    bool known = seat && lobby->state == LOBBY_LIVE, seated = known && !seat->now.left_reason;
    lobby_unlock(lobby);

    admission->lobby = seated ? lobby : NULL;
    if (!seated) lobby_release(lobby);
    if (known) answer(admission, seated ? ADMISSION_GRANTED : ADMISSION_SEAT_GONE);
    return known;
}

static void admit_by_database(struct chores *chores, struct admission *admission)
{
    static const enum admission_verdict verdicts[] = {
        [LOBBY_IS_HERE] = ADMISSION_SEAT_GONE,      [LOBBY_IS_GONE] = ADMISSION_LOBBY_CLOSED,
        [LOBBY_IS_ELSEWHERE] = ADMISSION_ELSEWHERE, [LOBBY_IS_ORPHANED] = ADMISSION_NOT_NOW,
        [LOBBY_IS_UNKNOWN] = ADMISSION_NOT_NOW,
    };
    if (admit_known(chores->host, admission)) return;

    struct whereabouts where = {LOBBY_IS_UNKNOWN};
    if (lease_reaches_database(chores->host->lease))
        where = chores_refresh(chores, admission->ticket.lobby);
    if (where.is == LOBBY_IS_ORPHANED)
        where = chores_take_over(chores, admission->ticket.lobby, false);
    if (where.is == LOBBY_IS_HERE && admit_known(chores->host, admission)) return;
    memcpy(admission->ws_url, where.ws_url, sizeof admission->ws_url);
    answer(admission, verdicts[where.is]);
}

void steward_admit(struct steward *steward, struct admission *admission)
{
    admission->lobby = NULL;
    if (admit_known(steward->chores.host, admission)) return;
    if (lease_reaches_database(steward->chores.host->lease) &&
        queue_push(steward->admissions, admission))
        steward_wake(steward);
    else
        answer(admission, ADMISSION_NOT_NOW);
}

void steward_wake(struct steward *steward)
{
    eventfd_write(steward->wake, 1);
}

static void answer_admissions(struct steward *steward)
{
    eventfd_read(steward->wake, &(eventfd_t){0});
    for (int i = 0; i < ADMISSIONS_PER_TURN; i++) {
        struct admission *admission = queue_pop(steward->admissions, 0);
        if (!admission) return;
        admit_by_database(&steward->chores, admission);
    }
    steward_wake(steward); /* for the rest, once the other work has had its turn */
}

static void await_change(struct steward *steward, int64_t deadline_ms)
{
    const char *payload =
        db_next_notification(steward->worker.db, steward->wake, deadline_ms * NS_PER_MS);
    struct uuid lobby;
    if (payload && uuid_from_text(payload, &lobby)) chores_refresh(&steward->chores, lobby);
    if (payload) return;

    /* A broken connection returns at once, so this pause keeps the loop from spinning. */
    struct pollfd wake = {.fd = steward->wake, .events = POLLIN};
    poll(&wake, 1, clock_timeout_ms(deadline_ms * NS_PER_MS));
}

static void *keep_lobbies(void *argument)
{
    struct steward *steward = argument;
    struct chores *chores = &steward->chores;
    int64_t sweep_at_ms = 0, timers_at_ms = 0, hand_over_at_ms = 0;
    for (;;) {
        answer_admissions(steward);
        if (queue_is_closed(steward->admissions)) return NULL;

        if (clock_now_ms() >= sweep_at_ms) {
            chores_sweep(chores);
            sweep_at_ms = clock_now_ms() + SWEEP_EVERY_MS;
        }
        if (clock_now_ms() >= timers_at_ms) {
            chores_run_timers(chores);
            timers_at_ms = clock_now_ms() + TIMERS_EVERY_MS;
        }
        bool draining = chores->host->draining;
        if (draining && clock_now_ms() >= hand_over_at_ms) {
            bool under_way = chores_hand_over(chores);
            hand_over_at_ms = clock_now_ms() + (under_way ? HAND_OVER_EVERY_MS : TIMERS_EVERY_MS);
        }
        await_change(steward, draining ? MIN(hand_over_at_ms, timers_at_ms) : timers_at_ms);
    }
}

struct steward *steward_start(struct host *host, struct error *error)
{
    struct steward *steward = memory_zeroed(1, sizeof *steward);
    worker_init(&steward->worker, host->config.database_url, "steward");
    steward->chores = (struct chores){.host = host, .db = steward->worker.db, .untidy = true};
    steward->admissions = queue_create(ADMISSIONS_MAX);
    steward->wake = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);

    char *channel = memory_format(LOBBY_CHANNEL_PREFIX "%s", uuid_text(host->config.node_id).text);
    db_start(steward->worker.db, HOST_TIMEOUT_MS);
    db_listen(steward->worker.db, channel);
    free(channel);

    if (steward->wake < 0) {
        error_set(error, "cannot make an eventfd: %s", strerror(errno));
    } else {
        chores_sweep(&steward->chores);
        if (worker_start(&steward->worker, keep_lobbies, steward, error)) return steward;
    }
    steward_destroy(steward);
    return NULL;
}

void steward_stop(struct steward *steward)
{
    queue_close(steward->admissions);
    steward_wake(steward);
    worker_stop(&steward->worker);
    for (struct admission *admission; (admission = queue_pop(steward->admissions, 0));)
        answer(admission, ADMISSION_NOT_NOW);
}

void steward_destroy(struct steward *steward)
{
    if (steward->wake >= 0) close(steward->wake);
    queue_destroy(steward->admissions);
    worker_free(&steward->worker);
    free(steward);
}
