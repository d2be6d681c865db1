#include "ws/intake.h"

#include <sys/timerfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "ws/room.h"

bool intake_init(struct intake *intake)
{
    *intake = (struct intake){.timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC)};
    return intake->timer >= 0;
}

void intake_destroy(struct intake *intake)
{
    if (intake->timer >= 0) close(intake->timer);
}

static struct room *room_due_at(struct lws_dll2 *place)
{
    return place ? lws_container_of(place, struct room, intake_place) : NULL;
}

/* Setting the timer also makes it unreadable. A time of zero stops it. */
static void set_timer(struct intake *intake)
{
    const struct room *first = room_due_at(intake->rooms.head);
    struct itimerspec setting = {.it_value = clock_timespec(first ? first->tick_due_ns : 0)};
    timerfd_settime(intake->timer, TFD_TIMER_ABSTIME, &setting, NULL);
}

/* A room that is overdue keeps its place even if its match went ahead, or a thread that is always
 * late would never read it. False if nothing changed. */
static bool schedule(struct intake *intake, struct room *room, int64_t due_ns)
{
    if (due_ns <= room->tick_due_ns || !lws_dll2_is_detached(&room->intake_place)) return false;
    room->tick_due_ns = due_ns;

    struct lws_dll2 *later = NULL;
    for (struct lws_dll2 *place = intake->rooms.tail;
         place && room_due_at(place)->tick_due_ns > due_ns; place = place->prev)
        later = place;
    if (later)
        lws_dll2_add_before(&room->intake_place, later);
    else
        lws_dll2_add_tail(&room->intake_place, &intake->rooms);
    return true;
}

void intake_follow(struct intake *intake, struct room *room)
{
    int64_t due_ns = lobby_next_tick_ns(room->lobby);
    bool has_deferred = false;
    for (struct lws_dll2 *place = room->clients.head; place; place = place->next) {
        struct client *client = client_at(place);
        bool defers =
            due_ns != 0 && client->encoding == ENCODING_BINARY && client->occupant.slot != NONE;
        connection_defer_short_reads(&client->connection, defers);
        has_deferred |= defers;
    }
    lobby_expect_cues(room->lobby, has_deferred);
    if (has_deferred && schedule(intake, room, due_ns) && intake->rooms.head == &room->intake_place)
        set_timer(intake);
}

static void read_deferred(struct client *client)
{
    connection_read_deferred(&client->connection);
}

void intake_run(struct intake *intake)
{
    int64_t now_ns = clock_now_ns();
    struct room *room;
    while ((room = room_due_at(intake->rooms.head)) && room->tick_due_ns <= now_ns) {
        room_for_each_client(room, read_deferred);
        lws_dll2_remove(&room->intake_place);
        lobby_cue_tick(room->lobby);
        schedule(intake, room, lobby_next_tick_ns(room->lobby));
    }
    set_timer(intake);
}
