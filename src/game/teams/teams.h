/* Teams and their membership. Scores are in scores.h. */
#pragma once

#include "game/numbers.h"
#include "game/view.h"

struct match;
struct player;

enum team_status { TEAM_NEVER_MADE, TEAM_EXISTS, TEAM_DESTROYED };

struct team {
    enum team_status status;
    int32_t member_count;
    int32_t score;      /* a destroyed team's last, for the result */
    bool32 trailed;     /* it was behind when the race was set up */
    bool32 has_scored;  /* in this race */
    int32_t next_start; /* members take its start points in turn */
};

/* Makes the team if need be. The player leaves their old team, if they have one. */
void team_join(struct match *match, struct player *player, int32_t id);
void team_leave(struct match *match, struct player *player);

/* Destroys teams with no members. This waits until all of a tick's commands have applied, so that
 * replacing a team's only player does not destroy it. */
void teams_disband_empty(struct match *match);

/* Writes the teams that exist, or all that ever did, in order of id, and returns how many. */
int32_t teams_list(const struct match *match, bool with_destroyed, struct team_score *out);

/* How many teams have a connected player. */
int32_t teams_count_present(const struct match *match);
