/* The digest of a match. The parts of the state are made of 32-bit fields with no padding and no
 * pointers, so each is hashed whole, as numbers rather than bytes, and a field that is added to one
 * cannot be forgotten here. */
#include "game/match.h"

#include "game/state.h"

#define MIX_PART(hash, part) mix_words(hash, &(part), sizeof(part))

static void mix(uint64_t *hash, uint64_t number)
{
    *hash = (*hash ^ number) * 0x9e3779b97f4a7c15U;
    *hash ^= *hash >> 32;
}

static void mix_words(uint64_t *hash, const void *part, size_t size)
{
    for (size_t offset = 0; offset < size; offset += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)part + offset, sizeof word);
        mix(hash, word);
    }
}

/* A map's cells never change, and show in where players can go. */
static void mix_map(uint64_t *hash, const struct map *map)
{
    mix(hash, map != NULL);
    if (!map) return;
    for (const char *letter = map->name; *letter; letter++) mix(hash, (unsigned char)*letter);
    mix(hash, map->width);
    mix(hash, map->height);
}

static void mix_world(uint64_t *hash, const struct world *world)
{
    mix(hash, world->number);
    mix_map(hash, world->map);
    mix_map(hash, world->base_map);
    mix_map(hash, world->destination);
    mix(hash, world->orders.count);
    for (int32_t i = 0; i < world->orders.count; i++) mix_map(hash, world->orders.items[i]);
}

static void mix_players(uint64_t *hash, const struct match *match)
{
    FOR_EACH_PLAYER (player, match) {
        MIX_PART(hash, player->seat);
        MIX_PART(hash, player->character);
        MIX_PART(hash, player->controller);
        MIX_PART(hash, player->state);
    }
    mix_words(hash, match->trails, sizeof(struct point) * match->trail_ticks * match->slot_count);
    mix_words(hash, match->participants, sizeof(struct participant) * match->participant_count);
}

uint64_t match_hash(const struct match *match)
{
    uint64_t hash = match->generator;
    mix(&hash, match->tick);
    mix(&hash, match->clock);
    mix(&hash, match->outcome);
    mix(&hash, match->winner);
    MIX_PART(&hash, match->phases);
    MIX_PART(&hash, match->race);
    for (int32_t i = 0; i < match->race.index; i++) {
        mix(&hash, match->race_results[i].ended_by);
        MIX_PART(&hash, match->race_results[i].teams);
    }
    MIX_PART(&hash, match->teams);
    mix_world(&hash, &match->world);
    MIX_PART(&hash, match->flags);
    MIX_PART(&hash, match->scene);
    MIX_PART(&hash, match->spawners);
    mix_players(&hash, match);
    return scramble(hash);
}
