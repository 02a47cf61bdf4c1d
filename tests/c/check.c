#include "check.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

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
    longjmp(end_of_test, 1);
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

static bool passes(const struct test *test) {
    if (setjmp(end_of_test)) {
        printf("FAILED %s\n", test->name);
        return false;
    }
    test->run();
    return true;
}

int main(int argc, char **argv) {
    int passed = 0, failed = 0;
    for (const struct test *test = first_test; test; test = test->next) {
        if (argc > 1 && !strstr(test->name, argv[1]))
            continue;
        if (passes(test))
            passed++;
        else
            failed++;
    }
    printf("%d passed, %d failed\n", passed, failed);
    return failed > 0 || passed == 0;
}
