#include "check.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum result { PASSED, FAILED, SKIPPED, RESULT_COUNT };

static struct test *first_test, **last_link = &first_test;
static jmp_buf end_of_test;

void test_register(struct test *test) {
    *last_link = test;
    last_link = &test->next;
}

void test_fail(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("%s:%d: ", file, line);
    vprintf(format, arguments);
    printf("\n");
    va_end(arguments);
    longjmp(end_of_test, FAILED);
}

void test_skip(const char *reason) {
    printf("%s: ", reason);
    longjmp(end_of_test, SKIPPED);
}

void test_equal(const char *file, int line, const char *what, long long actual,
                long long expected) {
    if (actual != expected)
        test_fail(file, line, "%s is %lld, expected %lld", what, actual, expected);
}

void test_contains(const char *file, int line, const char *text, const char *part) {
    if (!text || !strstr(text, part))
        test_fail(file, line, "\"%s\" lacks \"%s\"", text ? text : "(null)", part);
}

static enum result run(const struct test *test) {
    switch (setjmp(end_of_test)) {
    case FAILED:
        printf("FAILED %s\n", test->name);
        return FAILED;
    case SKIPPED:
        printf("skipped %s\n", test->name);
        return SKIPPED;
    default:
        test->run();
        return PASSED;
    }
}

int main(int argc, char **argv) {
    // A sanitizer that ends the program must not take the messages so far with it.
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    int counts[RESULT_COUNT] = {0};
    for (const struct test *test = first_test; test; test = test->next)
        if (argc == 1 || strstr(test->name, argv[1]))
            counts[run(test)]++;
    printf("%d passed, %d failed, %d skipped\n", counts[PASSED], counts[FAILED], counts[SKIPPED]);
    return counts[FAILED] > 0 || counts[PASSED] == 0;
}
