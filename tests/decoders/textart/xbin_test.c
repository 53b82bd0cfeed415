#include "art.h"

enum { PALETTE = 1, FONT = 2, PACKED = 4, ICE = 8, LARGE_FONT = 16, HEIGHT_AT = 9 };

#define RUNS "\001a\1b\2\101c\3\4\201\5de\301f\6"
#define CELLS "a\1b\2c\3c\4d\5e\5f\6f\6"

/* Its font is 2 high, and each glyph is the character's bits over an empty row. */
static buffer xbin(unsigned columns, unsigned rows, unsigned flags, buffer cells) {
    buffer file = BYTES("XBIN\x1A");
    put_le16(&file, columns);
    put_le16(&file, rows);
    put_u8(&file, flags & FONT ? 2 : 16);
    put_u8(&file, flags);
    for (unsigned i = 0; flags & PALETTE && i < 48; i++) {
        put_u8(&file, 63 - i);
    }
    for (unsigned i = 0; flags & FONT && i < 256; i++) {
        put_le16(&file, i);
    }
    return joined(file, cells);
}

static buffer packed(void) {
    return xbin(4, 2, PACKED, BYTES(RUNS));
}

TEST(runs_of_all_kinds_give_their_cells) {
    expect_cells(decode_named("A", packed()), BYTES(CELLS));
    expect_cells(decode_named("A", xbin(1, 7, PACKED, BYTES(RUNS))), cut_by(BYTES(CELLS), 2));
}

TEST(its_own_font_is_drawn) {
    const harness_result *result =
        decode_named("A", xbin(1, 1, PALETTE | FONT | ICE, BYTES("\xC1\x92")));
    expect_picture(result, "screen.png", 8, 2,
                   (const uint8_t[]){2, 2, 9, 9, 9, 9, 9, 2, 9, 9, 9, 9, 9, 9, 9, 9});
}

TEST(it_stays_xbin_whatever_sauce_says) {
    const harness_result *result =
        decode_named("A", with_sauce(packed(), (sauce_fields){1, 1, 80, 1, NULL}));
    expect_ok(result, "xbin");
    expect_facts(result, "info.json", "{'columns': 4, 'ice_colors': false}");
}

TEST(a_cut_keeps_the_whole_runs) {
    const harness_result *result = decode_named("A", cut_by(packed(), 1));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "ends");
    expect_text(result, "screen.txt", "abcc\nde  \n");
    result = decode_named("A", xbin(2, 65535, PACKED, BYTES(RUNS)));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "ends");
    expect_cells(result, BYTES(CELLS));
}

TEST(an_xbin_knows_its_end) {
    expect_ends_checked((decode_case){.name = "A", .bytes = packed()});
    expect_ends_checked((decode_case){.name = "A", .bytes = xbin(4, 2, 0, BYTES(CELLS))});
}

static buffer huge(void) {
    return xbin(65535, 65535, PACKED, filled(0xFF, 190000));
}

TEST(refusals_name_their_cause) {
    expect_error(decode_named("A", xbin(1, 1, LARGE_FONT, BYTES("ab"))), STATUS_FAILED,
                 RD_UNSUPPORTED, "512");
    expect_error(decode_named("A", xbin(0, 0, FONT, BYTES(""))), STATUS_FAILED, RD_UNSUPPORTED,
                 "no screen");
    expect_error(decode_named("A", with_byte(xbin(1, 1, FONT, BYTES("ab")), HEIGHT_AT, 0)),
                 STATUS_FAILED, RD_CORRUPT, "0 pixels high");
    expect_error(decode_named("A", huge()), STATUS_FAILED, RD_LIMIT, "4000000 characters");
}

CORPUS(xbin) {
    add_file(out, "xbin", "BANDS.XB", xbin(24, 8, PALETTE | FONT | ICE, band_cells(24, 8)));
    add_seed(out, "xbin", "seeds/PACKED.XB", NULL, packed());
    add_seed(out, "xbin", "seeds/CUT.XB", NULL, cut_by(packed(), 1));
    add_seed(out, "xbin", "seeds/512.XB", NULL, xbin(0, 0, LARGE_FONT, BYTES("")));
    add_seed(out, "xbin", "seeds/FLAT.XB", NULL,
             with_byte(xbin(1, 1, FONT, BYTES("")), HEIGHT_AT, 0));
}
