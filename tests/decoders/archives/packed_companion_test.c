/* A companion that lies packed under the name that a setup disk gives it. */
#include "support/codecs/lzss_pack.h"
#include "support/kit.h"

static const harness_result *decode_panel(const char *packed_name, uint8_t lost) {
    static const lzss_style style = {
        .word = LZSS_SPLIT, .place_bits = 12, .least_length = 3, .start = 4080};
    buffer plain = corpus_load("jazz/BLOCKS.000");
    buffer packed = BYTES("SZDD\x88\xF0\x27\x33\x41");
    put_u8(&packed, lost);
    put_le32(&packed, plain.size);
    put_and_free(&packed, lzss_pack((rd_span){plain.data, plain.size}, &style));
    buffer_free(&plain);
    return decode_and_free((decode_case){.name = "PANEL.000",
                                         .bytes = corpus_load("jazz/PANEL.000"),
                                         .companions = {{packed_name, packed}}});
}

TEST(it_is_found_under_a_mark) {
    assert_int_equal(decode_panel("BLOCKS.00_", '0')->missing.size, 0);
    assert_int_equal(decode_panel("blocks.00$", 0)->missing.size, 0);
}

TEST(another_last_letter_is_another_file) {
    expect_missing(decode_panel("BLOCKS.00_", '1'), "BLOCKS.000");
}
