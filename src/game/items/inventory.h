/* Stacks of items. One item may fill several stacks. A change happens whole or not at all. */
#pragma once

#include "game/rules.h"

struct inventory {
    int32_t count;
    struct item_stack items[INVENTORY_STACKS_MAX];
};

int64_t inventory_count(const struct inventory *inventory, int32_t item);

/* How many more of an item would fit. */
int64_t inventory_room(const struct inventory *inventory, const struct catalog *catalog,
                       int32_t item);

bool inventory_add(struct inventory *inventory, const struct catalog *catalog, int32_t item,
                   int32_t count);
bool inventory_take(struct inventory *inventory, int32_t item, int32_t count);
