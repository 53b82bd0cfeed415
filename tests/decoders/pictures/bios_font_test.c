#include "support/kit.h"

/* A box around the bits of each character's number; the space, stop and hyphen are themselves. */
static buffer font(size_t height) {
    buffer out = filled(0, 256 * height);
    for (size_t character = '0'; character < 256; character++) {
        uint8_t *glyph = out.data + character * height;
        memset(glyph, 0x82, height - 1);
        glyph[0] = glyph[height - 2] = 0xFE;
        glyph[height / 2] = (uint8_t)character;
    }
    out.data['.' * height + height - 2] = 0x10;
    out.data['-' * height + height / 2] = 0x7C;
    return out;
}

TEST(glyphs_are_drawn_16_across) {
    static const uint32_t heights[] = {8, 14, 16};
    for (size_t i = 0; i < RD_COUNT(heights); i++) {
        uint32_t height = heights[i];
        const harness_result *result = decode_named("A.FNT", font(height));
        expect_ok(result, "bios-font");
        expect_region(expect_picture(result, "font.png", 128, 16 * height, NULL), 8 * ('-' % 16),
                      '-' / 16 * height + height / 2, 8, 1, (const uint8_t *)"\0\1\1\1\1\1\0");
    }
}

TEST(each_clue_is_needed) {
    expect_unknown(decode_named("A", with_byte(font(8), (size_t)' ' * 8, 1)));
    expect_unknown(decode_named("A", with_byte(font(8), '.' * 8 + 6, 0)));
    expect_unknown(decode_named("A", with_byte(font(8), '-' * 8 + 4, 0)));
    expect_unknown(decode_named("A", with_byte(font(8), 'Z' * 8 + 4, 'A')));
}

TEST(a_font_is_cut_from_a_larger_file) {
    buffer file = joined(filled(1, 9000), font(9));
    expect_error(decode((decode_case){"A", file, .format = "bios-font"}), STATUS_FAILED,
                 RD_UNSUPPORTED, "give a height");
    expect_error(decode((decode_case){"A", file, "bios-font", .options = "offset=9000 height=10"}),
                 STATUS_PARTIAL, RD_TRUNCATED, "256 bytes");
    expect_facts(decode_and_free((decode_case){"A", file, "bios-font", .options = "offset=9000"}),
                 "info.json", "{'glyph_width': 8, 'glyph_height': 9}");
}

CORPUS(bios_font) {
    add_file(out, "bios-font", "BOXES.F08", font(8));
    add_seed(out, "bios-font", "seeds/TWINS.F14", NULL, with_byte(font(14), 'Z' * 14 + 7, 'A'));
    add_seed(out, "bios-font", "seeds/CUT.F16", "height=16 offset=9", font(16));
    add_seed(out, "bios-font", "seeds/TALL.FNT", NULL, font(33));
}
