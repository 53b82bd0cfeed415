/* test-NAME [PATTERN...]: runs every TEST that is linked in, or those that a shell pattern selects
 * by their own name or by their file's, as in `test-dos pcx_test.c` or `test-dos '*palette*'`. */
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/cmocka_all.h"
#include "support/put.h"

static bool is_selected(const roll_entry *test, char **patterns) {
    const char *slash = strrchr(test->file, '/');
    const char *file = slash != NULL ? slash + 1 : test->file;
    for (char **pattern = patterns; *pattern != NULL; pattern++) {
        if (fnmatch(*pattern, test->name, 0) == 0 || fnmatch(*pattern, file, 0) == 0) {
            return true;
        }
    }
    return *patterns == NULL;
}

int main(int argc, char **argv) {
    (void)argc;
    buffer tests = {0};
    for (const roll_entry *each = test_roll; each != NULL; each = each->next) {
        if (is_selected(each, argv + 1)) {
            struct CMUnitTest test = {.name = each->name,
                                      .test_func = (CMUnitTestFunction)each->function};
            put_bytes(&tests, &test, sizeof test);
        }
    }
    if (tests.size == 0) {
        fprintf(stderr, "%s: no test, and no file with tests, has such a name\n", argv[0]);
        return EXIT_FAILURE;
    }
    /* cmocka_run_group_tests is this call for an array of fixed size. */
    int failures = _cmocka_run_group_tests(argv[0], (const void *)tests.data,
                                           tests.size / sizeof(struct CMUnitTest), NULL, NULL);
    buffer_free(&tests);
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
