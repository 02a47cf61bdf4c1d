// The C suite's harness: tests register themselves, and a failed check ends its test.
#pragma once

#include <stdbool.h>

struct test {
    const char *name;
    void (*run)(void);
    struct test *next;
};

void test_register(struct test *test);
_Noreturn void test_fail(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
_Noreturn void test_skip(const char *reason);
void test_equal(const char *file, int line, const char *what, long long actual, long long expected);
void test_contains(const char *file, int line, const char *text, const char *part);

#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void) {                               \
        static struct test test = {#name, name, 0};                                                \
        test_register(&test);                                                                      \
    }                                                                                              \
    static void name(void)

#define FAIL(...) test_fail(__FILE__, __LINE__, __VA_ARGS__)
#define SKIP(reason) test_skip(reason)
#define CHECK(condition) ((condition) ? (void)0 : FAIL("%s is false", #condition))
#define CHECK_EQ(actual, expected)                                                                 \
    test_equal(__FILE__, __LINE__, #actual, (long long)(actual), (long long)(expected))
#define CHECK_CONTAINS(text, part) test_contains(__FILE__, __LINE__, text, part)
