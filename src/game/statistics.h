/* A player's statistics as a table, for whoever writes them out or reads them back. */
#pragma once

#include "game/view.h"

enum { STATISTIC_COUNT = sizeof(struct statistics) / sizeof(int32_t) };

/* In the order of the fields of struct statistics. */
extern const char *const statistic_names[STATISTIC_COUNT];

int32_t statistic_get(const struct statistics *statistics, int32_t index);
void statistic_set(struct statistics *statistics, int32_t index, int32_t value);
