#include "support/kit.h"

enum { FIRST_SOURCE_AT = 46 };

/* Colour 1 is red. The first block has 32 pixels, of colours 1 and 2 by eights; the rest is 0. */
static buffer picture(void) {
    buffer out = BYTES("\x2E\0\x2A\0\0\0\0\7\0");
    put_fill(&out, 0, 28);
    put_bytes(&out, RD_LITERAL("\xFF\0\0\xFF\0\0\0\0\x88\x22\0"));
    put_bytes(&out, RD_LITERAL("\7\0\1\0\xFF"));
    put_le16(&out, 32000 - 16 - 1);
    put_le32(&out, 0);
    return out;
}

TEST(blocks_give_a_screen) {
    const harness_result *result = decode_named("CSHOP.PI1", picture());
    expect_ok(result, "gods-picture");
    const artifact *screen = expect_picture(result, "image.png", 320, 200, NULL);
    expect_region(screen, 23, 0, 10, 1, (uint8_t[]){1, 2, 2, 2, 2, 2, 2, 2, 2, 0});
    assert_int_equal(screen->palette.colors[1].red, 255);
    assert_int_equal(screen->palette.colors[1].green, 0);
    expect_ends_checked((decode_case){.name = "CSHOP.PI1", .bytes = picture()});
}

TEST(a_copy_from_ahead_is_a_stranger) {
    expect_unknown(decode_named("CSHOP.PI1", with_byte(picture(), FIRST_SOURCE_AT, 99)));
}

CORPUS(gods_picture) {
    add_file(out, "gods-picture", "STRIPES.PI1", picture());
    add_seed(out, "gods-picture", "seeds/AHEAD.PI1", NULL,
             with_byte(picture(), FIRST_SOURCE_AT, 99));
}
