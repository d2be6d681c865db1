/* An arena. The content layer checks and builds one; after that it never changes. */
#pragma once

#include <stdint.h>

#include "game/limits.h"

enum { CELL_WALL = '#', CELL_FLOOR = '.' };

/* A cell that is more than floor: '1'-'8' a start, 'A'-'H' a goal, 'a'-'h' a spawn point. */
struct map_point {
    char mark;
    uint8_t column, row;
};

struct map {
    char name[NAME_BYTES_MAX + 1];
    int32_t width, height;
    const char *cells;              /* row after row, with no separator; outside is wall */
    const struct map_point *points; /* sorted by mark, then row, then column */
    int32_t point_count;
};
