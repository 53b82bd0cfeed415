#include "encoders/oracle/room.h"
#include "support/decode.h"

/* Its byte i is i modulo 251. */
static buffer counting_dictionary(size_t size) {
    buffer dictionary = {0};
    for (size_t i = 0; i < size; i++) {
        put_u8(&dictionary, i % 251);
    }
    return dictionary;
}

/* Decodes the file beside its dictionary, and frees both. */
static const harness_result *decode_room(const char *name, buffer file, const char *options,
                                         buffer dictionary) {
    const harness_result *result =
        decode((decode_case){.name = name,
                             .bytes = file,
                             .format = options != NULL ? "oracle-room" : NULL,
                             .options = options,
                             .companions = {{"DICTIONARY5.BIN", dictionary}}});
    buffer_free(&file);
    buffer_free(&dictionary);
    return result;
}

/* Ten copies of 18 bytes, which is four too many. All but the last are from offset 0. */
static buffer overrunning_room(unsigned last_offset) {
    buffer file = {0};
    put_u8(&file, ORACLE_DICTIONARY);
    for (unsigned token = 0; token < 10; token++) {
        put_fill(&file, 0xFF, token % 8 == 0);
        put_le16(&file, 0xF000 | (token == 9 ? last_offset : 0));
    }
    return file;
}

static buffer small_room(void) {
    uint8_t tiles[ORACLE_SMALL_BYTES];
    oracle_draw_room(tiles, false, 0);
    return oracle_room_file(ORACLE_COMMON8, tiles, NULL);
}

TEST(rooms_of_every_mode_come_back) {
    rng random = {1};
    for (unsigned round = 0; round < 80; round++) {
        oracle_mode mode = (oracle_mode)(round % 4);
        bool is_large = mode == ORACLE_DICTIONARY;
        unsigned bound = rng_between(&random, 2, round < 40 ? 8 : 256);
        uint8_t tiles[ORACLE_LARGE_BYTES];
        buffer dictionary = counting_dictionary(ORACLE_DICTIONARY_SIZE);
        rng_fill_compressible(&random, dictionary.data, dictionary.size, bound);
        rng_fill_compressible(&random, tiles, sizeof tiles, bound);
        buffer file = oracle_room_file(mode, tiles, dictionary.data);
        unsigned stream_size = (unsigned)file.size - 1;
        const harness_result *result = decode_room("Room05aF.CMP", file, NULL, dictionary);
        expect_ok(result, "oracle-room");
        expect_bytes(result, "room.bin", tiles, is_large ? ORACLE_LARGE_BYTES : ORACLE_SMALL_BYTES);
        expect_facts(result, "info.json", "{'width': %d, 'height': %d, 'stream_size': %u}",
                     is_large ? 15 : 10, is_large ? 11 : 8, stream_size);
        assert_int_equal(map_cell(expect_json(result, "room.tmj"), "tiles", 3, 2),
                         tiles[2 * (is_large ? 16 : 10) + 3] + 1);
    }
}

TEST(the_tuned_loop_equals_the_plain_one_on_any_bytes) {
    rng random = {2};
    uint8_t dictionary[ORACLE_DICTIONARY_SPAN];
    rng_fill(&random, dictionary, sizeof dictionary);
    for (unsigned round = 0; round < 2000; round++) {
        uint8_t stream[ORACLE_STREAM_SPAN] = {0};
        uint8_t tuned[ORACLE_TILES_SPAN];
        uint8_t plain[ORACLE_LARGE_BYTES];
        size_t literals = round % sizeof stream;
        rng_fill(&random, stream + literals, sizeof stream - literals);
        assert_int_equal(oracle_unpack(ORACLE_DICTIONARY, stream, dictionary, tuned).stream,
                         oracle_reference_unpack(stream, dictionary, plain));
        assert_memory_equal(tuned, plain, sizeof plain);
    }
}

TEST(an_empty_mask_has_no_common_byte) {
    buffer file = {0};
    put_bytes(&file, RD_LITERAL("\x00stuvwxyz\x7E.<>"));
    for (int block = 2; block < 10; block++) {
        put_bytes(&file, RD_LITERAL("\xFF#"));
    }
    const harness_result *result = decode_room("bare", file, "mode=common8", (buffer){0});
    expect_ok(result, "oracle-room");
    assert_memory_equal(expect_artifact(result, "room.bin")->bytes.data, "stuvwxyz<......>##", 18);
}

TEST(the_last_copy_is_cut_and_needs_only_the_bytes_it_keeps) {
    const harness_result *result = decode_room("room0500.cmp", overrunning_room(4082), NULL,
                                               counting_dictionary(ORACLE_DICTIONARY_SIZE));
    expect_ok(result, "oracle-room");
    assert_int_equal(expect_bytes(result, "room.bin", NULL, 176)->bytes.data[175], 4095 % 251);
    result = decode_room("room0500.cmp", overrunning_room(4083), NULL,
                         counting_dictionary(ORACLE_DICTIONARY_SIZE));
    expect_error(result, STATUS_FAILED, RD_CORRUPT, "needs 4097 bytes of a dictionary");
}

TEST(options_find_a_stream_and_its_dictionary_inside_larger_files) {
    buffer file = overrunning_room(0);
    put_text(&file, "the next room");
    const harness_result *result = decode_room(
        "game.gbc", file, "mode=dictionary offset=1 dictionary=dictionary5.bin dictionary_offset=7",
        counting_dictionary(9000));
    expect_facts(result, "info.json", "{'mode': 'dictionary', 'stream_size': 22}");
    assert_int_equal(expect_artifact(result, "room.bin")->bytes.data[0], 7);
    expect_error(decode_room("a", small_room(), "offset=999", (buffer){0}), STATUS_FAILED,
                 RD_BAD_OPTION, "offset lies beyond");
}

TEST(a_large_room_fails_without_its_dictionary) {
    const harness_result *result =
        decode_room("room0400.cmp", overrunning_room(0), NULL, (buffer){0});
    expect_error(result, STATUS_FAILED, RD_MISSING_COMPANION, "dictionary4.bin");
    expect_missing(result, "dictionary4.bin");
    expect_error(decode_room("a", overrunning_room(0), "offset=0", (buffer){0}), STATUS_FAILED,
                 RD_MISSING_COMPANION, "the option dictionary");
}

TEST(detection_needs_the_name_and_allows_only_padding) {
    expect_unknown(decode_room("room00g0.cmp", small_room(), NULL, (buffer){0}));
    buffer file = small_room();
    put_bytes(&file, RD_LITERAL("\x1A\0\0"));
    expect_ok(decode_room("room0000.cmp", file, NULL, (buffer){0}), "oracle-room");
    file = small_room();
    put_text(&file, "x");
    expect_unknown(decode_room("room0000.cmp", file, NULL, (buffer){0}));
}

TEST(a_cut_stream_and_a_wrong_mode_fail) {
    buffer file = small_room();
    size_t size = --file.size;
    const harness_result *result = decode_room("room0000.cmp", file, NULL, (buffer){0});
    expect_error(result, STATUS_FAILED, RD_TRUNCATED, "before the room is complete");
    assert_int_equal(result->fault.offset, size);
    file = small_room();
    file.data[0] = 4;
    expect_error(decode_room("a", file, "offset=0", (buffer){0}), STATUS_FAILED, RD_CORRUPT,
                 "mode byte is 4");
}
