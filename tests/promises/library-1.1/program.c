/* A program of version 1.1 that uses each addition to the library, on the plugin of version 1.1. */
#include <retrodec.h>
#include <stdlib.h>
#include <string.h>

#include "support/cmocka_all.h"

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

enum { FILES_MAX = 8, WAIT_MILLISECONDS = 100 };

typedef struct harvest {
    retrodec_file *files[FILES_MAX];
    size_t count;
    uint64_t ok;
} harvest;

static harvest walk_a_box(uint32_t flags) {
    const retrodec_config config = {sizeof config, RETRODEC_NO_OWN_PLUGINS, NULL, LIST(PLUGIN)};
    const retrodec_input box = retrodec_memory("ICEBOX1234", 10, "box");
    const retrodec_input first = retrodec_memory("one", 3, "A.NOT");
    const retrodec_input second = retrodec_memory("two", 3, "B.NOT");
    const retrodec_route route = {
        sizeof route,   flags, NULL,
        LIST("jobs=1"), &box,  (const retrodec_input *const[]){&first, &second, NULL}};
    retrodec *library = retrodec_open(&config, NULL);
    retrodec_walk *walk = retrodec_walk_open(library, &route, NULL);
    assert_non_null(walk);
    retrodec_close(library);
    harvest got = {0};
    const retrodec_totals *totals = NULL;
    while (totals == NULL && got.count < FILES_MAX) {
        totals = retrodec_walk_next(walk, WAIT_MILLISECONDS, &got.files[got.count]);
        got.count += got.files[got.count] != NULL;
    }
    got.ok = totals != NULL ? totals->ok : 0;
    retrodec_walk_close(walk);
    return got;
}

static void free_files(harvest *got) {
    for (size_t i = 0; i < got->count; i++) {
        retrodec_file_free(got->files[i]);
    }
}

static void a_walk_gives_lines_and_artifacts(void **state) {
    (void)state;
    harvest got = walk_a_box(0);
    assert_int_equal(got.ok, 2);
    const retrodec_file *box = got.files[0];
    assert_non_null(strstr(box->line, "\"ice-box\""));
    assert_null(box->on_disk);
    const retrodec_artifact *sprite = box->artifacts[1]->artifact;
    assert_true(sprite->has_origin && sprite->origin_x == 7 && sprite->origin_y == -9);
    assert_int_equal(box->artifacts[3]->size, 3);
    assert_memory_equal(box->artifacts[3]->bytes, "two", 3);
    assert_null(box->artifacts[4]);
    free_files(&got);
}

static void a_walk_can_identify_only(void **state) {
    (void)state;
    harvest got = walk_a_box(RETRODEC_IDENTIFY_ONLY);
    assert_int_equal(got.count, 2);
    assert_null(got.files[0]->artifacts[0]);
    assert_non_null(strstr(got.files[1]->line, "\"ice-hinted\""));
    free_files(&got);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_walk_gives_lines_and_artifacts),
                                       cmocka_unit_test(a_walk_can_identify_only)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
