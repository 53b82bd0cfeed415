/* cmocka, after the headers that it expects. */
#ifndef TESTS_SUPPORT_CMOCKA_ALL_H
#define TESTS_SUPPORT_CMOCKA_ALL_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "support/roll.h"

/* TEST(name) { ... } defines a test, which test_main.c finds by itself. */
#define TEST(name) \
    static void name(void **state); \
    ENROLL(test_roll, #name, name) \
    static void name(void **state __attribute__((unused)))

#endif
