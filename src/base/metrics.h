/* The node's figures, for Prometheus. Any thread may call, and none waits. */
#pragma once

#include "base/buffer.h"

enum metric {
    METRIC_LOBBIES,
    METRIC_MATCHES,
    METRIC_SOCKETS,
    METRIC_JOURNAL_BACKLOG_BYTES,
    METRIC_RESULT_BACKLOG,
    METRIC_WEBHOOK_BACKLOG,
    METRIC_MATCHES_FINISHED,
    METRIC_TICKS_SKIPPED,
    METRIC_TAKEOVERS,
    METRIC_SENT_BYTES,
    METRIC_JOURNAL_ERRORS,
    METRIC_DATABASE_ERRORS,
    METRIC_WEBHOOK_FAILURES,
    METRIC_COUNT
};

enum timing { TIMING_TICK_LATENESS, TIMING_REQUEST, TIMING_COUNT };

void metric_add(enum metric metric, int64_t amount);
void metric_set(enum metric metric, int64_t value);
int64_t metric_get(enum metric metric);
void metric_observe(enum timing timing, int64_t duration_ns);

/* Appends all of them in Prometheus's text format. */
void metrics_write(struct buffer *out);
