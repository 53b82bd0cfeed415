/* cmocka, after the headers that it expects. */
#ifndef TESTS_SUPPORT_CMOCKA_ALL_H
#define TESTS_SUPPORT_CMOCKA_ALL_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* TEST(name) { ... } defines a test that needs no state. */
#define TEST(name) static void name(void **state __attribute__((unused)))

#endif
