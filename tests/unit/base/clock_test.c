#include "base/clock.h"
#include "support/test.h"

TEST(test_a_timeout_is_bounded_on_both_sides)
{
    EXPECT_INT(clock_timeout_ms(0), 0);
    EXPECT_INT(clock_timeout_ms(clock_now_ns() - NS_PER_MS), 0);
    EXPECT_INT(clock_timeout_ms(INT64_MAX), 60000);
}

TEST(test_a_timeout_counts_down_to_zero_at_its_deadline_and_no_further)
{
    for (int round = 0; round < 100; round++) {
        int64_t deadline_ns = clock_now_ns() + NS_PER_MS;
        int timeout_ms;
        do timeout_ms = clock_timeout_ms(deadline_ns);
        while (timeout_ms == 1);
        EXPECT_INT(timeout_ms, 0);
        CU_ASSERT_TRUE(clock_now_ns() >= deadline_ns);
    }
}
