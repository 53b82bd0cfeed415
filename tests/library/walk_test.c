/* Walks, as a C program sees them. tests/embed/test_python.py compares them with the command. */
#include <string.h>

#include "library/rig.h"

#define TUNE CORPUS "voc/TUNE.VOC"

/* NULL at the end of a walk that was whole. */
static retrodec_file *take(retrodec_walk *walk) {
    retrodec_file *file = NULL;
    const retrodec_totals *totals = NULL;
    while (file == NULL && totals == NULL) {
        totals = retrodec_walk_next(walk, UINT32_MAX, &file);
    }
    assert_true(totals == NULL || totals->error.kind == RETRODEC_NO_ERROR);
    return file;
}

/* The walk outlives the library's handle. */
static retrodec_walk *open_walk(retrodec_route route, retrodec_error *error) {
    rig own = rig_open(0);
    route.struct_size = sizeof route;
    retrodec_walk *walk = retrodec_walk_open(own.library, &route, error);
    rig_close(&own);
    return walk;
}

TEST(a_file_outlives_its_walk) {
    retrodec_walk *walk = open_walk((retrodec_route){.paths = LIST(TUNE)}, NULL);
    retrodec_file *file = take(walk);
    assert_null(take(walk));
    retrodec_walk_close(walk);
    assert_string_equal(file->on_disk, TUNE);
    assert_non_null(strstr(file->line, "\"artifacts\":[\"sound.wav\""));
    assert_string_equal(file->artifacts[0]->artifact->name, "sound.wav");
    assert_memory_equal(file->artifacts[0]->bytes, "RIFF", 4);
    retrodec_file_free(file);
}

TEST(identifying_makes_no_artifacts) {
    const retrodec_route route = {.flags = RETRODEC_IDENTIFY_ONLY, .paths = LIST(TUNE)};
    retrodec_walk *walk = open_walk(route, NULL);
    retrodec_file *file = take(walk);
    assert_non_null(strstr(file->line, "\"format\":\"voc\""));
    assert_null(file->artifacts[0]);
    retrodec_file_free(file);
    retrodec_walk_close(walk);
}

TEST(a_file_in_memory_finds_its_companions) {
    char bytes[] = "beside";
    retrodec_input subject = rogue("ROGUE companion OTHER");
    subject.name = "ORDER";
    const retrodec_input other = retrodec_memory(bytes, sizeof bytes, "other");
    const retrodec_input *const companions[] = {&other, NULL};
    retrodec_walk *walk =
        open_walk((retrodec_route){.subject = &subject, .companions = companions}, NULL);
    memset(bytes, 0, sizeof bytes);
    retrodec_file *file = take(walk);
    assert_null(file->on_disk);
    assert_int_equal(file->artifacts[0]->size, sizeof bytes);
    assert_string_equal(file->artifacts[0]->bytes, "beside");
    retrodec_file_free(file);
    retrodec_walk_close(walk);
}

TEST(closing_ends_a_decoder_that_spins) {
    retrodec_input subject = rogue("ROGUE spin");
    subject.name = "ORDER";
    const retrodec_route route = {.subject = &subject, .options = LIST("limit=time=100000")};
    retrodec_walk *walk = open_walk(route, NULL);
    retrodec_file *file = NULL;
    assert_null(retrodec_walk_next(walk, 50, &file));
    assert_null(file);
    retrodec_walk_close(walk);
}

TEST(closing_drops_the_files_that_wait) {
    const retrodec_route route = {.paths = LIST(CORPUS "dos"), .options = LIST("jobs=4")};
    retrodec_walk *walk = open_walk(route, NULL);
    retrodec_file *file = take(walk);
    assert_non_null(file);
    retrodec_file_free(file);
    retrodec_walk_close(walk);
}

TEST(wrong_usage_fails_the_opening) {
    const retrodec_input nameless = retrodec_memory("x", 1, NULL);
    const retrodec_input on_disk = retrodec_path(TUNE);
    const retrodec_route wrong[] = {
        {0},
        {.paths = LIST(TUNE), .flags = RETRODEC_RAW},
        {.paths = LIST(TUNE), .options = LIST("output=out")},
        {.paths = LIST(TUNE), .options = LIST("format=none")},
        {.paths = LIST(TUNE), .companions = (const retrodec_input *const[]){&nameless, NULL}},
        {.subject = &nameless},
        {.subject = &on_disk},
    };
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        retrodec_error error;
        assert_null(open_walk(wrong[i], &error));
        assert_int_equal(error.kind, RETRODEC_BAD_OPTION);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_outlives_its_walk),
        cmocka_unit_test(identifying_makes_no_artifacts),
        cmocka_unit_test(a_file_in_memory_finds_its_companions),
        cmocka_unit_test(closing_ends_a_decoder_that_spins),
        cmocka_unit_test(closing_drops_the_files_that_wait),
        cmocka_unit_test(wrong_usage_fails_the_opening),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
