#include "game/statistics.h"

#include <string.h>

const char *const statistic_names[] = {
    "score", "captures", "pickups", "steals", "passes", "drops", "knockouts", "deaths", "damage",
};

int32_t statistic_get(const struct statistics *statistics, int32_t index)
{
    int32_t value;
    memcpy(&value, (const char *)statistics + index * sizeof value, sizeof value);
    return value;
}

void statistic_set(struct statistics *statistics, int32_t index, int32_t value)
{
    memcpy((char *)statistics + index * sizeof value, &value, sizeof value);
}
