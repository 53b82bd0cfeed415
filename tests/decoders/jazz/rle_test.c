#include <stdlib.h>

#include "encoders/jazz/rle.h"
#include "support/decode.h"

static const harness_result *decode_bytes(const char *bytes, size_t size, const char *options) {
    buffer file = {0};
    put_bytes(&file, bytes, size);
    return decode_and_free(
        (decode_case){.name = "DATA", .bytes = file, .format = "jazz-rle", .options = options});
}

TEST(blocks_round_trip) {
    static uint8_t blocks[3][5000];
    for (uint64_t seed = 0; seed < 20; seed++) {
        rng random = {seed};
        bool is_bare = seed % 2;
        size_t sizes[RD_COUNT(blocks)];
        buffer file = {0};
        for (size_t i = 0; i < RD_COUNT(blocks); i++) {
            sizes[i] = rng_between(&random, 1, sizeof blocks[i]);
            rng_fill_compressible(&random, blocks[i], sizes[i], 256);
            (is_bare ? jazz_put_tokens : jazz_put_block)(&file, blocks[i], sizes[i]);
        }
        const harness_result *result = decode_bytes((const char *)file.data, file.size,
                                                    is_bare ? "count=0 prefix=none" : "count=0");
        expect_ok(result, "jazz-rle");
        for (unsigned i = 0; i < RD_COUNT(blocks); i++) {
            expect_bytes(result, rd_print("%03u.bin", i).chars, blocks[i], sizes[i]);
        }
        buffer_free(&file);
    }
}

static void expect_same_progress(jazz_progress found, jazz_progress expected) {
    assert_int_equal(found.used, expected.used);
    assert_int_equal(found.produced, expected.produced);
    assert_int_equal(found.stop, expected.stop);
}

/* The buffers have their exact sizes, so that a sanitizer sees any step outside them. */
TEST(tuned_kernel_equals_the_plain_one_on_any_bytes) {
    rng random = {1};
    for (int round = 0; round < 5000; round++) {
        size_t size = rng_between(&random, 1, 400);
        size_t spare = rng_below(&random, 40);
        size_t room = rng_between(&random, 1, 1500);
        uint8_t *bytes = malloc(size + spare);
        uint8_t *tuned = malloc(room);
        uint8_t *plain = malloc(room);
        for (size_t i = 0; i < size + spare; i++) {
            unsigned mask = rng_chance(&random, 80) ? 0x9F : 0xFF;
            bytes[i] = (uint8_t)(rng_byte(&random) & mask);
        }
        rd_span tokens = {bytes, size};
        jazz_progress expected = jazz_unpack_plainly(tokens, plain, room);
        expect_same_progress(jazz_unpack(tokens, spare, tuned, room), expected);
        expect_same_progress(jazz_measure(tokens, room), expected);
        assert_memory_equal(tuned, plain, expected.produced);
        free(bytes);
        free(tuned);
        free(plain);
    }
}

TEST(byte_after_a_zero_code_is_the_blocks_last_byte) {
    const harness_result *result = decode_bytes(RD_LITERAL("\4\0\x83x\0y"), NULL);
    expect_ok(result, "jazz-rle");
    expect_bytes(result, "000.bin", RD_LITERAL("xxxy"));
}

TEST(two_skipped_bytes_after_a_zero_code_are_the_next_blocks_size) {
    const harness_result *result = decode_bytes(RD_LITERAL("\2\0\0x\4\0\x82y\0z"), "count=2");
    expect_ok(result, "jazz-rle");
    expect_bytes(result, "000.bin", RD_LITERAL("x"));
    expect_bytes(result, "001.bin", RD_LITERAL("yyz"));

    result = decode_bytes(RD_LITERAL("\2\0\0x\2\0\x82y\0z"), "count=2");
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "stated size");
}

TEST(code_01_is_a_literal_and_code_80_gives_nothing) {
    expect_bytes(decode_bytes(RD_LITERAL("\6\0\1x\x80y\0z"), NULL), "000.bin", RD_LITERAL("xz"));
}

TEST(offset_and_count_choose_the_blocks) {
    const harness_result *result = decode_bytes(RD_LITERAL("..\2\0\0x\2\0\0y"), "offset=0x2");
    expect_ok(result, "jazz-rle");
    expect_bytes(result, "000.bin", RD_LITERAL("x"));
    expect_no_artifact(result, "001.bin");
    expect_error(decode_bytes(RD_LITERAL("\2\0\0x"), "offset=4"), STATUS_FAILED, RD_BAD_OPTION,
                 "not inside the file");
}

TEST(padding_is_not_another_block) {
    const harness_result *result = decode_bytes(RD_LITERAL("\2\0\0\0\0\0\x1A"), "count=0");
    expect_ok(result, "jazz-rle");
    assert_int_equal(result->artifact_count, 1);
}

TEST(output_larger_than_a_piece_streams) {
    buffer file = {0};
    jazz_put_flat_block(&file, 7, 200000);
    const harness_result *result = decode_bytes((const char *)file.data, file.size, NULL);
    expect_ok(result, "jazz-rle");
    assert_int_equal(expect_artifact(result, "000.bin")->bytes.size, 200000);
    buffer_free(&file);
}

TEST(damaged_block_keeps_its_whole_tokens) {
    const harness_result *result = decode_bytes(RD_LITERAL("\x09\0\x82x\4yy"), NULL);
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "ends at least 4 bytes early");
    expect_bytes(result, "000.bin", RD_LITERAL("xx"));

    result = decode_bytes(RD_LITERAL("\4\0\0x.."), NULL);
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "2 of its bytes unused");
    assert_int_equal(result->fault.offset, 4);

    result = decode_bytes(RD_LITERAL("\x82x"), "prefix=none");
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "end token");
}

TEST(block_without_a_whole_token_writes_nothing) {
    expect_error(decode_bytes(RD_LITERAL("\5\0\4y"), NULL), STATUS_FAILED, RD_TRUNCATED, "early");
    expect_error(decode_bytes(RD_LITERAL(""), "count=0"), STATUS_FAILED, RD_TRUNCATED, "early");
}
