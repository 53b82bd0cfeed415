#include "support/kit.h"

enum { KEY = 9, AT_CEL = 48, CEL_SIZE = 32, AT_PIXELS = AT_CEL + CEL_SIZE };

static const uint8_t pixels[] = {1, 2, 3, 3, KEY, KEY};

/* Colours 1 to 3, of which the last may be unused. */
static buffer palette(bool has_flags) {
    buffer out = with_byte(with_byte(filled(0, 37), 25, 1), 29, 3);
    out.data[32] = !has_flags;
    return joined(out, has_flags ? BYTES("\1RGB\1rgb\0xyz") : BYTES("ABCDEFGHI"));
}

static buffer finished(buffer out, unsigned type, size_t at_palette, bool is_packed) {
    put_until(&out, 0, AT_CEL);
    put_and_free(&out, BYTES("\3\0\2\0\0\0\0\0\x09"));
    put_until(&out, 0, AT_CEL + 24);
    put_le32(&out, AT_PIXELS);
    put_le32(&out, is_packed ? AT_PIXELS + 3 : 0);
    put_and_free(&out, is_packed ? BYTES("\x02\x82\xC2\1\2\3") : copy_of(pixels, sizeof pixels));
    set_le32(&out, at_palette, out.size);
    return joined(with_byte(filled(0, 2), 0, (uint8_t)type), joined(out, palette(true)));
}

/* Its second loop mirrors the first. */
static buffer view(void) {
    buffer out = BYTES("\x0E\0\2\0\0\0\0\0\0\0\0\0\x10\x20\0\0\xFF\0\1");
    put_until(&out, 0, 28);
    put_le32(&out, AT_CEL);
    return finished(out, 0x80, 8, true);
}

static buffer picture(void) {
    buffer out = BYTES("\x26\0\0\0\1");
    put_until(&out, 0, 32);
    put_le32(&out, AT_CEL);
    return finished(out, 0x81, 28, false);
}

static buffer common_palette(void) {
    return joined(BYTES("\x8B\0"), palette(false));
}

TEST(a_view_takes_what_its_palette_lacks_from_the_games) {
    const harness_result *result = decode_and_free((decode_case){
        .name = "0.V56", .bytes = view(), .companions = {{"999.PAL", common_palette()}}});
    expect_ok(result, "sci11-view");
    assert_int_equal(result->missing.size, 0);
    expect_picture(result, "loop00/000.png", 3, 2, pixels);
    expect_picture(result, "loop01/000.png", 3, 2, (const uint8_t[]){3, 2, 1, KEY, KEY, 3});
}

TEST(a_colour_that_nothing_gives_is_missing) {
    const harness_result *result = decode_named("PIC.001", picture());
    expect_picture(result, "image.png", 3, 2, pixels);
    expect_missing(result, "999.PAL");
}

TEST(a_picture_without_a_cel_needs_no_whole_palette) {
    expect_error(decode_named("1.P56", cut_by(with_byte(picture(), 2 + 4, 0), 40)), STATUS_FAILED,
                 RD_UNSUPPORTED, "drawing commands");
}

TEST(cuts_are_noticed) {
    expect_cuts_noticed((decode_case){.name = "0.V56", .bytes = view()});
    expect_cuts_noticed((decode_case){.name = "1.P56", .bytes = picture()});
}

CORPUS(sci11_art) {
    add_file(out, NULL, "sci11/999.PAL", common_palette());
    add_file(out, "sci11-view", "sci11/0.V56", view());
    add_file(out, "sci11-picture", "sci11/1.P56", picture());
    add_seed(out, "sci11-view", "lone/2.V56", NULL, with_byte(view(), 2 + 8, 0));
    add_seed(out, "sci11-view", "lone/3.V56", NULL, with_le16(view(), 2 + AT_CEL, UINT16_MAX));
    add_seed(out, "sci11-view", "lone/4.V56", NULL, with_le16(view(), 2 + AT_CEL, 0));
    add_seed(out, "sci11-picture", "lone/5.P56", NULL, with_byte(picture(), 2 + 4, 0));
    add_seed(out, "sci11-picture", "lone/PIC.006", NULL, cut_by(picture(), 3));
}
