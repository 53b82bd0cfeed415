#include "art.h"

static buffer bsave(unsigned segment, unsigned rows) {
    buffer file = BYTES("\xFD");
    put_le16(&file, segment);
    put_le16(&file, 0);
    put_le16(&file, 160 * (uint64_t)rows);
    return joined(file, band_cells(80, rows));
}

TEST(both_adapters_memory_is_a_screen) {
    expect_cells(decode_named("A", bsave(0xB800, 3)), band_cells(80, 3));
    expect_ok(decode_named("A", followed_by(bsave(0xB000, 1), 0x1A, 512)), "bsave-text");
    expect_unknown(decode_named("A", bsave(0x1234, 3)));
}

TEST(a_bsave_knows_its_end) {
    decode_case input = {.name = "A", .bytes = bsave(0xB800, 2), .format = "bsave-text"};
    expect_ends_checked(input);
}

CORPUS(bsave_text) {
    add_file(out, "bsave-text", "BANDS.BSV", bsave(0xB800, 5));
    add_seed(out, "bsave-text", "seeds/CUT.BSV", NULL, cut_by(bsave(0xB000, 2), 9));
}
