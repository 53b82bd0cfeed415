#include "encoders/skyroads/encode.h"
#include "support/decode.h"
#include "support/variants.h"

enum { BLOCK_AT = 4 };

/* A TREKDAT is the thinnest wrapping that a block can have. */
static buffer wrapping(size_t size) {
    buffer file = {0};
    put_le16(&file, 0);
    put_le16(&file, size);
    return file;
}

static const harness_result *decode_blocks(buffer file) {
    return decode_and_free(
        (decode_case){.name = "block", .bytes = file, .format = "skyroads-trekdat"});
}

/* Takes the bits as text, in which spaces do not count. */
static const harness_result *unpack(lzs_widths widths, const char *digits, size_t size) {
    buffer file = wrapping(size);
    put_u8(&file, widths.length);
    put_u8(&file, widths.near);
    put_u8(&file, widths.far);
    bit_writer bits = {.out = &file};
    for (; *digits != '\0'; digits++) {
        put_bits(&bits, *digits == '1', *digits != ' ');
    }
    return decode_blocks(file);
}

#define ABC "11 01100001 11 01100010 11 01100011 "

static void expect_block(const harness_result *result, const char *text) {
    expect_ok(result, "skyroads-trekdat");
    expect_bytes(result, "blocks/000.bin", text, strlen(text));
}

TEST(random_bytes_come_back_at_any_widths) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        rng random = {seed};
        uint8_t bytes[3000];
        uint8_t plainly[sizeof bytes];
        size_t size = rng_between(&random, 1, sizeof bytes);
        rng_fill_compressible(&random, bytes, size, rng_between(&random, 1, 256));
        lzs_widths widths = {.length = rng_between(&random, 0, LZS_WIDTH_MAX)};
        widths.near = rng_between(&random, 0, LZS_WIDTH_MAX);
        widths.far = rng_between(&random, 0, LZS_WIDTH_MAX);
        buffer file = wrapping(size);
        skyroads_put_lzs(&file, bytes, size, widths);
        assert_int_equal(skyroads_reference_unpack(file.data + BLOCK_AT, plainly, size),
                         file.size - BLOCK_AT);
        assert_memory_equal(plainly, bytes, size);
        const harness_result *result = decode_blocks(file);
        expect_ok(result, "skyroads-trekdat");
        expect_bytes(result, "blocks/000.bin", bytes, size);
    }
}

TEST(a_pattern_of_any_period_repeats_to_any_length) {
    for (size_t period = 2; period <= 34; period++) {
        for (size_t length = 2; length <= 50; length++) {
            uint8_t bytes[128];
            for (size_t i = 0; i < period + length; i++) {
                bytes[i] = (uint8_t)(i % period + 1);
            }
            buffer file = wrapping(period + length);
            skyroads_put_lzs(&file, bytes, period + length, (lzs_widths){6, 3, 5});
            expect_bytes(decode_blocks(file), "blocks/000.bin", bytes, period + length);
        }
    }
}

TEST(near_copies_start_two_bytes_back) {
    expect_block(unpack((lzs_widths){2, 1, 1}, ABC "0 0 01", 6), "abcbcb");
    expect_block(unpack((lzs_widths){2, 1, 1}, ABC "0 1 00", 5), "abcab");
}

TEST(far_copies_start_where_near_ones_end) {
    expect_block(unpack((lzs_widths){1, 0, 2}, ABC "10 00 1", 6), "abcabc");
}

TEST(a_copy_past_the_end_is_cut_short) {
    expect_block(unpack((lzs_widths){16, 1, 1}, ABC "0 1 1111111111111111", 7), "abcabca");
}

TEST(a_copy_from_before_the_block_is_damage) {
    const harness_result *result = unpack((lzs_widths){2, 2, 1}, ABC "0 10 00", 5);
    expect_error(result, STATUS_FAILED, RD_CORRUPT, "before the start of its block");
    assert_int_equal(result->fault.offset, BLOCK_AT + LZS_HEADER_SIZE + 4);
}

TEST(fields_have_at_most_16_bits) {
    const lzs_widths widths[] = {{17, 1, 1}, {1, 17, 1}, {1, 1, 17}};
    for (size_t i = 0; i < RD_COUNT(widths); i++) {
        const harness_result *result = unpack(widths[i], ABC, 3);
        expect_error(result, STATUS_FAILED, RD_CORRUPT, "more than 16 bits");
        assert_int_equal(result->fault.offset, BLOCK_AT);
    }
}

TEST(a_block_cut_anywhere_is_truncated) {
    uint8_t bytes[100];
    rng_fill_compressible(&(rng){1}, bytes, sizeof bytes, 256);
    buffer file = wrapping(sizeof bytes);
    skyroads_put_lzs(&file, bytes, sizeof bytes, (lzs_widths){3, 4, 6});
    for (size_t size = BLOCK_AT + LZS_HEADER_SIZE; size < file.size; size++) {
        const harness_result *result =
            decode((decode_case){.name = "TREKDAT.LZS", .bytes = cut_to(file, size)});
        expect_error(result, STATUS_FAILED, RD_TRUNCATED, "the file ends");
        assert_int_equal(result->fault.offset, size);
    }
    buffer_free(&file);
}

TEST(unpacked_bytes_are_charged_to_the_read_limit) {
    static const uint8_t zeros[60000];
    buffer file = wrapping(sizeof zeros);
    skyroads_put_lzs(&file, zeros, sizeof zeros, (lzs_widths){16, 1, 1});
    expect_error(decode((decode_case){"TREKDAT.LZS", file, .limit = "read=50000"}), STATUS_FAILED,
                 RD_LIMIT, "bytes read");
    buffer_free(&file);
}
