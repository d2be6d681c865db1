#include "ws/door.h"

#include <errno.h>
#include <libwebsockets.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/thread.h"

enum {
    HEAD_TIMEOUT_MS = 5000,
    STRANGERS_MAX = 2048,
    STRANGERS_SHARE = 8,      /* and at most one in this many of the process's descriptors */
    DESCRIPTORS_SPARED = 128, /* for journals, the database and REST; at most a quarter */
    ACCEPT_PAUSE_MS = 100,
    WARNING_INTERVAL_MS = 10000,
    BATCH_MAX = 32,
};

/* A connection whose head is not all here. */
struct caller {
    struct lws_dll2 place;
    int descriptor;
    int64_t deadline_ms;
};

struct door {
    struct door_config config;
    pthread_t thread;
    int poller, stop_signal;
    struct lws_dll2_owner callers; /* oldest first */
    int64_t resume_at_ms;          /* 0 unless accepting is paused */
    int64_t next_warning_ms;
    char head[HANDSHAKE_BYTES_MAX];
};

static int64_t descriptor_limit(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur > INT32_MAX) return INT32_MAX;
    return (int64_t)limit.rlim_cur;
}

uint32_t door_strangers_max(void)
{
    int64_t share = descriptor_limit() / STRANGERS_SHARE + 1;
    return share < STRANGERS_MAX ? share : STRANGERS_MAX;
}

/* The system gives out the lowest free number, so a high one means that few are left. */
static bool is_spared(int descriptor)
{
    int64_t limit = descriptor_limit();
    return descriptor >= limit - (limit / 4 < DESCRIPTORS_SPARED ? limit / 4 : DESCRIPTORS_SPARED);
}

static bool watch(struct door *door, int operation, int descriptor, uint32_t events, void *tag)
{
    struct epoll_event event = {.events = events, .data.ptr = tag};
    return epoll_ctl(door->poller, operation, descriptor, &event) == 0;
}

static void warn_of_shortage(struct door *door, int cause)
{
    if (clock_now_ms() < door->next_warning_ms) return;
    door->next_warning_ms = clock_now_ms() + WARNING_INTERVAL_MS;
    log_warning("turning WebSocket connections away: %s (ulimit -n is %lld)", strerror(cause),
                (long long)descriptor_limit());
}

static void answer(int descriptor, enum handshake_verdict verdict, bool head_only)
{
    struct buffer reply = {0};
    handshake_write_reply(verdict, head_only, &reply);
    send(descriptor, reply.bytes, reply.size, MSG_NOSIGNAL);
    buffer_free(&reply);
    /* Closing over unread bytes resets the connection, which can cost the peer the reply. */
    recv(descriptor, NULL, INT32_MAX, MSG_TRUNC);
    close(descriptor);
}

/* Returns the caller's descriptor. */
static int forget(struct door *door, struct caller *caller)
{
    int descriptor = caller->descriptor;
    watch(door, EPOLL_CTL_DEL, descriptor, 0, NULL);
    lws_dll2_remove(&caller->place);
    free(caller);
    return descriptor;
}

static struct caller *oldest(const struct door *door)
{
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it cannot see that the library moves `head` */
    return door->callers.head ? lws_container_of(door->callers.head, struct caller, place) : NULL;
}

static void hear(struct door *door, struct caller *caller, uint32_t events)
{
    struct handshake handshake;
    ssize_t size = recv(caller->descriptor, door->head, sizeof door->head, MSG_PEEK);
    enum handshake_verdict verdict =
        handshake_read(door->head, size > 0 ? size : 0, door->config.allowed_origins, &handshake);

    if (verdict == HANDSHAKE_UPGRADE)
        door->config.pass(door->config.context, forget(door, caller), &handshake);
    else if (verdict != HANDSHAKE_INCOMPLETE)
        answer(forget(door, caller), verdict, handshake.head_only);
    else if (events & (EPOLLRDHUP | EPOLLHUP | EPOLLERR))
        close(forget(door, caller));
}

static void add_caller(struct door *door, int descriptor)
{
    struct caller *caller = memory_zeroed(1, sizeof *caller);
    caller->descriptor = descriptor;
    caller->deadline_ms = clock_now_ms() + HEAD_TIMEOUT_MS;
    lws_dll2_add_tail(&caller->place, &door->callers);
    /* Edge-triggered, since bytes that were only peeked at leave the socket readable. */
    if (watch(door, EPOLL_CTL_ADD, descriptor, EPOLLIN | EPOLLRDHUP | EPOLLET, caller))
        hear(door, caller, 0);
    else
        answer(forget(door, caller), HANDSHAKE_NO_ROOM, false);
}

/* A listener that cannot be accepted from stays readable, so watching it would spin. */
static void pause_accepting(struct door *door, int cause)
{
    warn_of_shortage(door, cause);
    watch(door, EPOLL_CTL_MOD, door->config.listener, 0, &door->config.listener);
    door->resume_at_ms = clock_now_ms() + ACCEPT_PAUSE_MS;
}

static void accept_some(struct door *door)
{
    for (int count = 0; count < BATCH_MAX; count++) {
        int descriptor = accept4(door->config.listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (descriptor < 0) {
            if (errno != EAGAIN && errno != ECONNABORTED && errno != EINTR)
                pause_accepting(door, errno);
            return;
        }
        if (is_spared(descriptor)) {
            warn_of_shortage(door, EMFILE);
            answer(descriptor, HANDSHAKE_NO_ROOM, false);
            continue;
        }
        add_caller(door, descriptor);
        if (door->callers.count > door_strangers_max())
            answer(forget(door, oldest(door)), HANDSHAKE_NO_ROOM, false);
    }
}

/* Does what is due, and returns how long it is until more will be, or -1. */
static int meet_deadlines(struct door *door)
{
    int64_t now_ms = clock_now_ms();
    while (oldest(door) && oldest(door)->deadline_ms <= now_ms)
        answer(forget(door, oldest(door)), HANDSHAKE_TOO_SLOW, false);
    if (door->resume_at_ms > now_ms) return door->resume_at_ms - now_ms;
    if (door->resume_at_ms != 0) {
        watch(door, EPOLL_CTL_MOD, door->config.listener, EPOLLIN, &door->config.listener);
        door->resume_at_ms = 0;
    }
    return oldest(door) ? oldest(door)->deadline_ms - now_ms : -1;
}

static void *keep_door(void *argument)
{
    struct door *door = argument;
    for (;;) {
        struct epoll_event events[BATCH_MAX];
        int count = epoll_wait(door->poller, events, BATCH_MAX, meet_deadlines(door));
        bool knocked = false;
        for (int i = 0; i < count; i++) {
            void *tag = events[i].data.ptr;
            if (tag == &door->stop_signal) return NULL;
            if (tag == &door->config.listener)
                knocked = true;
            else
                hear(door, tag, events[i].events);
        }
        /* Last, because it may free a caller that one of these events names. */
        if (knocked) accept_some(door);
    }
}

static void destroy(struct door *door)
{
    while (oldest(door)) close(forget(door, oldest(door)));
    close(door->config.listener);
    if (door->poller >= 0) close(door->poller);
    if (door->stop_signal >= 0) close(door->stop_signal);
    free(door);
}

struct door *door_open(const struct door_config *config, struct error *error)
{
    struct door *door = memory_zeroed(1, sizeof *door);
    door->config = *config;
    door->poller = epoll_create1(EPOLL_CLOEXEC);
    door->stop_signal = eventfd(0, EFD_CLOEXEC);
    bool ready = watch(door, EPOLL_CTL_ADD, config->listener, EPOLLIN, &door->config.listener) &&
                 watch(door, EPOLL_CTL_ADD, door->stop_signal, EPOLLIN, &door->stop_signal);
    if (!ready) error_set(error, "cannot watch the WebSocket port: %s", strerror(errno));
    if (ready && thread_start(&door->thread, "door", keep_door, door, error)) return door;
    destroy(door);
    return NULL;
}

void door_close(struct door *door)
{
    if (!door) return;
    eventfd_write(door->stop_signal, 1);
    pthread_join(door->thread, NULL);
    destroy(door);
}
