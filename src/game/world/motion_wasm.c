/* The movement step as a WebAssembly module, built from this file and motion.c and never natively.
 * It imports nothing. Besides `memory`, it exports:
 *
 *   motion()    the address of one struct motion: ten 32-bit integers, in the order x, y, rest_x,
 *               rest_y, radius, speed, boost_percent, dash_ticks, dash_x, dash_y
 *   cells()     the address of 256 x 256 bytes, for the map's rows with no separator
 *   set_size(width, height)                      says how many of those bytes are the map
 *   step(move_x, move_y)                         motion_step; axes are -127 to 127
 *   dash(move_x, move_y, aim, distance, ticks)   motion_dash */
#include "game/limits.h"
#include "game/world/motion.h"

#define EXPORT(name) __attribute__((export_name(name)))

static struct motion motion;
static char cells[MAP_SIDE_MAX * MAP_SIDE_MAX];
static struct motion_walls walls;

EXPORT("motion") struct motion *wasm_motion(void)
{
    return &motion;
}

EXPORT("cells") char *wasm_cells(void)
{
    return cells;
}

EXPORT("set_size") void wasm_set_size(int32_t width, int32_t height)
{
    walls = (struct motion_walls){cells, width, height};
}

EXPORT("step") void wasm_step(int32_t move_x, int32_t move_y)
{
    motion_step(&motion, move_x, move_y, &walls);
}

EXPORT("dash")
void wasm_dash(int32_t move_x, int32_t move_y, int32_t aim, int32_t distance, int32_t ticks)
{
    motion_dash(&motion, move_x, move_y, aim, distance, ticks);
}
