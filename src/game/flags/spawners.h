/* Spawners make flags and pick-ups at a map's marks. They are named by their place in the rules. */
#pragma once

#include <stdint.h>

#include "game/limits.h"

struct match;

/* One that a spawner is to make in place of one that went. */
struct replacement {
    int32_t spawner, due_at;
};

struct spawners {
    int32_t next_at[SPAWNERS_MAX]; /* the first delay, then the repeating countdown; or NONE */
    struct {
        int32_t count;
        struct replacement items[FLAGS_MAX + PICKUPS_MAX];
    } replacements;
};

/* For a new race or world. */
void spawners_restart(struct match *match);

/* Makes whatever is due. A turn that finds the spawner at its cap is lost. */
void spawners_run(struct match *match);

/* One of a spawner's flags was captured, or one of its pick-ups taken. */
void spawners_note_capture(struct match *match, int32_t spawner);

/* One of a spawner's flags was destroyed uncaptured, and is replaced at once. */
void spawners_note_loss(struct match *match, int32_t spawner);
