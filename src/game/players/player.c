#include "game/players/player.h"

#include <assert.h>

#include "game/abilities/abilities.h"
#include "game/items/attributes.h"
#include "game/state.h"
#include "game/world/geometry.h"
#include "game/world/trails.h"

struct player *player_in_slot(const struct match *match, int32_t slot)
{
    if (slot < 0 || slot >= match->slot_count) return NULL;
    return match->players[slot].seat.team != 0 ? &match->players[slot] : NULL;
}

struct statistics *player_statistics(const struct match *match, const struct player *player)
{
    return &match->participants[player->seat.participant].statistics;
}

int32_t *player_health(const struct match *match, struct player *player)
{
    if (!player_is_carrier(player)) return &player->character.health;
    return &flag_find(match, player_newest_flag(player))->health;
}

int32_t player_max_health(const struct match *match, const struct player *player)
{
    if (!player_is_carrier(player)) return player->totals.max_health;
    const struct flag *flag = flag_find(match, player_newest_flag(player));
    return match->catalog->flag_types[flag->type].max_health;
}

bool player_has_tags(const struct match *match, const struct player *player, tag_set any_of)
{
    tag_set tags = player->totals.tags;
    if (player_is_carrier(player)) tags |= (tag_set)1 << TAG_CARRYING;
    if (match->clock < player->character.immune_until) tags |= (tag_set)1 << TAG_IMMUNE;
    return (tags & any_of) != 0;
}

bool player_is_immune(const struct match *match, const struct player *player)
{
    return player_has_tags(match, player, (tag_set)1 << TAG_IMMUNE);
}

static struct point next_start(struct match *match, int32_t team_id)
{
    struct team *team = &match->teams[team_id];
    struct marks starts = geometry_starts(match->world.map, team_id);
    assert(starts.count > 0); /* the content layer checks each map against the rules */
    team->next_start = (team->next_start + 1) % starts.count;
    return geometry_centre(starts.points[team->next_start]);
}

void player_remove_character(struct match *match, struct player *player)
{
    assert(!player_is_carrier(player));
    abilities_stop_all(match, player);
    player->character = (struct character){0};
}

static void make_character(struct match *match, struct player *player)
{
    player_remove_character(match, player);
    struct character *character = &player->character;
    struct point start = next_start(match, player->seat.team);
    character->placed = true;
    character->motion =
        (struct motion){start.x, start.y, .radius = match->rules->tuning.player_radius};
    attributes_refresh(match, player);
    character->health = player->totals.max_health;
    character->mana = player->totals.max_mana;
    trails_restart(match, player);
}

void player_place(struct match *match, struct player *player)
{
    make_character(match, player);
    player->seat.input = (struct input){0};
}

void player_knock_out(struct match *match, struct player *player, int32_t by)
{
    struct character *character = &player->character;
    character->knocked_out = true;
    character->health = 0;
    character->respawn_at = clock_after(match, match->rules->tuning.respawn_ms);
    character->immune_until = 0;
    report_event_at(match, EVENT_KNOCKOUT, by, 0, player_position(player))->other =
        player->seat.slot;
    add_saturating(&player_statistics(match, player)->deaths, 1);
    if (by != NONE) add_saturating(&player_statistics(match, &match->players[by])->knockouts, 1);
    abilities_stop_all(match, player);
    attributes_refresh(match, player);
}

static void respawn(struct match *match, struct player *player)
{
    make_character(match, player);
    player->character.immune_until = clock_after(match, match->rules->tuning.immunity_ms);
    report_event_at(match, EVENT_RESPAWN, player->seat.slot, 0, player_position(player));
}

void player_begin_tick(struct match *match, struct player *player)
{
    abilities_expire(match, player);
    if (buffs_expire(&player->state.buffs, match->clock)) attributes_settle(match, player);
    if (player->character.knocked_out && match->clock >= player->character.respawn_at)
        respawn(match, player);
}

void player_move(struct match *match, struct player *player)
{
    if (!player_is_standing(player)) return;
    abilities_sustain(match, player);
    const struct map *map = match->world.map;
    const struct input *input = &player->seat.input;
    struct motion_walls walls = {map->cells, map->width, map->height};
    motion_step(&player->character.motion, input->move_x, input->move_y, &walls);
}
