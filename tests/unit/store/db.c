#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "store/database.h"
#include "support/test.h"

enum { UNIT_MS = 60 * 1000, LARGE_BYTES = 2 * 1024 * 1024 };

static struct db *own_connection(void)
{
    struct db *db = db_create(test_database_url(), "victim");
    db_start(db, UNIT_MS);
    return db;
}

/* Returns once the server has closed it. */
static void break_connection(void)
{
    db_run(test_database(), "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity"
                            " WHERE application_name = 'flagrun victim'");
}

TEST(test_values_come_back_as_they_went)
{
    struct db *db = test_database();
    struct uuid id = uuid_new(), none = {0};
    uint8_t *bytes = memory_zeroed(LARGE_BYTES, 1);
    for (size_t i = 0; i < LARGE_BYTES; i++) bytes[i] = i % 251;
    const struct rows *rows = db_query(
        db,
        "SELECT $1::text a, $2::bigint b, $3::float8 c, $4::bool d, $5::uuid e, $6 f, $7::uuid g",
        db_text("'; é\\"), db_integer(INT64_MIN), db_real(0.1 + 0.2), db_bool(true), db_uuid(id),
        db_bytes(bytes, LARGE_BYTES), db_uuid(none));

    EXPECT_TEXT(rows_text(rows, 0, "a"), "'; é\\");
    EXPECT_INT(rows_integer(rows, 0, "b"), INT64_MIN);
    CU_ASSERT(rows_real(rows, 0, "c") == 0.1 + 0.2);
    CU_ASSERT(rows_bool(rows, 0, "d"));
    CU_ASSERT(uuid_equal(rows_uuid(rows, 0, "e"), id));
    CU_ASSERT_PTR_NULL(rows_text(rows, 0, "g"));
    struct buffer back = {0};
    rows_bytes(rows, 0, "f", &back);
    CU_ASSERT(back.size == LARGE_BYTES && memcmp(back.bytes, bytes, LARGE_BYTES) == 0);
    buffer_free(&back);
    free(bytes);
}

TEST(test_a_statement_is_known_by_its_text_and_not_its_address)
{
    struct db *db = test_database();
    char sql[] = "SELECT $1::integer + 1 AS value";
    EXPECT_INT(rows_integer(db_query(db, sql, db_integer(5)), 0, "value"), 6);
    *strchr(sql, '+') = '-';
    EXPECT_INT(rows_integer(db_query(db, sql, db_integer(5)), 0, "value"), 4);
}

TEST(test_the_first_failure_sticks_and_nothing_is_committed)
{
    struct db *db = test_database();
    db_begin(db);
    db_run(db, "INSERT INTO settings VALUES ('doomed', '')");
    db_run(db, "SELECT 1 / 0");
    CU_ASSERT_PTR_NULL(db_run(db, "SELECT 1"));
    CU_ASSERT(!db_commit(db) && !db_unavailable(db));
    EXPECT_TEXT(db_error(db), "division by zero");
    EXPECT_QUERY(test_database(), "SELECT count(*) AS value FROM settings WHERE name = 'doomed'",
                 "0");
}

TEST(test_a_statement_is_given_up_at_the_deadline)
{
    struct db *db = own_connection();
    db_run(db, "SELECT 1");
    db_start(db, 20);
    db_run(db, "SELECT pg_sleep(600)");
    CU_ASSERT(db_unavailable(db));
    db_start(db, UNIT_MS);
    EXPECT_QUERY(db, "SELECT 1 AS value", "1");
    db_destroy(db);
}

TEST(test_a_broken_connection_is_replaced_between_units_and_never_within_one)
{
    struct db *db = own_connection();
    db_query(db, "SELECT $1::integer AS value", db_integer(1));
    break_connection();
    db_start(db, UNIT_MS);
    db_begin(db);
    CU_ASSERT_PTR_NOT_NULL(db_query(db, "SELECT $1::integer AS value", db_integer(1)));

    break_connection();
    db_run(db, "INSERT INTO settings VALUES ('outside its transaction', '')");
    CU_ASSERT(!db_commit(db) && db_unavailable(db));
    db_destroy(db);
}

TEST(test_listening_goes_on_after_a_reconnect)
{
    struct db *db = own_connection();
    int64_t deadline_ns = clock_now_ns() + UNIT_MS * NS_PER_MS;
    db_listen(db, "news");
    db_run(db, "SELECT 1");
    break_connection();
    CU_ASSERT_PTR_NULL(db_next_notification(db, -1, deadline_ns));

    db_start(db, UNIT_MS);
    db_run(db, "SELECT 1");
    db_run(test_database(), "NOTIFY news, 'again'");
    EXPECT_TEXT(db_next_notification(db, -1, deadline_ns), "again");
    db_destroy(db);
}
