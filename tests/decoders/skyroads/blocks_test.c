#include "encoders/skyroads/encode.h"
#include "support/decode.h"
#include "support/variants.h"

static const rd_span first = {(const uint8_t *)"one one one", 11};
static const rd_span second = {(const uint8_t *)"two", 3};

static buffer trekdat(void) {
    return skyroads_encode_trekdat((const rd_span[]){first, second}, 2);
}

static buffer muzax(void) {
    return skyroads_encode_muzax((const rd_span[]){first, {0}, second, {0}}, 4);
}

TEST(blocks_follow_each_other_to_the_padding) {
    const harness_result *result = decode_named("trekdat.lzs", followed_by(trekdat(), 0, 9));
    expect_ok(result, "skyroads-trekdat");
    expect_bytes(result, "blocks/000.bin", first.data, first.size);
    expect_bytes(result, "blocks/001.bin", second.data, second.size);
    expect_facts(result, "info.json", "{'block_count': 2}");
}

TEST(songs_keep_the_numbers_of_their_entries) {
    const harness_result *result = decode_named("muzax.lzs", muzax());
    expect_ok(result, "skyroads-muzax");
    expect_bytes(result, "blocks/000.bin", first.data, first.size);
    expect_no_artifact(result, "blocks/001.bin");
    expect_bytes(result, "blocks/002.bin", second.data, second.size);
    expect_facts(result, "info.json", "{'instrument_counts': [7, 9]}");
}

TEST(both_need_their_name_and_a_likely_start) {
    expect_unknown(decode_named("OTHER.LZS", trekdat()));
    expect_unknown(decode_named("OTHER.LZS", muzax()));
    expect_unknown(decode_named("TREKDAT.LZS", with_byte(trekdat(), 4, 17)));
    expect_unknown(decode_named("MUZAX.LZS", with_le16(muzax(), 0, 25)));
}

TEST(damage_keeps_the_blocks_before_it) {
    const harness_result *result = decode_named("TREKDAT.LZS", cut_by(trekdat(), 1));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "the file ends");
    expect_facts(result, "info.json", "{'block_count': 1}");
    expect_error(decode_named("TREKDAT.LZS", with_le16(trekdat(), 2, 0)), STATUS_FAILED, RD_CORRUPT,
                 "block 0 is empty");
}

TEST(damage_keeps_the_songs_before_it) {
    const harness_result *result = decode_named("MUZAX.LZS", cut_by(muzax(), 1));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "the file ends");
    expect_facts(result, "info.json", "{'instrument_counts': [7]}");
    result = decode_named("MUZAX.LZS", with_le16(muzax(), 12, 23));
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "song 2 starts inside");
    assert_int_equal(result->fault.offset, 12);
}

TEST(forced_songs_need_a_table) {
    decode_case input = {"any", with_le16(muzax(), 0, 0), .format = "skyroads-muzax"};
    expect_error(decode(input), STATUS_FAILED, RD_CORRUPT, "cannot have 0 bytes");
    buffer_free(&input.bytes);
}
