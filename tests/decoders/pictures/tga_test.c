#include "stills.h"

enum { MAPPED = 1, TRUE_COLOR = 2, GREY = 3, PACKED = 8 };
enum { ALPHA = 8, RIGHT_TO_LEFT = 0x10, TOP_DOWN = 0x20 };
enum { AT_MAP_FIRST = 3, AT_MAP_BITS = 7 };

typedef struct shape {
    unsigned type, width, height, bits, descriptor;
} shape;

/* The map has entries of 24 bits. */
static buffer tga(shape is, buffer map, buffer pixels) {
    buffer out = BYTES("\3");
    put_u8(&out, map.size > 0);
    put_u8(&out, is.type);
    put_le16(&out, 0);
    put_le16(&out, map.size / RD_RGB);
    put_u8(&out, map.size > 0 ? 24 : 0);
    put_le32(&out, 0);
    put_le16(&out, is.width);
    put_le16(&out, is.height);
    put_u8(&out, is.bits);
    put_u8(&out, is.descriptor);
    put_text(&out, "art");
    if (is.type & PACKED) {
        pixels =
            packbits_pack((packbits){.unit = (uint8_t)(is.bits / 8), .is_targa = true}, pixels);
    }
    return joined(joined(out, map), pixels);
}

static buffer unmapped(shape is, buffer pixels) {
    return tga(is, (buffer){0}, pixels);
}

static buffer hills(void) {
    return tga((shape){MAPPED | PACKED, 47, 30, 8, 0}, blue_first(art_palette_rgb(), RD_RGB),
               reversed(art_scene_bytes(47, 30, 0), 47));
}

static buffer with_footer(buffer file) {
    return joined(file, BYTES("\0\0\0\0\0\0\0\0TRUEVISION-XFILE.\0"));
}

static buffer noise(shape is) {
    const size_t pixel_size = is.bits / 8;
    buffer pixels = blue_first(streaky_bytes(pixel_size * is.width * is.height), pixel_size);
    if (is.descriptor & RIGHT_TO_LEFT) {
        pixels = reversed(reversed(pixels, pixel_size), pixel_size * is.width);
    }
    return unmapped(is,
                    is.descriptor & TOP_DOWN ? pixels : reversed(pixels, pixel_size * is.width));
}

static const harness_result *run(buffer file) {
    return decode_named("a.tga", file);
}

TEST(packets_cross_rows_and_bands_from_every_corner) {
    const shape shapes[] = {{GREY | PACKED, 401, 330, 8, 0},
                            {TRUE_COLOR | PACKED, 201, 230, 24, TOP_DOWN | RIGHT_TO_LEFT},
                            {TRUE_COLOR | PACKED, 201, 170, 32, ALPHA | RIGHT_TO_LEFT},
                            {TRUE_COLOR, 21, 17, 24, TOP_DOWN}};
    for (const shape *is = shapes; is < shapes + RD_COUNT(shapes); is++) {
        const harness_result *result = decode_named("ANY", noise(*is));
        expect_ok(result, "tga");
        expect_image(result, streaky_bytes((size_t)is->width * is->height * (is->bits / 8)));
    }
}

TEST(a_map_may_start_at_any_index) {
    buffer file = tga((shape){MAPPED, 1, 1, 8, 0}, BYTES("abc"), BYTES("\5"));
    expect_entry(expect_image(run(with_le16(file, AT_MAP_FIRST, 5)), BYTES("\5")), 5, "cba\xFF");
}

TEST(alpha_must_be_declared_and_used) {
    expect_image(run(unmapped((shape){TRUE_COLOR, 1, 1, 32, ALPHA}, BYTES("abcd"))), BYTES("cbad"));
    expect_image(run(unmapped((shape){TRUE_COLOR, 1, 1, 32, ALPHA}, BYTES("abc\0"))), BYTES("cba"));
    expect_image(run(unmapped((shape){TRUE_COLOR, 1, 1, 32, 0}, BYTES("abcd"))), BYTES("cba"));
    expect_image(run(unmapped((shape){TRUE_COLOR, 1, 1, 16, 1}, BYTES("\37\x80"))),
                 BYTES("\0\0\xFF"));
}

TEST(grey_of_16_bits_has_alpha_or_a_low_byte) {
    expect_image(run(unmapped((shape){GREY, 1, 1, 16, ALPHA}, BYTES("ab"))), BYTES("aaab"));
    expect_image(run(unmapped((shape){GREY, 1, 1, 16, 0}, BYTES("ab"))), BYTES("bbb"));
}

TEST(without_its_name_it_needs_a_footer_or_an_exact_size) {
    const shape tiny = {GREY, 2, 2, 8, 0};
    expect_unknown(decode_named("ANY", noise(tiny)));
    expect_unknown(decode_named("ANY", followed_by(hills(), 'x', 1)));
    const harness_result *result = decode_named("ANY", with_footer(noise(tiny)));
    expect_ok(result, "tga");
    expect_unread(result, 0, 0);
}

TEST(a_flawed_header_is_named) {
    expect_refused("tga", unmapped((shape){MAPPED, 1, 1, 8, 0}, BYTES("a")), RD_CORRUPT, "type");
    expect_refused("tga", with_byte(hills(), AT_MAP_BITS, 8), RD_CORRUPT, "map is not valid");
    expect_refused("tga", unmapped((shape){GREY, 0, 1, 8, 0}, BYTES("a")), RD_CORRUPT, "no pixels");
    expect_refused("tga", noise((shape){GREY, 1, 1, 8, 0x40}), RD_CORRUPT, "interleaved");
}

TEST(a_tga_knows_its_end) {
    expect_ends_checked((decode_case){.name = "A.TGA", .bytes = hills()});
    expect_padding_ignored((decode_case){.name = "ANY", .bytes = with_footer(hills())});
}

CORPUS(tga) {
    add_file(out, "tga", "HILLS.TGA", hills());
    add_variant(out, "tga", "footer", with_footer(noise((shape){GREY, 9, 9, 16, ALPHA})));
    add_variant(out, "tga", "mirrored", noise((shape){TRUE_COLOR, 9, 9, 24, RIGHT_TO_LEFT}));
    add_variant(out, "tga", "alpha",
                noise((shape){TRUE_COLOR | PACKED, 40, 20, 32, ALPHA | TOP_DOWN}));
    add_seed(out, "tga", "seeds/TGA.DAT", NULL, hills());
}
