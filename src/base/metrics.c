#include "base/metrics.h"

#include <inttypes.h>
#include <stdatomic.h>

#include "base/clock.h"

struct description {
    const char *name, *type, *help;
};

static const struct description metrics[METRIC_COUNT] = {
    [METRIC_LOBBIES] = {"lobbies", "gauge", "Lobbies held in this node's memory."},
    [METRIC_MATCHES] = {"matches", "gauge", "Matches running on this node."},
    [METRIC_SOCKETS] = {"sockets", "gauge", "Open WebSocket connections."},
    [METRIC_JOURNAL_BACKLOG_BYTES] = {"journal_backlog_bytes", "gauge",
                                      "Journal bytes not yet shipped to the database."},
    [METRIC_RESULT_BACKLOG] = {"result_backlog", "gauge", "Results not yet stored."},
    [METRIC_WEBHOOK_BACKLOG] = {"webhook_backlog", "gauge", "Webhooks not yet delivered."},
    [METRIC_MATCHES_FINISHED] = {"matches_finished_total", "counter", "Results stored."},
    [METRIC_TICKS_SKIPPED] = {"ticks_skipped_total", "counter", "Ticks skipped after a stall."},
    [METRIC_TAKEOVERS] = {"takeovers_total", "counter", "Lobbies taken from another node."},
    [METRIC_SENT_BYTES] = {"sent_bytes_total", "counter", "WebSocket payload bytes sent."},
    [METRIC_JOURNAL_ERRORS] = {"journal_errors_total", "counter", "Failed journal writes."},
    [METRIC_DATABASE_ERRORS] = {"database_errors_total", "counter", "Failed database calls."},
    [METRIC_WEBHOOK_FAILURES] = {"webhook_failures_total", "counter", "Failed webhook attempts."},
};

static const struct description timings[TIMING_COUNT] = {
    [TIMING_TICK_LATENESS] = {"tick_lateness_seconds", "histogram",
                              "How long after its deadline a tick began."},
    [TIMING_REQUEST] = {"request_duration_seconds", "histogram", "Time to answer a REST request."},
};

enum { BOUND_COUNT = 11 };
static const int64_t bounds_ms[BOUND_COUNT] = {1, 2, 5, 10, 25, 50, 100, 250, 500, 1000, 5000};

static _Atomic int64_t values[METRIC_COUNT];
static struct {
    _Atomic int64_t counts[BOUND_COUNT + 1];
    _Atomic int64_t sum_ns;
} histograms[TIMING_COUNT];

void metric_add(enum metric metric, int64_t amount)
{
    atomic_fetch_add_explicit(&values[metric], amount, memory_order_relaxed);
}

void metric_set(enum metric metric, int64_t value)
{
    values[metric] = value;
}

int64_t metric_get(enum metric metric)
{
    return values[metric];
}

void metric_observe(enum timing timing, int64_t duration_ns)
{
    int bucket = 0;
    while (bucket < BOUND_COUNT && duration_ns > bounds_ms[bucket] * NS_PER_MS) bucket++;
    histograms[timing].counts[bucket]++;
    histograms[timing].sum_ns += duration_ns;
}

static void describe(struct buffer *out, const struct description *metric)
{
    buffer_format(out, "# HELP flagrun_%s %s\n# TYPE flagrun_%s %s\n", metric->name, metric->help,
                  metric->name, metric->type);
}

static void write_histogram(struct buffer *out, enum timing timing)
{
    const char *name = timings[timing].name;
    int64_t count = 0;
    for (int bucket = 0; bucket < BOUND_COUNT; bucket++) {
        count += histograms[timing].counts[bucket];
        buffer_format(out, "flagrun_%s_bucket{le=\"%g\"} %" PRId64 "\n", name,
                      (double)bounds_ms[bucket] / 1000, count);
    }
    count += histograms[timing].counts[BOUND_COUNT];
    buffer_format(out, "flagrun_%s_bucket{le=\"+Inf\"} %" PRId64 "\n", name, count);
    buffer_format(out, "flagrun_%s_sum %.6f\n", name, (double)histograms[timing].sum_ns / NS_PER_S);
    buffer_format(out, "flagrun_%s_count %" PRId64 "\n", name, count);
}

void metrics_write(struct buffer *out)
{
    for (int metric = 0; metric < METRIC_COUNT; metric++) {
        describe(out, &metrics[metric]);
        buffer_format(out, "flagrun_%s %" PRId64 "\n", metrics[metric].name, values[metric]);
    }
    for (int timing = 0; timing < TIMING_COUNT; timing++) {
        describe(out, &timings[timing]);
        write_histogram(out, timing);
    }
}
