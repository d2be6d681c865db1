/* Declares CUnit tests. TEST(test_a_rule) { ... } adds itself to a suite named after its file. */
#pragma once

#include <CUnit/CUnit.h>
#include <stdbool.h>

void test_register(const char *file, const char *name, CU_TestFunc run);
void test_expect_int(long long got, long long want, const char *what, const char *file, int line);
void test_expect_text(const char *got, const char *want, bool whole, const char *file, int line);

#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        test_register(__FILE__, #name, name);                                                      \
    }                                                                                              \
    static void name(void)

/* Unlike CU_ASSERT_EQUAL, these print both values when they fail. */
#define EXPECT_INT(got, want) test_expect_int((got), (want), #got, __FILE__, __LINE__)
#define EXPECT_TEXT(got, want) test_expect_text((got), (want), true, __FILE__, __LINE__)
#define EXPECT_CONTAINS(got, part) test_expect_text((got), (part), false, __FILE__, __LINE__)
