#include "base/buffer.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/queue.h"
#include "base/thread.h"
#include "support/test.h"

TEST(test_varints_read_back)
{
    const int64_t values[] = {0, -1, 63, 64, -65, INT32_MIN, INT64_MAX, INT64_MIN};
    struct buffer out = {0};
    for (size_t i = 0; i < COUNT_OF(values); i++) buffer_add_signed_varint(&out, values[i]);
    CU_ASSERT_EQUAL(memcmp(out.bytes, "\x00\x01\x7e\x80\x01", 5), 0);

    struct reader reader = {out.bytes, out.size};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        EXPECT_INT(reader_signed_varint(&reader), values[i]);
    CU_ASSERT_FALSE(reader.failed);
    buffer_free(&out);
}

TEST(test_reader_stays_failed_past_the_end)
{
    struct reader reader = {(const uint8_t *)"\x05\x06", 2};
    CU_ASSERT_PTR_NULL(reader_take(&reader, 3));
    EXPECT_INT(reader_byte(&reader), 0);
    CU_ASSERT_TRUE(reader.failed);
}

TEST(test_queue_is_bounded_and_drains_after_closing)
{
    int items[3];
    struct queue *queue = queue_create(2);
    CU_ASSERT_TRUE(queue_push(queue, &items[0]));
    CU_ASSERT_TRUE(queue_push(queue, &items[1]));
    CU_ASSERT_FALSE(queue_push(queue, &items[2]));
    CU_ASSERT_PTR_EQUAL(queue_pop(queue, 0), &items[0]);

    queue_close(queue);
    CU_ASSERT_FALSE(queue_push(queue, &items[2]));
    CU_ASSERT_PTR_EQUAL(queue_pop(queue, QUEUE_FOR_EVER), &items[1]);
    CU_ASSERT_PTR_NULL(queue_pop(queue, QUEUE_FOR_EVER));
    queue_destroy(queue);
}

TEST(test_bell_remembers_a_ring_and_a_stop)
{
    struct bell bell;
    bell_init(&bell);
    bell_ring(&bell);
    CU_ASSERT_TRUE(bell_wait(&bell, INT64_MAX));
    CU_ASSERT_TRUE(bell_wait(&bell, clock_now_ns()));
    bell_stop(&bell);
    CU_ASSERT_FALSE(bell_wait(&bell, INT64_MAX));
    bell_destroy(&bell);
}
