#include "api/gate.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/param.h>
#include <sys/queue.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/thread.h"

enum {
    CONNECTIONS_MAX = 4096,
    DESCRIPTORS_PER_CONNECTION = 4, /* the rest are for players and journals */
    LEAVING_MAX = 32,               /* cut off, but not closed yet */
    ACCEPTS_PER_TURN_MAX = 64,
    SWEEP_MS = 1000,
    PAUSE_MS = 50,
    EVICTION_AGE_MS_MIN = 1000,
    WARNING_PERIOD_MS = 60 * 1000,
    LINGERERS_MAX = 32,
    LINGER_MS = 2000,
    DISCARD_BYTES = 64 * 1024,
};

static const int64_t phase_limits_ms[] = {
    [VISIT_HEADERS] = 10 * 1000,   [VISIT_BODY] = 30 * 1000, [VISIT_WAITING] = INT32_MAX,
    [VISIT_REPLY] = 5 * 60 * 1000, [VISIT_IDLE] = 75 * 1000, /* longer than proxies and clients keep
                                                                theirs, so they close first */
};

static const char busy_reply[] =
    "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nRetry-After: 1\r\n"
    "Content-Type: application/problem+json\r\n\r\n"
    "{\"type\":\"urn:flagrun:problem:no_capacity\",\"title\":\"There is no room for this now\","
    "\"status\":503,\"code\":\"no_capacity\",\"detail\":\"the node has too many connections\"}";

struct visit {
    LIST_ENTRY(visit) link;
    struct gate *gate;
    int socket;
    enum visit_phase phase;
    int64_t since_ms;
    bool is_cut_off, lingers;
};

struct lingerer {
    int socket;
    int64_t until_ms;
};

struct gate {
    int listener, wake;
    size_t capacity;
    gate_admit *admit;
    void *context;
    pthread_t thread;
    atomic_bool is_open;
    atomic_size_t admitted;
    int64_t paused_until_ms, next_warning_ms;

    pthread_mutex_t lock; /* for the rest, and for every visit */
    LIST_HEAD(, visit) visits;
    int lingerer_count;
    struct lingerer lingerers[LINGERERS_MAX];
};

/* The HTTP thread sees the end of the stream, and closes the socket. */
static void cut_off(struct visit *visit)
{
    visit->is_cut_off = true;
    shutdown(visit->socket, SHUT_RDWR);
}

static void cut_off_overdue(struct gate *gate)
{
    int64_t now_ms = clock_now_ms();
    pthread_mutex_lock(&gate->lock);
    for (struct visit *visit = LIST_FIRST(&gate->visits); visit; visit = LIST_NEXT(visit, link))
        if (!visit->is_cut_off && now_ms - visit->since_ms > phase_limits_ms[visit->phase])
            cut_off(visit);
    pthread_mutex_unlock(&gate->lock);
}

/* Makes room at the cost of whoever has kept us waiting the longest. */
static bool evict_one(struct gate *gate)
{
    struct visit *oldest = NULL;
    int64_t before_ms = clock_now_ms() - EVICTION_AGE_MS_MIN;
    pthread_mutex_lock(&gate->lock);
    for (struct visit *visit = LIST_FIRST(&gate->visits); visit; visit = LIST_NEXT(visit, link)) {
        if (visit->is_cut_off || visit->phase == VISIT_WAITING || visit->since_ms > before_ms)
            continue;
        oldest = visit;
        before_ms = visit->since_ms;
    }
    if (oldest) cut_off(oldest);
    pthread_mutex_unlock(&gate->lock);
    return oldest != NULL;
}

/* Takes the socket over. */
static void linger(struct gate *gate, int socket)
{
    shutdown(socket, SHUT_WR);
    pthread_mutex_lock(&gate->lock);
    bool fits = gate->lingerer_count < LINGERERS_MAX;
    if (fits)
        gate->lingerers[gate->lingerer_count++] =
            (struct lingerer){socket, clock_now_ms() + LINGER_MS};
    pthread_mutex_unlock(&gate->lock);
    if (fits)
        eventfd_write(gate->wake, 1);
    else
        close(socket);
}

/* Discards what lingerers have sent, and fills `waits` with those that stay. */
static int tend_lingerers(struct gate *gate, struct pollfd *waits)
{
    char discarded[DISCARD_BYTES];
    int count = 0;
    pthread_mutex_lock(&gate->lock);
    for (int i = 0; i < gate->lingerer_count; i++) {
        struct lingerer lingerer = gate->lingerers[i];
        ssize_t size = recv(lingerer.socket, discarded, sizeof discarded, MSG_DONTWAIT);
        if (size == 0 || (size < 0 && errno != EAGAIN) || clock_now_ms() > lingerer.until_ms) {
            close(lingerer.socket);
            continue;
        }
        gate->lingerers[count] = lingerer;
        waits[count++] = (struct pollfd){lingerer.socket, POLLIN};
    }
    gate->lingerer_count = count;
    pthread_mutex_unlock(&gate->lock);
    return count;
}

/* The listener stays readable, so without a pause the thread would spin. */
static void pause_for_descriptors(struct gate *gate, int cause)
{
    gate->paused_until_ms = clock_now_ms() + PAUSE_MS;
    evict_one(gate);
    if (clock_now_ms() < gate->next_warning_ms) return;
    gate->next_warning_ms = clock_now_ms() + WARNING_PERIOD_MS;
    log_warning("cannot accept an HTTP connection: %s. See `ulimit -n`", strerror(cause));
}

static bool accept_one(struct gate *gate)
{
    if (gate->admitted >= gate->capacity + LEAVING_MAX) {
        gate->paused_until_ms = clock_now_ms() + PAUSE_MS;
        return false;
    }
    struct sockaddr_storage peer;
    socklen_t size = sizeof peer;
    int socket =
        accept4(gate->listener, (struct sockaddr *)&peer, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket < 0) {
        if (errno != EAGAIN && errno != ECONNABORTED) pause_for_descriptors(gate, errno);
        return false;
    }
    if (gate->admitted >= gate->capacity && !evict_one(gate)) {
        send(socket, busy_reply, sizeof busy_reply - 1, MSG_NOSIGNAL);
        linger(gate, socket);
        return true;
    }
    gate->admitted++;
    if (!gate->admit(gate->context, socket, (struct sockaddr *)&peer, size)) gate->admitted--;
    return true;
}

static void *run_gate(void *argument)
{
    struct gate *gate = argument;
    for (int64_t next_sweep_ms = 0; gate->is_open;) {
        bool is_paused = clock_now_ms() < gate->paused_until_ms;
        struct pollfd waits[2 + LINGERERS_MAX] = {{is_paused ? -1 : gate->listener, POLLIN},
                                                  {gate->wake, POLLIN}};
        poll(waits, 2 + tend_lingerers(gate, waits + 2), is_paused ? PAUSE_MS : SWEEP_MS);
        if (waits[1].revents) eventfd_read(gate->wake, &(eventfd_t){0});
        for (int i = 0; waits[0].revents && i < ACCEPTS_PER_TURN_MAX; i++)
            if (!accept_one(gate)) break;
        if (clock_now_ms() < next_sweep_ms) continue;
        cut_off_overdue(gate);
        next_sweep_ms = clock_now_ms() + SWEEP_MS;
    }
    return NULL;
}

struct gate *gate_create(int listener)
{
    struct rlimit descriptors = {.rlim_cur = RLIM_INFINITY};
    getrlimit(RLIMIT_NOFILE, &descriptors);
    struct gate *gate = memory_zeroed(1, sizeof *gate);
    gate->listener = listener;
    gate->wake = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    gate->capacity = MIN(CONNECTIONS_MAX, descriptors.rlim_cur / DESCRIPTORS_PER_CONNECTION);
    pthread_mutex_init(&gate->lock, NULL);
    return gate;
}

bool gate_open(struct gate *gate, gate_admit *admit, void *context, struct error *error)
{
    gate->admit = admit;
    gate->context = context;
    gate->is_open = true;
    if (thread_start(&gate->thread, "http-gate", run_gate, gate, error)) return true;
    gate->is_open = false;
    return false;
}

void gate_close(struct gate *gate)
{
    if (atomic_exchange(&gate->is_open, false)) {
        eventfd_write(gate->wake, 1);
        pthread_join(gate->thread, NULL);
    }
    close(gate->listener);
}

void gate_destroy(struct gate *gate)
{
    for (int i = 0; i < gate->lingerer_count; i++) close(gate->lingerers[i].socket);
    close(gate->wake);
    pthread_mutex_destroy(&gate->lock);
    free(gate);
}

size_t gate_capacity(const struct gate *gate)
{
    return gate->capacity + LEAVING_MAX;
}

bool gate_owes_replies(struct gate *gate)
{
    bool owes = false;
    pthread_mutex_lock(&gate->lock);
    for (struct visit *visit = LIST_FIRST(&gate->visits); visit; visit = LIST_NEXT(visit, link))
        owes |= visit->phase == VISIT_WAITING || visit->phase == VISIT_REPLY;
    pthread_mutex_unlock(&gate->lock);
    return owes;
}

struct visit *gate_begin_visit(struct gate *gate, int socket)
{
    struct visit *visit = memory_zeroed(1, sizeof *visit);
    *visit = (struct visit){.gate = gate, .socket = socket, .since_ms = clock_now_ms()};
    pthread_mutex_lock(&gate->lock);
    LIST_INSERT_HEAD(&gate->visits, visit, link);
    pthread_mutex_unlock(&gate->lock);
    return visit;
}

void gate_set_phase(struct visit *visit, enum visit_phase phase)
{
    pthread_mutex_lock(&visit->gate->lock);
    if (visit->phase != phase) visit->since_ms = clock_now_ms();
    visit->phase = phase;
    pthread_mutex_unlock(&visit->gate->lock);
}

void gate_linger_after(struct visit *visit)
{
    visit->lingers = true;
}

void gate_end_visit(struct visit *visit)
{
    struct gate *gate = visit->gate;
    pthread_mutex_lock(&gate->lock);
    LIST_REMOVE(visit, link);
    pthread_mutex_unlock(&gate->lock);
    int copy = visit->lingers ? fcntl(visit->socket, F_DUPFD_CLOEXEC, 0) : -1;
    if (copy >= 0) linger(gate, copy);
    gate->admitted--;
    free(visit);
}
