/* Keeps the beat, and gives each bot its turn with the view that its seat is allowed. */
#include "bots/bots.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "bots/bot.h"

enum { BEATS_PER_S = 10 };

/* All that exists only once the match has had a bot. */
struct squad {
    struct paths *paths;
    int32_t world, race_index;
    struct track tracks[PLAYERS_MAX];
    struct bot bots[]; /* by slot */
};

struct bots {
    const struct rules *rules;
    uint64_t generator;
    struct squad *squad; /* or NULL */
};

struct bots *bots_create(const struct rules *rules, uint64_t seed)
{
    struct bots *bots = memory_zeroed(1, sizeof *bots);
    bots->rules = rules;
    bots->generator = scramble(~seed); /* not the stream that the match draws from the same seed */
    return bots;
}

void bots_destroy(struct bots *bots)
{
    if (!bots) return;
    if (bots->squad) paths_destroy(bots->squad->paths);
    free(bots->squad);
    free(bots);
}

static int32_t slot_count(const struct bots *bots)
{
    return bots->rules->teams * bots->rules->team_size;
}

static bool has_bot(const struct scene_view *scene)
{
    for (int32_t i = 0; i < scene->player_count; i++)
        if (scene->players[i].bot) return true;
    return false;
}

static void forget_all(struct bots *bots)
{
    for (int32_t slot = 0; bots->squad && slot < slot_count(bots); slot++)
        bots->squad->bots[slot].memory.is_awake = false;
}

static void enter_world(struct bots *bots, const struct match *match, int32_t race_index)
{
    if (!bots->squad)
        bots->squad =
            memory_zeroed(1, sizeof(struct squad) + slot_count(bots) * sizeof(struct bot));
    struct squad *squad = bots->squad;
    if (squad->paths && squad->world == match_world(match) && squad->race_index == race_index)
        return;

    paths_destroy(squad->paths);
    squad->paths = paths_create(match_map(match));
    squad->world = match_world(match);
    squad->race_index = race_index;
    forget_all(bots);
}

static void watch(struct track *track, const struct player_view *player, int32_t tick)
{
    bool was_seen = track->at.x != 0 && is_standing(player);
    track->stride = (struct point){0, 0};
    if (was_seen) track->stride = (struct point){player->x - track->at.x, player->y - track->at.y};
    if (track->stride.x != 0 || track->stride.y != 0) track->moved_at_tick = tick;
    track->at = is_standing(player) ? position_of(player) : (struct point){0, 0};
}

static void wake(struct bots *bots, struct bot *bot, const struct player_view *self)
{
    bot->participant = self->participant;
    bot->generator = generator_next(&bots->generator);
    bot->memory = (struct memory){
        .is_awake = true,
        .task = {TASK_ROAM, NONE, position_of(self)},
        .foe = NONE,
        .sent.aim = self->aim,
    };
}

static void restrict_view(const struct scene_view *all, const struct player_view *self,
                          int32_t radius, struct scene_view *out)
{
    *out = *all;
    out->pickup_count = out->player_count = 0;
    for (int32_t i = 0; i < all->pickup_count; i++) {
        const struct pickup_view *pickup = &all->pickups[i];
        if (is_within(position_of(self), (struct point){pickup->x, pickup->y}, radius))
            out->pickups[out->pickup_count++] = *pickup;
    }
    for (int32_t i = 0; i < all->player_count; i++) {
        const struct player_view *player = &all->players[i];
        bool is_seen =
            player->team == self->team || is_within(position_of(self), position_of(player), radius);
        for (int32_t flag = 0; flag < all->flag_count; flag++)
            is_seen |= all->flags[flag].carrier == player->slot;
        if (is_seen) out->players[out->player_count++] = *player;
    }
}

/* The input goes first, because beams and dashes follow the input that is held. */
static size_t write_commands(const struct turn *turn, struct command *out)
{
    struct memory *memory = turn->memory;
    const struct controls *controls = &turn->controls;
    size_t count = 0;
    if (!memory->has_sent || memcmp(controls, &memory->sent, sizeof *controls) != 0) {
        out[count++] =
            (struct command){COMMAND_INPUT, turn->self->slot, turn->world,
                             .input = {controls->move_x, controls->move_y, controls->aim}};
        memory->sent = *controls;
        memory->has_sent = true;
    }
    memcpy(out + count, turn->actions, turn->action_count * sizeof *out);
    return count + turn->action_count;
}

static size_t take_turn(struct bots *bots, const struct match *match,
                        const struct scene_view *scene, const struct player_view *self,
                        struct turn *turn, struct command *out)
{
    struct bot *bot = &bots->squad->bots[self->slot];
    if (!self->bot || !is_standing(self)) {
        bot->memory.is_awake = false;
        return 0;
    }
    if (!bot->memory.is_awake || bot->participant != self->participant) wake(bots, bot, self);

    struct scene_view seen;
    turn->scene = scene;
    if (bots->rules->view_radius > 0) {
        restrict_view(scene, self, bots->rules->view_radius, &seen);
        turn->scene = &seen;
    }
    turn->self = turn_player(turn, self->slot);
    match_view_own(match, self->slot, &turn->own);
    turn->at = position_of(self);
    turn->bot = bot;
    turn->memory = &bot->memory;
    turn->controls = bot->memory.sent;
    turn->is_easing = turn_outclasses_humans(turn);
    turn->is_aiming = false;
    turn->action_count = 0;

    tasks_review(turn);
    aiming_choose(turn);
    steering_choose(turn);
    tactics_choose(turn);
    belongings_choose(turn);
    return write_commands(turn, out);
}

size_t bots_think(struct bots *bots, const struct match *match,
                  struct command out[BOT_COMMANDS_MAX])
{
    int32_t tick = match_tick(match), beat_ticks = bots->rules->tick_hz / BEATS_PER_S;
    if (tick % beat_ticks != 0) return 0;

    struct common_view common;
    struct scene_view scene;
    match_view_common(match, &common);
    match_view_scene(match, &scene);
    if (common.phase != PHASE_PLAYING || !has_bot(&scene)) {
        forget_all(bots);
        return 0;
    }
    enter_world(bots, match, common.race_index);
    struct squad *squad = bots->squad;
    paths_begin_beat(squad->paths);
    for (int32_t i = 0; i < scene.player_count; i++)
        watch(&squad->tracks[scene.players[i].slot], &scene.players[i], tick);

    /* Who goes first is drawn by lot, since the last may find the search's allowance spent. */
    struct turn turn = {bots->rules, match_map(match), squad->paths, tick,
                        beat_ticks,  squad->world,     &common,      .tracks = squad->tracks};
    int32_t first = (int32_t)generator_below(&bots->generator, scene.player_count);
    size_t count = 0;
    for (int32_t i = 0; i < scene.player_count; i++) {
        const struct player_view *self = &scene.players[(first + i) % scene.player_count];
        count += take_turn(bots, match, &scene, self, &turn, out + count);
    }
    return count;
}
