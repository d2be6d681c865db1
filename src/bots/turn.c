#include "bots/bot.h"

enum { IDLE_AFTER_MS = 3000, CLEAR_LEAD = 2 };

int32_t turn_random(struct turn *turn, int32_t min, int32_t max)
{
    return min + (int32_t)generator_below(&turn->bot->generator, (int64_t)max - min + 1);
}

int32_t turn_tick_after(struct turn *turn, int32_t min_ms, int32_t max_ms)
{
    return turn->tick + rules_ticks(turn->rules, turn_random(turn, min_ms, max_ms));
}

const struct player_view *turn_player(const struct turn *turn, int32_t slot)
{
    for (int32_t i = 0; i < turn->scene->player_count; i++)
        if (turn->scene->players[i].slot == slot) return &turn->scene->players[i];
    return NULL;
}

int32_t turn_flags_held_by(const struct turn *turn, int32_t slot)
{
    int32_t count = 0;
    for (int32_t i = 0; i < turn->scene->flag_count; i++)
        count += turn->scene->flags[i].carrier == slot;
    return count;
}

int32_t turn_item_count(const struct turn *turn, int32_t item)
{
    int32_t count = 0;
    for (int32_t i = 0; i < turn->own.stack_count; i++)
        if (turn->own.inventory[i].item == item) count += turn->own.inventory[i].count;
    return count;
}

bool turn_is_running(const struct turn *turn, int32_t ability)
{
    for (int32_t i = 0; i < turn->self->running_count; i++)
        if (turn->self->running[i] == ability) return true;
    return false;
}

tag_set turn_tags(const struct turn *turn)
{
    const struct catalog *catalog = turn->rules->catalog;
    tag_set tags = 0;
    if (turn->own.flag_count > 0) tags |= (tag_set)1 << TAG_CARRYING;
    if (turn->self->immune) tags |= (tag_set)1 << TAG_IMMUNE;
    for (int32_t i = 0; i < turn->own.buff_count; i++)
        tags |= catalog->buffs[turn->own.buffs[i].buff].tags;
    for (int32_t i = 0; i < turn->self->running_count; i++)
        tags |= catalog->abilities[turn->self->running[i]].grants;
    return tags;
}

bool turn_is_helper(const struct turn *turn, const struct player_view *player)
{
    if (player == turn->self || player->team != turn->self->team || !is_standing(player))
        return false;
    if (player->bot) return true;
    int32_t still_ticks = turn->tick - turn->tracks[player->slot].moved_at_tick;
    return player->presence == PRESENCE_CONNECTED &&
           still_ticks < rules_ticks(turn->rules, IDLE_AFTER_MS);
}

static int64_t score_of(const struct turn *turn, int32_t team)
{
    for (int32_t i = 0; i < turn->common->team_count; i++)
        if (turn->common->teams[i].id == team) return turn->common->teams[i].score;
    return 0;
}

bool turn_outclasses_humans(const struct turn *turn)
{
    bool has_human = false;
    for (int32_t i = 0; i < turn->scene->player_count; i++) {
        const struct player_view *player = &turn->scene->players[i];
        if (player->bot) continue;
        if (score_of(turn, turn->self->team) - score_of(turn, player->team) < CLEAR_LEAD)
            return false;
        has_human = true;
    }
    return has_human;
}

const struct player_view *turn_opponent_near(const struct turn *turn, struct point point,
                                             int32_t radius)
{
    const struct player_view *nearest = NULL;
    for (int32_t i = 0; i < turn->scene->player_count; i++) {
        const struct player_view *player = &turn->scene->players[i];
        if (player->team == turn->self->team || !is_standing(player)) continue;
        int32_t distance = terrain_distance(point, position_of(player));
        if (distance > radius) continue;
        nearest = player;
        radius = distance;
    }
    return nearest;
}

struct point turn_nearest_goal(const struct turn *turn, int32_t team, struct point from)
{
    struct marks goals = geometry_goals(turn->map, team);
    struct point nearest = from;
    int32_t shortest = INT32_MAX;
    for (int32_t i = 0; i < goals.count; i++) {
        struct point goal = geometry_centre(goals.points[i]);
        int32_t distance = paths_estimate(turn->paths, from, goal);
        if (distance >= shortest) continue;
        nearest = goal;
        shortest = distance;
    }
    return nearest;
}

void turn_act(struct turn *turn, struct command action)
{
    if (turn->action_count == ACTIONS_PER_TICK_MAX) return;
    action.slot = turn->self->slot;
    action.world = turn->world;
    turn->actions[turn->action_count++] = action;
}
