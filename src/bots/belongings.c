/* What a bot picks up, wears and uses. Like a player, it cannot see hidden attributes. */
#include "bots/bot.h"

enum {
    RUMMAGE_MS_MIN = 400,
    RUMMAGE_MS_MAX = 1000,
    REST_MS = 4000,         /* before it tries a stack again, in case the game refused */
    CONSUMABLES_WANTED = 2, /* of each kind; it leaves the rest to others */
};

static bool is_upgrade(const struct turn *turn, const struct item *item)
{
    int64_t worth = appraisal_sum(&item->visible);
    for (int32_t i = 0; i < turn->own.equipment_count; i++) {
        const struct item *worn = &turn->rules->catalog->items[turn->own.equipment[i]];
        if (worn->slot == item->slot) return worth > appraisal_sum(&worn->visible);
    }
    return worth >= 0 || item->event_action != NONE;
}

bool belongings_wants(const struct turn *turn, int32_t index)
{
    const struct item *item = &turn->rules->catalog->items[index];
    if (item->level > turn->own.level || turn->own.stack_count == INVENTORY_STACKS_MAX)
        return false;
    int32_t count = turn_item_count(turn, index);
    if (item->type == ITEM_EQUIPMENT) return count == 0 && is_upgrade(turn, item);
    return count < (item->type == ITEM_MATERIAL ? item->max_stack : CONSUMABLES_WANTED);
}

static bool is_time_for(const struct turn *turn, const struct item *item)
{
    if (item->level > turn->own.level) return false;
    if (item->type == ITEM_EQUIPMENT)
        return is_upgrade(turn, item) && appraisal_allows(turn, item->event_action);
    return item->type == ITEM_CONSUMABLE && appraisal_favours(turn, item->event_action);
}

void belongings_choose(struct turn *turn)
{
    struct memory *memory = turn->memory;
    if (turn->tick < memory->rummage_at_tick) return;
    memory->rummage_at_tick = turn_tick_after(turn, RUMMAGE_MS_MIN, RUMMAGE_MS_MAX);

    for (int32_t i = 0; i < turn->own.stack_count; i++) {
        int32_t index = turn->own.inventory[i].item;
        const struct item *item = &turn->rules->catalog->items[index];
        if (turn->tick < memory->stack_rests_until_tick[i] || !is_time_for(turn, item)) continue;
        enum item_op op = item->type == ITEM_EQUIPMENT ? ITEM_EQUIP : ITEM_USE;
        turn_act(turn, (struct command){COMMAND_ITEM, .item = {index, op}});
        memory->stack_rests_until_tick[i] = turn->tick + rules_ticks(turn->rules, REST_MS);
        return;
    }
}
