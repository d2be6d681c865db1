/* One tick of one player's movement. This file and motion.c are freestanding: they are also
 * compiled to WebAssembly, so that browsers predict with the server's own code. */
#pragma once

#include <stdint.h>

enum {
    MOTION_AXIS_MAX = 127, /* a move axis of 1.0 */
    MOTION_FINE = 256,     /* speeds count in this fraction of a unit per tick */

    MOTION_RADIUS_MAX = 128,                /* a player fits in one cell */
    MOTION_SPEED_MAX = 65536 * MOTION_FINE, /* the widest map in one tick */
    MOTION_DIRECTION_ONE = 16384,           /* the length of a direction */
};

/* All that the step reads and writes, besides the input and the walls. */
struct motion {
    int32_t x, y;           /* the centre of the player's square, in units */
    int32_t rest_x, rest_y; /* fine units moved that do not yet make a whole one */
    int32_t radius;         /* half of the square's side, in units */
    int32_t speed;          /* with equipment, buffs and flags; 0 while the player cannot move */
    int32_t boost_percent;  /* added by running abilities */
    int32_t dash_ticks;     /* while above 0, the dash's velocity replaces the input */
    int32_t dash_x, dash_y;
};

struct motion_walls {
    const char *cells; /* as in struct map */
    int32_t width, height;
};

/* Each axis of the move is within MOTION_AXIS_MAX; a move longer than that is shortened to it. */
void motion_step(struct motion *motion, int32_t move_x, int32_t move_y,
                 const struct motion_walls *walls);

/* Starts a dash over `distance` units, along the move, or along the aim if the player stands. */
void motion_dash(struct motion *motion, int32_t move_x, int32_t move_y, int32_t aim_degrees,
                 int32_t distance, int32_t ticks);

struct direction {
    int32_t x, y;
};

/* The cosine and sine of an aim, times MOTION_DIRECTION_ONE and rounded to the nearest. */
struct direction motion_direction(int32_t aim_degrees);
