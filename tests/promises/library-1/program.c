/* A program of version 1 that calls each function of today's library, and has it run the plugin of
 * version 1. */
#include <retrodec.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support/cmocka_all.h"

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char file[] = "FROZEN\1\0"; /* with its NUL it is one byte too long */
static retrodec *library;
static retrodec_session *session;
static FILE *journal; /* of all that the callbacks are given */

static void assert_noted(const char *words) {
    char text[8192];
    fflush(journal);
    ssize_t size = pread(fileno(journal), text, sizeof text, 0);
    if (memmem(text, (size_t)size, words, strlen(words)) == NULL) {
        fail_msg("%s was not given", words);
    }
}

static int start(void **state) {
    (void)state;
    session = retrodec_session_open(library);
    journal = fdopen(memfd_create("journal", 0), "w");
    return session == NULL || journal == NULL;
}

static int stop(void **state) {
    (void)state;
    retrodec_session_close(session);
    return fclose(journal);
}

static bool begin(void *out, const retrodec_artifact *artifact) {
    fprintf(out, "<%s %d %ux%ux%u %u:%u %ums %u/%u/%u", artifact->name, artifact->kind,
            artifact->width, artifact->height, artifact->pixel_size, artifact->aspect_width,
            artifact->aspect_height, artifact->frame_ms, artifact->rate, artifact->channels,
            artifact->bits);
    for (size_t i = 0; i < 4 * (size_t)artifact->palette_count; i++) {
        fprintf(out, " %u", artifact->palette[i]);
    }
    return fputs(">", out) >= 0;
}

static bool write_piece(void *out, uint64_t offset, const void *bytes, size_t size) {
    (void)offset;
    return fwrite(bytes, 1, size, out) == size;
}

static bool end(void *out, bool is_kept) {
    return fputs(is_kept ? "<kept>" : "<dropped>", out) >= 0;
}

static bool take_whole(void *out, const retrodec_artifact *artifact, const void *bytes,
                       size_t size) {
    return begin(out, artifact) && write_piece(out, 0, bytes, size);
}

static bool find_companion(void *out, const char *name, retrodec_input *found) {
    *found = retrodec_memory("\xe9", 1, NULL);
    return fprintf(out, "<asked %s>", name) > 0;
}

static bool take_line(void *out, const char *line) {
    return fputs(line, out) >= 0;
}

TEST(formats) {
    assert_memory_equal(retrodec_version(), "1.", 2);
    const retrodec_format *format = retrodec_format_at(library, 0);
    assert_string_equal(format->id, "frozen");
    assert_string_equal(format->description, "of version 1");
    assert_non_null(strstr(format->json, "48000"));
    assert_null(retrodec_format_at(library, 1));
}

TEST(whole_artifacts) {
    const retrodec_input input = retrodec_memory(file, sizeof file - 1, NULL);
    const retrodec_request request = {.struct_size = sizeof request,
                                      .options = LIST("opt=label=mine", "no-render"),
                                      .context = journal,
                                      .artifact = take_whole};
    const retrodec_result *result = retrodec_decode(session, &input, &request);
    assert_int_equal(result->status, RETRODEC_OK);
    assert_int_equal(result->artifact_count, 4);
    assert_string_equal(result->missing[0], "FROZEN.TXT");
    assert_string_equal(result->missing[1], "note.txt");
    assert_noted("<image.png 1 2x1x1 5:6 70ms 0/0/0>\x89PNG");
    assert_noted("<sound.wav 2 0x0x0 0:0 0ms 8000/2/8>RIFF");
    assert_noted("abcdsmpl");
    assert_noted("\"firstgid\":1,\"columns\":2,\"tilecount\":2,\"tilewidth\":8,\"tileheight\":9");
    assert_noted("2,1]");
    assert_noted("\"x\":4,\"y\":5");
    assert_noted("\"value\":3,\"name\":\"lives\"");
    assert_noted("\"side\": 1,\n  \"label\": \"mine\",\n  \"given\": true,\n  \"renders\": false");
    assert_noted("\"\xc3\xa9\"");
}

TEST(pushed_input_and_raw_pieces) {
    const retrodec_request request = {.struct_size = sizeof request,
                                      .flags = RETRODEC_RAW,
                                      .context = journal,
                                      .begin = begin,
                                      .write = write_piece,
                                      .end = end,
                                      .companion = find_companion};
    assert_true(retrodec_feed(session, file, sizeof file));
    const retrodec_result *result = retrodec_finish(session, "a.ice", &request);
    assert_int_equal(result->status, RETRODEC_PARTIAL);
    assert_int_equal(result->error.kind, RETRODEC_CORRUPT);
    assert_int_equal(result->error.offset, 8);
    assert_string_equal(result->error.message, "it goes on");
    assert_noted(" 1 2 3 4 5 6 7 8>\1");
    assert_noted(">abcd<kept>");
    assert_noted("<asked FROZEN.TXT>");
    assert_noted("<note.txt 6 0x0x0 0:0 0ms 0/0/0>\xc3\xa9<kept>");
    assert_noted("<dropped>");
}

TEST(budgets_and_cancelling) {
    const retrodec_input input = retrodec_memory(file, sizeof file, NULL);
    const retrodec_request request = {.struct_size = sizeof request,
                                      .options = LIST("format=frozen", "limit=read=1")};
    assert_int_equal(retrodec_decode(session, &input, &request)->error.kind, RETRODEC_LIMIT);
    retrodec_cancel(session);
    assert_int_equal(retrodec_decode(session, &input, NULL)->error.kind, RETRODEC_CANCELLED);
}

TEST(descriptors_paths_and_runs) {
    char path[] = "/tmp/retrodec-promise-XXXXXX";
    int descriptor = mkstemp(path);
    assert_int_equal(write(descriptor, "...", 3), 3);
    assert_int_equal(pwrite(descriptor, file, sizeof file, 3), sizeof file);
    retrodec_input input = retrodec_descriptor(descriptor, "a.ice");
    assert_string_equal(retrodec_identify(session, &input, NULL)->format, "frozen");
    input.name = "a.not";
    assert_int_equal(retrodec_identify(session, &input, NULL)->status, RETRODEC_UNKNOWN);
    input = retrodec_path(path);
    assert_int_equal(retrodec_identify(session, &input, NULL)->status, RETRODEC_UNKNOWN);

    const retrodec_plan plan = {sizeof plan, LIST(path), LIST("carve"), journal, take_line};
    const retrodec_totals *totals = retrodec_run(session, &plan);
    unlink(path);
    close(descriptor);
    assert_int_equal(totals->ok, 1);
    assert_int_equal(totals->unknown, 1);
    assert_int_equal(totals->error.kind, RETRODEC_NO_ERROR);
    assert_noted(".ice\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(formats, start, stop),
        cmocka_unit_test_setup_teardown(whole_artifacts, start, stop),
        cmocka_unit_test_setup_teardown(pushed_input_and_raw_pieces, start, stop),
        cmocka_unit_test_setup_teardown(budgets_and_cancelling, start, stop),
        cmocka_unit_test_setup_teardown(descriptors_paths_and_runs, start, stop),
    };
    const retrodec_config config = {sizeof config, RETRODEC_NO_OWN_PLUGINS, NULL, LIST(PLUGIN)};
    retrodec_error error;
    library = retrodec_open(&config, &error);
    if (library == NULL) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    retrodec_close(library);
    return failures;
}
