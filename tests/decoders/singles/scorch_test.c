#include "support/kit.h"

enum { WIDTH = 24, HEIGHT = 12, PALETTE_AT = 24, COLUMNS_AT = PALETTE_AT + 48 };

/* Its columns rise and fall by one pixel. */
static unsigned column_height(unsigned x) {
    return x < HEIGHT ? x + 1 : WIDTH - x;
}

static uint8_t rock(unsigned x, unsigned level) {
    return level < column_height(x) ? (uint8_t)(1 + (x + level) % 15) : 0;
}

static buffer mountain(void) {
    buffer out = BYTES("MT\xBE\xEF\0\1");
    put_le16(&out, WIDTH);
    put_le16(&out, 1);
    put_le16(&out, HEIGHT);
    put_le16(&out, 16);
    put_until(&out, 0, PALETTE_AT);
    put_and_free(&out, cut_to(art_palette_rgb(), 48));
    for (unsigned x = 0; x < WIDTH; x++) {
        put_le16(&out, column_height(x));
        for (unsigned level = 0; level < column_height(x); level += 2) {
            put_u8(&out, rock(x, level) | (unsigned)rock(x, level + 1) << 4);
        }
    }
    return out;
}

TEST(columns_rise_from_the_ground) {
    uint8_t pixels[WIDTH * HEIGHT];
    for (unsigned i = 0; i < sizeof pixels; i++) {
        pixels[i] = rock(i % WIDTH, HEIGHT - 1 - i / WIDTH);
    }
    const harness_result *result = decode_named("A.MTN", mountain());
    expect_ok(result, "scorch-mtn");
    const artifact *picture = expect_picture(result, "image.png", WIDTH, HEIGHT, pixels);
    assert_int_equal(picture->palette.colors[0].alpha, 0);
    expect_ends_checked((decode_case){.name = "A.MTN", .bytes = mountain()});
}

TEST(a_bad_mountain_names_its_fault) {
    expect_error(decode_named("A.MTN", with_byte(mountain(), 5, 2)), STATUS_FAILED, RD_UNSUPPORTED,
                 "version 1");
    expect_error(decode_named("A.MTN", with_le16(mountain(), 6, 0)), STATUS_FAILED, RD_CORRUPT,
                 "a side");
    expect_error(decode_named("A.MTN", with_le16(mountain(), COLUMNS_AT, HEIGHT + 1)),
                 STATUS_PARTIAL, RD_CORRUPT, "higher");
}

CORPUS(scorch) {
    add_file(out, "scorch-mtn", "PEAK.MTN", mountain());
    add_seed(out, "scorch-mtn", "seeds/V2.MTN", NULL, with_byte(mountain(), 5, 2));
    add_seed(out, "scorch-mtn", "seeds/THIN.MTN", NULL, with_le16(mountain(), 6, 0));
    add_seed(out, "scorch-mtn", "seeds/HIGH.MTN", NULL, with_le16(mountain(), COLUMNS_AT, 99));
}
