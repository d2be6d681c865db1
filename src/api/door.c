#include "api/door.h"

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
    struct door *door;
    int socket;
    enum visit_phase phase;
    int64_t since_ms;
    bool is_cut_off, lingers;
};

struct lingerer {
    int socket;
    int64_t until_ms;
};

struct door {
    int listener, wake;
    size_t capacity;
    door_admit *admit;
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

static void cut_off_overdue(struct door *door)
{
    int64_t now_ms = clock_now_ms();
    pthread_mutex_lock(&door->lock);
    for (struct visit *visit = LIST_FIRST(&door->visits); visit; visit = LIST_NEXT(visit, link))
        if (!visit->is_cut_off && now_ms - visit->since_ms > phase_limits_ms[visit->phase])
            cut_off(visit);
    pthread_mutex_unlock(&door->lock);
}

/* Makes room at the cost of whoever has kept us waiting the longest. */
static bool evict_one(struct door *door)
{
    struct visit *oldest = NULL;
    int64_t before_ms = clock_now_ms() - EVICTION_AGE_MS_MIN;
    pthread_mutex_lock(&door->lock);
    for (struct visit *visit = LIST_FIRST(&door->visits); visit; visit = LIST_NEXT(visit, link)) {
        if (visit->is_cut_off || visit->phase == VISIT_WAITING || visit->since_ms > before_ms)
            continue;
        oldest = visit;
        before_ms = visit->since_ms;
    }
    if (oldest) cut_off(oldest);
    pthread_mutex_unlock(&door->lock);
    return oldest != NULL;
}

/* Takes the socket over. */
static void linger(struct door *door, int socket)
{
    shutdown(socket, SHUT_WR);
    pthread_mutex_lock(&door->lock);
    bool fits = door->lingerer_count < LINGERERS_MAX;
    if (fits)
        door->lingerers[door->lingerer_count++] =
            (struct lingerer){socket, clock_now_ms() + LINGER_MS};
    pthread_mutex_unlock(&door->lock);
    if (fits)
        eventfd_write(door->wake, 1);
    else
        close(socket);
}

/* Discards what lingerers have sent, and fills `waits` with those that stay. */
static int tend_lingerers(struct door *door, struct pollfd *waits)
{
    char discarded[DISCARD_BYTES];
    int count = 0;
    pthread_mutex_lock(&door->lock);
    for (int i = 0; i < door->lingerer_count; i++) {
        struct lingerer lingerer = door->lingerers[i];
        ssize_t size = recv(lingerer.socket, discarded, sizeof discarded, MSG_DONTWAIT);
        if (size == 0 || (size < 0 && errno != EAGAIN) || clock_now_ms() > lingerer.until_ms) {
            close(lingerer.socket);
            continue;
        }
        door->lingerers[count] = lingerer;
        waits[count++] = (struct pollfd){lingerer.socket, POLLIN};
    }
    door->lingerer_count = count;
    pthread_mutex_unlock(&door->lock);
    return count;
}

/* The listener stays readable, so without a pause the thread would spin. */
static void pause_for_descriptors(struct door *door, int cause)
{
    door->paused_until_ms = clock_now_ms() + PAUSE_MS;
    evict_one(door);
    if (clock_now_ms() < door->next_warning_ms) return;
    door->next_warning_ms = clock_now_ms() + WARNING_PERIOD_MS;
    log_warning("cannot accept an HTTP connection: %s. See `ulimit -n`", strerror(cause));
}

static bool accept_one(struct door *door)
{
    if (door->admitted >= door->capacity + LEAVING_MAX) {
        door->paused_until_ms = clock_now_ms() + PAUSE_MS;
        return false;
    }
    struct sockaddr_storage peer;
    socklen_t size = sizeof peer;
    int socket =
        accept4(door->listener, (struct sockaddr *)&peer, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket < 0) {
        if (errno != EAGAIN && errno != ECONNABORTED) pause_for_descriptors(door, errno);
        return false;
    }
    if (door->admitted >= door->capacity && !evict_one(door)) {
        send(socket, busy_reply, sizeof busy_reply - 1, MSG_NOSIGNAL);
        linger(door, socket);
        return true;
    }
    door->admitted++;
    if (!door->admit(door->context, socket, (struct sockaddr *)&peer, size)) door->admitted--;
    return true;
}

static void *run_door(void *argument)
{
    struct door *door = argument;
    for (int64_t next_sweep_ms = 0; door->is_open;) {
        bool is_paused = clock_now_ms() < door->paused_until_ms;
        struct pollfd waits[2 + LINGERERS_MAX] = {{is_paused ? -1 : door->listener, POLLIN},
                                                  {door->wake, POLLIN}};
        poll(waits, 2 + tend_lingerers(door, waits + 2), is_paused ? PAUSE_MS : SWEEP_MS);
        if (waits[1].revents) eventfd_read(door->wake, &(eventfd_t){0});
        for (int i = 0; waits[0].revents && i < ACCEPTS_PER_TURN_MAX; i++)
            if (!accept_one(door)) break;
        if (clock_now_ms() < next_sweep_ms) continue;
        cut_off_overdue(door);
        next_sweep_ms = clock_now_ms() + SWEEP_MS;
    }
    return NULL;
}

struct door *door_create(int listener)
{
    struct rlimit descriptors = {.rlim_cur = RLIM_INFINITY};
    getrlimit(RLIMIT_NOFILE, &descriptors);
    struct door *door = memory_zeroed(1, sizeof *door);
    door->listener = listener;
    door->wake = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    door->capacity = MIN(CONNECTIONS_MAX, descriptors.rlim_cur / DESCRIPTORS_PER_CONNECTION);
    pthread_mutex_init(&door->lock, NULL);
    return door;
}

bool door_open(struct door *door, door_admit *admit, void *context, struct error *error)
{
    door->admit = admit;
    door->context = context;
    door->is_open = true;
    if (thread_start(&door->thread, "http-door", run_door, door, error)) return true;
    door->is_open = false;
    return false;
}

void door_close(struct door *door)
{
    if (atomic_exchange(&door->is_open, false)) {
        eventfd_write(door->wake, 1);
        pthread_join(door->thread, NULL);
    }
    close(door->listener);
}

void door_destroy(struct door *door)
{
    for (int i = 0; i < door->lingerer_count; i++) close(door->lingerers[i].socket);
    close(door->wake);
    pthread_mutex_destroy(&door->lock);
    free(door);
}

size_t door_capacity(const struct door *door)
{
    return door->capacity + LEAVING_MAX;
}

bool door_owes_replies(struct door *door)
{
    bool owes = false;
    pthread_mutex_lock(&door->lock);
    for (struct visit *visit = LIST_FIRST(&door->visits); visit; visit = LIST_NEXT(visit, link))
        owes |= visit->phase == VISIT_WAITING || visit->phase == VISIT_REPLY;
    pthread_mutex_unlock(&door->lock);
    return owes;
}

struct visit *door_begin_visit(struct door *door, int socket)
{
    struct visit *visit = memory_zeroed(1, sizeof *visit);
    *visit = (struct visit){.door = door, .socket = socket, .since_ms = clock_now_ms()};
    pthread_mutex_lock(&door->lock);
    LIST_INSERT_HEAD(&door->visits, visit, link);
    pthread_mutex_unlock(&door->lock);
    return visit;
}

void door_set_phase(struct visit *visit, enum visit_phase phase)
{
    pthread_mutex_lock(&visit->door->lock);
    if (visit->phase != phase) visit->since_ms = clock_now_ms();
    visit->phase = phase;
    pthread_mutex_unlock(&visit->door->lock);
}

void door_linger_after(struct visit *visit)
{
    visit->lingers = true;
}

void door_end_visit(struct visit *visit)
{
    struct door *door = visit->door;
    pthread_mutex_lock(&door->lock);
    LIST_REMOVE(visit, link);
    pthread_mutex_unlock(&door->lock);
    int copy = visit->lingers ? fcntl(visit->socket, F_DUPFD_CLOEXEC, 0) : -1;
    if (copy >= 0) linger(door, copy);
    door->admitted--;
    free(visit);
}
