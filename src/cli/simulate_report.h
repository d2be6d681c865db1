/* Adds up simulated matches into the figures that a designer balances by. */
#pragma once

#include <stdio.h>

#include "game/match.h"

/* The rules outlive the report. */
struct report *simulate_report_create(const struct rules *rules);
void simulate_report_destroy(struct report *report);

void simulate_report_events(struct report *report, const struct events *events);

/* `rotation` is the index, in the rules, of the map that the match had. */
void simulate_report_match(struct report *report, const struct summary *summary, int32_t rotation,
                           int32_t ticks);

/* Needs at least one match. */
void simulate_report_print(struct report *report, double processor_s, FILE *out);
