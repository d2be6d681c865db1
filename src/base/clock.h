/* Time. Deadlines and durations use the monotonic clock; only logs and records use the wall's. */
#pragma once

#include <stdint.h>
#include <time.h>

#define NS_PER_MS INT64_C(1000000)
#define NS_PER_S INT64_C(1000000000)

int64_t clock_now_ns(void);
int64_t clock_now_ms(void);
int64_t clock_wall_ms(void); /* since 1970 */

struct timespec clock_timespec(int64_t ns);
void clock_sleep_until(int64_t deadline_ns);

/* The time left, for poll(): rounded up, at most a minute, and never the -1 that means for ever. */
int clock_timeout_ms(int64_t deadline_ns);
