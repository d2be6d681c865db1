/* What a player can see of a scene under a view radius. Flags, goals, teammates and carriers are
 * always seen; other players and pick-ups only within the radius. A radius of 0 is no limit. */
#pragma once

#include "game/view.h"

struct sight {
    uint64_t players; /* by slot */
    uint64_t pickups; /* by place in the scene */
};

/* Someone whose slot is not in the scene, such as NONE, has no team and stands nowhere. */
struct sight sight_of(const struct scene_view *scene, int32_t slot, int32_t radius);

/* Copies what that player sees. `out` is not `all`. */
void scene_filter(const struct scene_view *all, int32_t slot, int32_t radius,
                  struct scene_view *out);
