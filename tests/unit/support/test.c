/* The main function of every unit test program. An argument runs only tests with it in the name. */
#include "support/test.h"

#include <CUnit/Basic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TESTS_MAX = 1024, MESSAGE_BYTES_MAX = 2048 };

static struct {
    const char *suite;
    const char *name;
    CU_TestFunc run;
} tests[TESTS_MAX];
static int test_count;

void test_register(const char *file, const char *name, CU_TestFunc run)
{
    if (test_count == TESTS_MAX) abort();
    tests[test_count].suite = basename(file);
    tests[test_count].name = name;
    tests[test_count++].run = run;
}

void test_expect_int(long long got, long long want, const char *what, const char *file, int line)
{
    char message[MESSAGE_BYTES_MAX] = "";
    if (got != want) snprintf(message, sizeof message, "%s is %lld, not %lld", what, got, want);
    CU_assertImplementation(got == want, line, message, file, "", CU_FALSE);
}

void test_expect_text(const char *got, const char *want, bool whole, const char *file, int line)
{
    bool holds = got && (whole ? strcmp(got, want) == 0 : strstr(got, want) != NULL);
    char message[MESSAGE_BYTES_MAX];
    snprintf(message, sizeof message, "wanted \"%s\", got \"%s\"", want, got ? got : "(null)");
    CU_assertImplementation(holds, line, message, file, "", CU_FALSE);
}

int main(int argc, char **argv)
{
    if (CU_initialize_registry() != CUE_SUCCESS) return EXIT_FAILURE;
    for (int i = 0; i < test_count; i++) {
        if (argc > 1 && !strstr(tests[i].name, argv[1])) continue;
        CU_pSuite suite = CU_get_suite(tests[i].suite);
        if (!suite) suite = CU_add_suite(tests[i].suite, NULL, NULL);
        CU_add_test(suite, tests[i].name, tests[i].run);
    }
    CU_basic_run_tests();

    /* CUnit's own status is success even when assertions fail. */
    bool passed = CU_get_number_of_failure_records() == 0 && CU_get_number_of_tests_run() > 0;
    CU_cleanup_registry();
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
