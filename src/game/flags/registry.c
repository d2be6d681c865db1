#include "game/flags/registry.h"

#include "game/state.h"

struct flag *flag_create(struct match *match, int32_t type, int32_t spawner)
{
    struct flag_registry *flags = &match->flags;
    if (LIST_IS_FULL(flags)) return NULL;
    struct flag *flag = &flags->items[flags->count++];
    *flag = (struct flag){
        .uid = ++flags->last_uid,
        .type = type,
        .spawner = spawner,
        .health = match->catalog->flag_types[type].max_health,
        .container = {CONTAINER_NONE, NONE},
        .reason = TRANSFER_SPAWN,
    };
    return flag;
}

struct flag *flag_find(const struct match *match, int32_t uid)
{
    for (int32_t i = 0; i < match->flags.count; i++)
        if (match->flags.items[i].uid == uid) return (struct flag *)&match->flags.items[i];
    return NULL;
}

void flag_destroy(struct match *match, int32_t uid)
{
    struct flag *flag = flag_find(match, uid);
    if (!flag) return;
    struct handover handover = {.flag = flag, .from = flag->container};
    if (handover.from.kind != CONTAINER_NONE)
        container_behaviour(handover.from)->remove(match, &handover);
    LIST_REMOVE(&match->flags, flag - match->flags.items);
}

static void replace(struct match *match, const struct flag *flag)
{
    spawners_note_loss(match, flag->spawner);
    flag_destroy(match, flag->uid);
}

static void expire(struct match *match, const struct ground_flag *item)
{
    const struct flag *flag = flag_find(match, item->uid);
    struct event *event = report_event_at(match, EVENT_FLAG_EXPIRED, NONE, 0, item->position);
    event->flag = flag->uid;
    event->type = flag->type;
    replace(match, flag);
}

void flags_sweep(struct match *match)
{
    for (int32_t i = match->scene.flags.count - 1; i >= 0; i--) {
        const struct ground_flag *item = &match->scene.flags.items[i];
        if (item->expires_at != NONE && match->clock >= item->expires_at) expire(match, item);
    }
    if (match->clock % match->rules->tick_hz != 0) return;
    for (int32_t i = match->flags.count - 1; i >= 0; i--) {
        const struct flag *flag = &match->flags.items[i];
        if (flag->container.kind == CONTAINER_NONE) replace(match, flag);
    }
}
