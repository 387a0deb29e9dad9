/* Ends a run by naming the tests that were skipped, which Criterion leaves unsaid. */
#include <criterion/criterion.h>
#include <criterion/hooks.h>
#include <criterion/stats.h>
#include <stdio.h>

ReportHook(POST_ALL)(struct criterion_global_stats *stats)
{
    for (const struct criterion_suite_stats *suite = stats->suites; suite; suite = suite->next)
        for (const struct criterion_test_stats *test = suite->tests; test; test = test->next)
            /* Those that a filter leaves out count as skipped too, and have no message. */
            if (test->test_status == CR_STATUS_SKIPPED && test->message)
                (void)fprintf(stderr, "skipped %s/%s: %s\n", test->test->category, test->test->name,
                              test->message);
}
