/* Whole runs. The engine has its own tests; these are about the way to it. */
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "library/rig.h"

typedef struct listener {
    buffer lines;
    uint64_t count, most;
} listener;

static rig shared;
static listener heard;

static bool hear(void *context, const char *line) {
    listener *self = context;
    return buffer_append_string(&self->lines, line) && ++self->count < self->most;
}

static const retrodec_totals *run_until(const char *path, const char *const *options,
                                        uint64_t most) {
    buffer_free(&heard.lines);
    heard = (listener){.most = most};
    const retrodec_plan plan = {sizeof plan, LIST(path), options, &heard, hear};
    return retrodec_run(shared.session, &plan);
}

static const retrodec_totals *run(const char *path, const char *const *options) {
    return run_until(path, options, UINT64_MAX);
}

static bool was_heard(const char *words) {
    return memmem(heard.lines.data, heard.lines.size, words, strlen(words)) != NULL;
}

TEST(a_folder_is_decoded_with_its_members) {
    const retrodec_totals *totals = run(CORPUS "dos", LIST("output=out", "jobs=3"));
    assert_string_equal(totals->error.message, "");
    assert_int_equal(totals->ok, heard.count);
    assert_true(was_heard("\"path\":\"dos/METHOD1.RNC/000.bin\""));
    assert_int_equal(access("out/dos/METHOD1.RNC/000.bin.d/image.png", R_OK), 0);
    assert_int_equal(access("out/manifest.jsonl", R_OK), 0);
}

TEST(an_archive_is_identified_without_an_output) {
    const retrodec_totals *totals = run(SOUNDS_ARCHIVE, NULL);
    assert_string_equal(totals->error.message, "");
    assert_true(was_heard("\"format\":\"archive\""));
    assert_true(was_heard("\"format\":\"voc\""));
}

TEST(the_cache_is_kept_on_request) {
    const char *const *options = LIST("output=cached", "cache-dir=cache", "cache-size=10M");
    assert_int_equal(run(CORPUS "voc", options)->cached, 0);
    const retrodec_totals *totals = run(CORPUS "voc", options);
    assert_int_equal(totals->cached, heard.count);
    assert_int_equal(run(CORPUS "voc", LIST("output=cached"))->cached, 0);
    assert_int_equal(
        run(CORPUS "voc", LIST("output=cached", "cache-dir=cache", "no-cache"))->cached, 0);
}

TEST(a_cache_that_cannot_be_opened_stops_nothing) {
    const retrodec_totals *totals =
        run(CORPUS "voc/TUNE.VOC", LIST("output=out", "cache-dir=/dev/null/cache"));
    assert_int_equal(totals->ok, 1);
    assert_int_equal(totals->error.kind, RETRODEC_NO_ERROR);
    assert_int_equal(totals->cache_error.kind, RETRODEC_IO);
}

TEST(files_are_matched_against_a_dat) {
    FILE *dump = fopen("dump", "w");
    FILE *dat = fopen("a.dat", "w");
    fputs("123456789", dump);
    fputs("game ( name Digits rom ( name d crc cbf43926 ) )", dat);
    assert_int_equal(fclose(dump) | fclose(dat), 0);
    assert_int_equal(run("dump", LIST("dat=a.dat"))->error.kind, RETRODEC_NO_ERROR);
    assert_true(was_heard("\"dat\":[{\"dat\":\"a.dat\",\"game\":\"Digits\""));
    assert_int_equal(run("dump", LIST("dat=dump"))->error.kind, RETRODEC_BAD_OPTION);
}

TEST(a_run_is_narrowed_by_path_and_by_kind) {
    const char *const *options = LIST("output=narrow", "exclude=*.rnc", "kind=picture");
    assert_string_equal(run(CORPUS "dos", options)->error.message, "");
    assert_true(was_heard("palette.png"));
    assert_false(was_heard("palette.gpl"));
    assert_false(was_heard("METHOD1.RNC"));
}

TEST(an_update_removes_only_what_its_inputs_no_longer_give) {
    run(CORPUS "voc/TUNE.VOC", LIST("output=grown"));
    run(CORPUS "dos/HILLS.PAL", LIST("output=grown", "update"));
    run(CORPUS "dos/HILLS.PAL", LIST("output=grown", "update", "kind=data"));
    assert_int_equal(access("grown/TUNE.VOC/sound.wav", R_OK), 0);
    assert_int_equal(access("grown/HILLS.PAL/palette.gpl", R_OK), 0);
    assert_int_equal(access("grown/HILLS.PAL/palette.png", F_OK), -1);
}

TEST(entries_are_extracted_and_frames_animated) {
    run(SOUNDS_ARCHIVE, LIST("output=more", "extract"));
    assert_true(was_heard("\"artifacts\":[\"files/"));
    assert_int_equal(run(CORPUS "jazz/SUNSET.0SC", LIST("output=more", "animate", "all"))->ok, 1);
    assert_true(was_heard("\"info.json\",\"animations/"));
    assert_int_equal(access("more/index.html", R_OK), 0);
}

TEST(wrong_usage_is_an_error) {
    const char *const *const wrong[] = {LIST("colour"), LIST("jobs=0"), LIST("format=none"),
                                        LIST("cache-size=big"), LIST("cache-dir")};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        assert_int_equal(run(CORPUS "voc", wrong[i])->error.kind, RETRODEC_BAD_OPTION);
    }
    assert_int_equal(run("-", NULL)->error.kind, RETRODEC_BAD_OPTION);
    assert_int_equal(retrodec_run(shared.session, NULL)->error.kind, RETRODEC_BAD_OPTION);
}

TEST(the_callback_stops_one_run_and_cancelling_all) {
    assert_int_equal(run_until(CORPUS "voc", LIST("jobs=1"), 2)->error.kind, RETRODEC_CANCELLED);
    assert_int_equal(heard.count, 2);
    assert_int_equal(run(CORPUS "voc", NULL)->error.kind, RETRODEC_NO_ERROR);
    retrodec_cancel(shared.session);
    assert_int_equal(run(CORPUS "voc", NULL)->error.kind, RETRODEC_CANCELLED);
    assert_int_equal(heard.count, 0);
}

static int remove_entry(const char *path, const struct stat *facts, int type, struct FTW *place) {
    (void)facts;
    (void)type;
    (void)place;
    return remove(path);
}

int main(void) {
    enum { OPEN_FOLDERS = 8 };
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_folder_is_decoded_with_its_members),
        cmocka_unit_test(an_archive_is_identified_without_an_output),
        cmocka_unit_test(the_cache_is_kept_on_request),
        cmocka_unit_test(a_cache_that_cannot_be_opened_stops_nothing),
        cmocka_unit_test(files_are_matched_against_a_dat),
        cmocka_unit_test(a_run_is_narrowed_by_path_and_by_kind),
        cmocka_unit_test(an_update_removes_only_what_its_inputs_no_longer_give),
        cmocka_unit_test(entries_are_extracted_and_frames_animated),
        cmocka_unit_test(wrong_usage_is_an_error),
        cmocka_unit_test(the_callback_stops_one_run_and_cancelling_all),
    };
    char folder[] = "/tmp/retrodec-run-XXXXXX";
    if (mkdtemp(folder) == NULL || chdir(folder) != 0) {
        return EXIT_FAILURE;
    }
    shared = rig_open(0);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    rig_close(&shared);
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    return failures;
}
