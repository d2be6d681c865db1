/* Rough geometry, as a player judges it by eye. Every result is the same for a mirrored question,
 * so that no side of a symmetric map is favoured. */
#pragma once

#include "game/world/geometry.h"

struct point terrain_cell_centre(struct point point);

/* Within 3% of the true distance. */
int32_t terrain_distance(struct point a, struct point b);

/* The aim, in degrees, that points from one point to another. */
int32_t terrain_bearing(struct point from, struct point to);
struct point terrain_ahead(struct point from, int32_t degrees, int32_t distance);

/* The shorter turn from one aim to another, from -180 to 179 degrees. */
int32_t terrain_turn(int32_t from_degrees, int32_t to_degrees);

/* Whether a square that reaches `radius` (1 or more) from its centre can slide straight from one
 * point to the other, inside the map and without entering a wall. */
bool terrain_is_clear(const struct map *map, struct point from, struct point to, int32_t radius);
