#include "ws/inbox.h"

#include <sys/eventfd.h>
#include <unistd.h>

bool inbox_init(struct inbox *inbox)
{
    *inbox = (struct inbox){0};
    pthread_mutex_init(&inbox->lock, NULL);
    inbox->signal = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    return inbox->signal >= 0;
}

void inbox_destroy(struct inbox *inbox)
{
    if (inbox->signal >= 0) close(inbox->signal);
    pthread_mutex_destroy(&inbox->lock);
}

void inbox_post(struct inbox *inbox, struct letter *letter)
{
    pthread_mutex_lock(&inbox->lock);
    bool was_empty = inbox->letters.count == 0;
    if (lws_dll2_is_detached(&letter->place)) lws_dll2_add_tail(&letter->place, &inbox->letters);
    pthread_mutex_unlock(&inbox->lock);
    if (was_empty) eventfd_write(inbox->signal, 1);
}

void inbox_withdraw(struct inbox *inbox, struct letter *letter)
{
    pthread_mutex_lock(&inbox->lock);
    lws_dll2_remove(&letter->place);
    pthread_mutex_unlock(&inbox->lock);
}

/* `waiting` becomes the number of letters that there were. */
static struct letter *take(struct inbox *inbox, uint32_t *waiting)
{
    pthread_mutex_lock(&inbox->lock);
    *waiting = inbox->letters.count;
    struct lws_dll2 *first = inbox->letters.head;
    if (first) lws_dll2_remove(first);
    pthread_mutex_unlock(&inbox->lock);
    return first ? lws_container_of(first, struct letter, place) : NULL;
}

void inbox_open_all(struct inbox *inbox)
{
    eventfd_read(inbox->signal, &(eventfd_t){0});
    /* Letters that come meanwhile wait for the next turn, or a busy thread would never read its
     * sockets. */
    uint32_t waiting = 0;
    for (uint32_t opened = 0, due = 1; opened < due; opened++) {
        struct letter *letter = take(inbox, &waiting);
        if (!letter) return;
        if (opened == 0) due = waiting;
        letter->open(letter->subject);
    }
    if (waiting > 1) eventfd_write(inbox->signal, 1);
}
