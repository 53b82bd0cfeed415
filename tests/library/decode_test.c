/* One file at a time: inputs, artifacts, companions, options and errors. */
#include <fcntl.h>
#include <retrodec/bytes.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/file.h"
#include "library/rig.h"

#define PICTURE CORPUS "dos/LEVEL.PCX"
#define SOUND CORPUS "voc/TUNE16.VOC"
#define LEVEL_FOLDER CORPUS "xge/"

static rig shared;
static harvest expected, found;

static const retrodec_result *decode(retrodec_input input, harvest *crop) {
    retrodec_request request = harvest_request(crop);
    return retrodec_decode(shared.session, &input, &request);
}

static void assert_as_expected(const retrodec_result *result) {
    assert_int_equal(result->status, RETRODEC_OK);
    assert_int_equal(result->artifact_count, found.count);
    assert_true(harvests_match(&expected, &found));
}

TEST(formats_are_listed_in_order) {
    const char *previous = "";
    const retrodec_format *format = NULL;
    bool has_voc = false;
    for (size_t i = 0; (format = retrodec_format_at(shared.library, i)) != NULL; i++) {
        assert_true(strcmp(previous, format->id) < 0);
        has_voc |= strcmp(format->id, "voc") == 0 && strstr(format->json, "\"loops\"") != NULL;
        previous = format->id;
    }
    assert_true(has_voc);
    assert_string_equal(retrodec_version(), RETRODEC_VERSION);
}

TEST(every_origin_gives_the_same) {
    assert_string_equal(decode(retrodec_path(PICTURE), &expected)->format, "pcx");
    assert_memory_equal(expected.first_bytes.data, "\x89PNG", 4);
    buffer bytes = read_whole(PICTURE);
    assert_as_expected(decode(retrodec_memory(bytes.data, bytes.size, NULL), &found));

    int file = memfd_create("picture", 0);
    assert_true(file_write_at(file, 100, bytes.data, bytes.size));
    lseek(file, 100, SEEK_SET);
    assert_as_expected(decode(retrodec_descriptor(file, NULL), &found));
    assert_int_equal(close(file), 0);

    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], bytes.data, bytes.size), bytes.size);
    close(ends[1]);
    assert_as_expected(decode(retrodec_descriptor(ends[0], NULL), &found));
    assert_int_equal(close(ends[0]), 0);
    buffer_free(&bytes);
}

TEST(in_process_gives_the_same) {
    decode(retrodec_path(SOUND), &expected);
    rig trusting = rig_open(RETRODEC_IN_PROCESS);
    retrodec_input input = retrodec_path(SOUND);
    retrodec_request request = harvest_request(&found);
    assert_as_expected(retrodec_decode(trusting.session, &input, &request));
    rig_close(&trusting);
}

static void push(const buffer *bytes, size_t step) {
    decode(retrodec_memory(bytes->data, bytes->size, NULL), &expected);
    for (size_t done = 0; done < bytes->size; done += step) {
        size_t size = (size_t)rd_min(step, bytes->size - done);
        assert_true(retrodec_feed(shared.session, bytes->data + done, size));
    }
    retrodec_request request = harvest_request(&found);
    assert_as_expected(retrodec_finish(shared.session, NULL, &request));
}

TEST(pushed_bytes_give_the_same) {
    enum { FIRST_BLOCK = 26, SAMPLES = 0x500000, BLOCK_HEADER = 6 };
    buffer bytes = read_whole(SOUND);
    push(&bytes, 1);

    bytes.size = FIRST_BLOCK; /* and then more than is held in memory */
    buffer_append(&bytes, "\x01\x02\x00\x50\x9c\x00", BLOCK_HEADER);
    assert_true(buffer_reserve(&bytes, SAMPLES + 1));
    memset(bytes.data + bytes.size, 0, SAMPLES + 1);
    bytes.size += SAMPLES + 1;
    push(&bytes, 100000);
    assert_int_equal(retrodec_finish(shared.session, NULL, NULL)->status, RETRODEC_UNKNOWN);
    buffer_free(&bytes);
}

static void decode_raw(const char *path) {
    retrodec_input input = retrodec_path(path);
    retrodec_request request = harvest_request(&found);
    request.flags = RETRODEC_RAW;
    assert_int_equal(retrodec_decode(shared.session, &input, &request)->status, RETRODEC_OK);
}

TEST(a_raw_picture_has_its_indices_and_palette) {
    decode_raw(PICTURE);
    assert_int_equal(found.first.kind, RETRODEC_PICTURE);
    assert_int_equal(found.first.width, 160);
    assert_int_equal(found.first.height, 100);
    assert_int_equal(found.first_bytes.size, 160 * 100);
    assert_int_equal(found.first.palette_count, 256);
    buffer file = read_whole(PICTURE);
    for (size_t i = 0; i < 256; i++) {
        assert_memory_equal(found.first_palette[i], file.data + file.size - 3 * (256 - i), 3);
    }
    buffer_free(&file);
}

TEST(raw_samples_are_those_of_the_wav) {
    enum { WAV_RATE = 24, WAV_SIZE = 40, WAV_DATA = 44 };
    decode(retrodec_path(SOUND), &expected);
    decode_raw(SOUND);
    const uint8_t *wav = expected.first_bytes.data;
    assert_int_equal(found.first.bits, 16);
    assert_int_equal(found.first.rate, rd_le32(wav + WAV_RATE));
    assert_int_equal(found.first_bytes.size, rd_le32(wav + WAV_SIZE));
    assert_memory_equal(found.first_bytes.data, wav + WAV_DATA, found.first_bytes.size);
}

static size_t artifact_start;
static int begun, dropped;

static bool begin_piece(void *crop, const retrodec_artifact *artifact) {
    buffer *all = &((harvest *)crop)->all;
    buffer_append_string(all, artifact->name);
    artifact_start = all->size;
    begun++;
    return true;
}

static bool write_piece(void *crop, uint64_t offset, const void *bytes, size_t size) {
    return buffer_write_at(&((harvest *)crop)->all, artifact_start + (size_t)offset, bytes, size);
}

static bool end_piece(void *crop, bool is_kept) {
    ((harvest *)crop)->count += is_kept;
    dropped += !is_kept;
    return true;
}

static retrodec_request streaming_request(void) {
    retrodec_request request = harvest_request(&found);
    request.artifact = NULL;
    request.begin = begin_piece;
    request.write = write_piece;
    request.end = end_piece;
    begun = dropped = 0;
    return request;
}

TEST(streamed_artifacts_are_the_whole_ones) {
    retrodec_input input = retrodec_path(SOUND);
    decode(input, &expected);
    retrodec_request request = streaming_request();
    assert_as_expected(retrodec_decode(shared.session, &input, &request));
}

TEST(a_streamed_artifact_that_is_cut_short_is_taken_back) {
    retrodec_input input = rogue("ROGUE flood");
    retrodec_request request = streaming_request();
    request.options = LIST("limit=output=1M");
    assert_failure(retrodec_decode(shared.session, &input, &request), RETRODEC_LIMIT, "output");
    assert_int_equal(begun, 1);
    assert_int_equal(dropped, 1);
}

static bool find_beside_level(void *context, const char *name, retrodec_input *companion) {
    (void)context;
    static char path[FILENAME_MAX];
    snprintf(path, sizeof path, LEVEL_FOLDER "%s", name);
    *companion = retrodec_path(path);
    return access(path, R_OK) == 0;
}

TEST(companions_come_from_the_folder_or_the_callback) {
    assert_null(decode(retrodec_path(LEVEL_FOLDER "HILLS.TBF"), &expected)->missing[0]);
    buffer bytes = read_whole(LEVEL_FOLDER "HILLS.TBF");
    retrodec_input input = retrodec_memory(bytes.data, bytes.size, "some/folder/HILLS.TBF");
    decode(input, &found);
    assert_false(harvests_match(&expected, &found));

    retrodec_request request = harvest_request(&found);
    request.companion = find_beside_level;
    assert_as_expected(retrodec_decode(shared.session, &input, &request));
    buffer_free(&bytes);
}

TEST(an_absent_companion_is_reported) {
    const char *const *missing = decode(rogue("ROGUE companion A.DAT"), &found)->missing;
    assert_string_equal(missing[0], "A.DAT");
    assert_string_equal(missing[1], "copy.bin");
    assert_null(missing[2]);
}

static bool give_anything(void *context, const char *name, retrodec_input *companion) {
    (void)context;
    *companion = strcmp(name, "BROKEN") == 0 ? retrodec_descriptor(-1, NULL)
                                             : retrodec_memory("bytes", 5, NULL);
    return true;
}

static const retrodec_result *decode_with_anything(const char *order) {
    retrodec_input input = rogue(order);
    retrodec_request request = harvest_request(&found);
    request.companion = give_anything;
    return retrodec_decode(shared.session, &input, &request);
}

TEST(the_callback_is_asked_only_for_plain_names) {
    assert_int_equal(decode_with_anything("ROGUE companion A.DAT")->artifact_count, 1);
    assert_int_equal(decode_with_anything("ROGUE companion ../A.DAT")->artifact_count, 0);
    assert_int_equal(decode_with_anything("ROGUE companion ..")->artifact_count, 0);
    assert_failure(decode_with_anything("ROGUE companion BROKEN"), RETRODEC_IO, "BROKEN");
}

TEST(identifying_makes_nothing) {
    retrodec_input input = retrodec_path(SOUND);
    retrodec_request request = harvest_request(&found);
    assert_string_equal(retrodec_identify(shared.session, &input, &request)->format, "voc");
    assert_int_equal(found.count, 0);
    input = retrodec_memory(NULL, 0, "");
    const retrodec_result *result = retrodec_identify(shared.session, &input, NULL);
    assert_int_equal(result->status, RETRODEC_UNKNOWN);
    assert_null(result->format);
}

TEST(damage_keeps_the_undamaged_part) {
    buffer bytes = read_whole(SOUND);
    const retrodec_result *result = decode(retrodec_memory(bytes.data, 1000, NULL), &found);
    assert_int_equal(result->status, RETRODEC_PARTIAL);
    assert_int_equal(result->error.kind, RETRODEC_TRUNCATED);
    assert_in_range(result->error.offset, 1, 1000);
    assert_int_equal(found.first.kind, RETRODEC_SOUND);
    buffer_free(&bytes);
}

TEST(a_crash_costs_one_file) {
    const retrodec_result *result = decode(rogue("ROGUE crash"), &found);
    assert_failure(result, RETRODEC_CRASH, "the decoder");
    assert_string_equal(result->format, "rogue");
    assert_int_equal(decode(retrodec_path(SOUND), &found)->status, RETRODEC_OK);
}

TEST(a_message_is_always_utf8) {
    assert_failure(decode(rogue("ROGUE name caf\x82"), &found), RETRODEC_CRASH, "caf\xc3\xa9");
}

static const retrodec_result *decode_sprites(const char *const *options) {
    retrodec_input input = retrodec_path(CORPUS "atari7800/sprites.gfx");
    retrodec_request request = harvest_request(&found);
    request.options = options;
    return retrodec_decode(shared.session, &input, &request);
}

TEST(options_go_by_the_names_of_the_command_line) {
    assert_int_equal(decode_sprites(NULL)->status, RETRODEC_UNKNOWN);
    assert_int_equal(decode_sprites(LIST("format=maria", "isolate=file"))->status, RETRODEC_OK);
    assert_failure(decode_sprites(LIST("format=maria", "opt=mode=9")), RETRODEC_BAD_OPTION, "160a");
    assert_failure(decode_sprites(LIST("opt=colour=1")), RETRODEC_BAD_OPTION, "colour");
    assert_failure(decode_sprites(LIST("format=none")), RETRODEC_BAD_OPTION, "none");
    assert_failure(decode_sprites(LIST("output=out")), RETRODEC_BAD_OPTION, "single file");
}

TEST(an_input_that_cannot_be_read_says_why) {
    assert_failure(decode(retrodec_path(CORPUS "absent"), &found), RETRODEC_IO, "No such file");
    assert_failure(decode(retrodec_path(CORPUS), &found), RETRODEC_IO, "regular file");
    assert_failure(decode(retrodec_descriptor(-1, NULL), &found), RETRODEC_IO, "descriptor");
    assert_failure(decode(retrodec_path(NULL), &found), RETRODEC_BAD_OPTION, "no bytes");
    assert_failure(decode((retrodec_input){0}, &found), RETRODEC_BAD_OPTION, "struct_size");
}

TEST(structs_may_be_older_or_newer) {
    retrodec_input input = retrodec_path(SOUND);
    struct {
        retrodec_request known;
        uint64_t added;
    } request = {harvest_request(&found), 0};
    request.known.struct_size = offsetof(retrodec_request, artifact);
    assert_int_equal(retrodec_decode(shared.session, &input, &request.known)->status, RETRODEC_OK);
    assert_int_equal(found.count, 0);

    request.known.struct_size = sizeof request;
    assert_int_equal(retrodec_decode(shared.session, &input, &request.known)->status, RETRODEC_OK);
    request.added = 1;
    assert_failure(retrodec_decode(shared.session, &input, &request.known), RETRODEC_BAD_OPTION,
                   "lacks");
    request.added = 0;
    request.known.flags = 1 << 20;
    assert_failure(retrodec_decode(shared.session, &input, &request.known), RETRODEC_BAD_OPTION,
                   "no flag");
}

TEST(opening_says_why_it_failed) {
    retrodec_error error;
    retrodec_config config = {.struct_size = sizeof config, .helper_folder = CORPUS};
    assert_null(retrodec_open(&config, &error));
    assert_non_null(strstr(error.message, "retrodec-worker"));
    config = (retrodec_config){.struct_size = sizeof config, .plugin_paths = LIST(SOUND)};
    assert_null(retrodec_open(&config, &error));
    assert_non_null(strstr(error.message, "TUNE16.VOC is refused"));
    assert_null(retrodec_open(&config, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formats_are_listed_in_order),
        cmocka_unit_test(every_origin_gives_the_same),
        cmocka_unit_test(in_process_gives_the_same),
        cmocka_unit_test(pushed_bytes_give_the_same),
        cmocka_unit_test(a_raw_picture_has_its_indices_and_palette),
        cmocka_unit_test(raw_samples_are_those_of_the_wav),
        cmocka_unit_test(streamed_artifacts_are_the_whole_ones),
        cmocka_unit_test(a_streamed_artifact_that_is_cut_short_is_taken_back),
        cmocka_unit_test(companions_come_from_the_folder_or_the_callback),
        cmocka_unit_test(an_absent_companion_is_reported),
        cmocka_unit_test(the_callback_is_asked_only_for_plain_names),
        cmocka_unit_test(identifying_makes_nothing),
        cmocka_unit_test(damage_keeps_the_undamaged_part),
        cmocka_unit_test(a_crash_costs_one_file),
        cmocka_unit_test(a_message_is_always_utf8),
        cmocka_unit_test(options_go_by_the_names_of_the_command_line),
        cmocka_unit_test(an_input_that_cannot_be_read_says_why),
        cmocka_unit_test(structs_may_be_older_or_newer),
        cmocka_unit_test(opening_says_why_it_failed),
    };
    shared = rig_open(0);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    harvest_free(&expected);
    harvest_free(&found);
    rig_close(&shared);
    return failures;
}
