#include "sync/interest.h"

#include <string.h>

static bool is_near(const struct player_view *eye, int32_t x, int32_t y, int64_t radius)
{
    if (!eye || !eye->placed) return false;
    int64_t across = x - eye->x, down = y - eye->y;
    return across * across + down * down <= radius * radius;
}

struct sight sight_of(const struct scene_view *scene, int32_t slot, int32_t radius)
{
    if (radius == 0) return (struct sight){UINT64_MAX, UINT64_MAX};

    const struct player_view *eye = NULL;
    for (int32_t i = 0; i < scene->player_count; i++)
        if (scene->players[i].slot == slot) eye = &scene->players[i];

    struct sight sight = {0};
    for (int32_t i = 0; i < scene->flag_count; i++)
        if (scene->flags[i].carrier != NONE) sight.players |= 1ULL << scene->flags[i].carrier;
    for (int32_t i = 0; eye && i < scene->player_count; i++) {
        const struct player_view *other = &scene->players[i];
        if (other->team == eye->team || (other->placed && is_near(eye, other->x, other->y, radius)))
            sight.players |= 1ULL << other->slot;
    }
    for (int32_t i = 0; i < scene->pickup_count; i++)
        if (is_near(eye, scene->pickups[i].x, scene->pickups[i].y, radius))
            sight.pickups |= 1ULL << i;
    return sight;
}

void scene_filter(const struct scene_view *all, int32_t slot, int32_t radius,
                  struct scene_view *out)
{
    out->flag_count = all->flag_count;
    out->goal_count = all->goal_count;
    memcpy(out->flags, all->flags, all->flag_count * sizeof *all->flags);
    memcpy(out->goals, all->goals, all->goal_count * sizeof *all->goals);

    struct sight sight = sight_of(all, slot, radius);
    out->pickup_count = out->player_count = 0;
    for (int32_t i = 0; i < all->pickup_count; i++)
        if (sight.pickups >> i & 1) out->pickups[out->pickup_count++] = all->pickups[i];
    for (int32_t i = 0; i < all->player_count; i++)
        if (sight.players >> all->players[i].slot & 1)
            out->players[out->player_count++] = all->players[i];
}
