/* The world, and travel from one to the next. A travel tears the old world down at the end of one
 * tick, which is shown as the transition, and builds the new one at the start of the next. */
#pragma once

#include "game/rules.h"

struct match;

enum { TRAVEL_ORDERS_MAX = 16 };

struct world {
    int32_t number;
    const struct map *map;
    const struct map *base_map;           /* for races that name none of their own */
    const struct map *destination;        /* during a transition, else NULL */
    const struct ability_list *abilities; /* what controllers were built from */
    struct {
        int32_t count;
        const struct map *items[TRAVEL_ORDERS_MAX];
    } orders;
};

/* Queues an admin's order. */
void travel_order(struct match *match, const struct map *map);

/* Sets out for the oldest order, if there is one, and says whether there was. */
bool travel_take_order(struct match *match);

/* Readies the arena for the race that is next: by travel if its map or its abilities differ, and
 * otherwise where everyone is. */
void travel_to_race(struct match *match);

/* Ends a transition. */
void travel_arrive(struct match *match);
