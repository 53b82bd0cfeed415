#include "dib_pack.h"

enum { AT_OFFSET = 10, AT_HEADER = 14, AT_X_DENSITY = 38, AT_Y_DENSITY = 42 };

static buffer bmp(buffer front, buffer pixels) {
    buffer out = BYTES("BM");
    put_le32(&out, AT_HEADER + front.size + pixels.size);
    put_le32(&out, 0);
    put_le32(&out, AT_HEADER + front.size);
    return joined(joined(out, front), pixels);
}

static buffer small(int32_t width, int32_t height, unsigned bits, unsigned method, buffer pixels) {
    return bmp(dib_front((dib_shape){width, height, bits, method}), pixels);
}

/* A header of another size, with these bytes from 40 on. */
static buffer longer(dib_shape is, uint8_t size, buffer rest, buffer pixels) {
    buffer front = joined(with_byte(dib_front(is), 0, size), rest);
    put_until(&front, 0, rd_max(size, front.size));
    return bmp(front, pixels);
}

static buffer hills(void) {
    return small(47, 30, 8, 0, dib_rows(reversed(art_scene_bytes(47, 30, 0), 47), 47));
}

static buffer os2(void) {
    return bmp(BYTES("\14\0\0\0\3\0\1\0\1\0\1\0abcdef"), BYTES("\xA0\0\0\0"));
}

static buffer rle4(void) {
    return small(5, 4, 4, 2,
                 BYTES("\7\x12\0\0"
                       "\0\3\x34\x50\0\2\1\2"
                       "\1\x60\0\1"));
}

static buffer rle24(void) {
    return longer((dib_shape){5, 1, 24, 4}, 64, (buffer){0}, BYTES("\2abc\0\3defghijkl\0\0\1"));
}

static buffer rgba4444(void) {
    buffer masks = BYTES("\0\x0F\0\0\xF0\0\0\0\x0F\0\0\0\0\xF0\0\0");
    return longer((dib_shape){1, 1, 16, 3}, 124, masks, BYTES("\x23\x81\0\0"));
}

static buffer with_masks(unsigned method, buffer masks) {
    return longer((dib_shape){1, 1, 32, method}, 40, masks, BYTES("\xFF\x03\0\x80"));
}

/* Each pixel is a run of its own, but for rows that start with literals. */
static buffer rle8(unsigned width, unsigned height) {
    buffer pixels = reversed(streaky_bytes((size_t)width * height), width);
    buffer codes = {0};
    for (const uint8_t *row = pixels.data; row < pixels.data + pixels.size; row += width) {
        put_be16(&codes, 3);
        put_le32(&codes, rd_le24(row));
        for (size_t x = 3; x < width; x++) {
            put_be16(&codes, 0x100U | row[x]);
        }
        put_be16(&codes, 0);
    }
    buffer_free(&pixels);
    return small((int32_t)width, (int32_t)height, 8, 1, joined(codes, BYTES("\0\1")));
}

static const harness_result *run(buffer file) {
    return decode_named("ANY", file);
}

static void expect_pixels(buffer file, buffer pixels) {
    const harness_result *result = run(file);
    expect_ok(result, "bmp");
    expect_unread(result, 0, 0);
    expect_image(result, pixels);
}

TEST(rows_come_in_order_across_bands_from_either_end) {
    const size_t row_size = 603;
    const size_t size = row_size * 450;
    buffer rows = blue_first(streaky_bytes(size), RD_RGB);
    expect_pixels(small(201, -450, 24, 0, dib_rows(copy_of(rows.data, size), row_size)),
                  streaky_bytes(size));
    expect_pixels(small(201, 450, 24, 0, dib_rows(reversed(rows, row_size), row_size)),
                  streaky_bytes(size));
    expect_pixels(rle8(400, 340), streaky_bytes((size_t)400 * 340));
}

TEST(every_depth_is_unpacked) {
    expect_pixels(os2(), BYTES("\1\0\1"));
    expect_entry(expect_artifact(run(os2()), "image.png"), 1, "fed\xFF");
    expect_pixels(small(3, 1, 2, 0, BYTES("\x6C")), BYTES("\1\2\3"));
    expect_pixels(small(3, 1, 4, 0, BYTES("\x1F\x30")), BYTES("\1\17\3"));
    expect_pixels(small(1, 1, 16, 0, BYTES("\x01\xFE")), BYTES("\xFF\x84\x08"));
    expect_pixels(small(5, 1, 32, 0, BYTES("abc.def.ghi.jkl.mno.")), BYTES("cbafedihglkjonm"));
}

TEST(masks_choose_the_channels) {
    expect_pixels(rgba4444(), BYTES("\x11\x22\x33\x88"));
    expect_pixels(with_masks(3, BYTES("\xFF\x03\0\0\0\0\0\0\0\0\0\xC0")), BYTES("\xFF\0\xAA"));
    expect_pixels(with_masks(6, BYTES("\1\0\0\0\2\0\0\0\0\4\0\0\0\0\0\xFF")),
                  BYTES("\xFF\xFF\0\x80"));
}

TEST(runs_are_clipped_and_jumps_leave_zeros) {
    expect_pixels(rle4(), BYTES("\0\0\0\0\6"
                                "\0\0\0\0\0"
                                "\3\4\5\0\0"
                                "\1\2\1\2\1"));
    expect_pixels(rle24(), BYTES("cbacbafedihglkj"));
    expect_pixels(small(2, 1, 8, 1, BYTES("\2\7")), BYTES("\7\7"));
}

TEST(an_offset_that_forgets_the_palette_is_corrected) {
    expect_pixels(with_le16(hills(), AT_OFFSET, 54), art_scene_bytes(47, 30, 0));
    expect_pixels(with_le16(hills(), AT_OFFSET, 0), art_scene_bytes(47, 30, 0));
}

static buffer without_palette(void) {
    return bmp(cut_to(dib_front((dib_shape){1, 1, 4, 0}), 40), BYTES("\x30\0\0\0"));
}

TEST(without_a_palette_it_is_grey) {
    expect_entry(expect_image(run(without_palette()), BYTES("\3")), 3, "\x33\x33\x33\xFF");
}

static buffer bare(void) {
    return joined(dib_front((dib_shape){1, 1, 24, 0}), BYTES("abc\0"));
}

TEST(a_bare_bitmap_needs_its_name) {
    expect_image(decode_named("a.dib", bare()), BYTES("cba"));
    expect_unknown(run(bare()));
}

TEST(unequal_densities_give_the_aspect) {
    buffer file = with_le16(with_le16(hills(), AT_X_DENSITY, 200), AT_Y_DENSITY, 100);
    rd_aspect aspect = expect_artifact(run(file), "image.png")->shape.aspect;
    assert_int_equal(2 * aspect.width, aspect.height);
    assert_int_not_equal(aspect.width, 0);
}

TEST(a_cut_keeps_the_bottom_rows) {
    const harness_result *result = run(small(2, 3, 8, 0, BYTES("\1\2\0\0\3")));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "ends");
    expect_image(result, BYTES("\0\0\3\0\1\2"));
}

TEST(a_tiny_bitmap_cannot_claim_a_huge_picture) {
    const harness_result *result = run(small(65535, 65535, 8, 1, BYTES("\0\1")));
    expect_error(result, STATUS_PARTIAL, RD_LIMIT, "of 65535 rows");
    assert_in_range(expect_artifact(result, "image.png")->shape.height, 1, 70);
}

TEST(what_cannot_be_read_is_named) {
    expect_refused("bmp", small(0, 1, 24, 0, BYTES("a")), RD_CORRUPT, "no pixels");
    expect_refused("bmp", small(70000, 1, 24, 0, BYTES("a")), RD_LIMIT, "65535");
    expect_refused("bmp", small(1, 1, 64, 0, BYTES("a")), RD_UNSUPPORTED, "64 bits");
    expect_refused("bmp", small(1, 1, 0, 5, BYTES("a")), RD_UNSUPPORTED, "PNG");
    expect_refused("bmp", small(1, 1, 24, 9, BYTES("a")), RD_UNSUPPORTED, "compression 9");
    expect_refused("bmp", small(1, 1, 24, 1, BYTES("a")), RD_CORRUPT, "rle8");
    expect_refused("bmp", with_masks(3, filled(5, 12)), RD_CORRUPT, "masks");
    expect_refused("bmp", with_le16(hills(), AT_OFFSET, 20), RD_CORRUPT, "inside the header");
    expect_refused("bmp", with_byte(hills(), AT_HEADER, 41), RD_CORRUPT, "41 bytes");
}

TEST(a_bitmap_knows_its_end) {
    expect_ends_checked((decode_case){.name = "A", .bytes = hills()});
    expect_ends_checked((decode_case){.name = "A", .bytes = rle8(20, 9)});
}

TEST(only_a_bitmap_that_fills_its_stated_size_is_carved) {
    buffer file = rle4();
    expect_carved(file, "bmp", file.size);
    expect_carved(small(4, 4, 8, 0, filled(1, 12)), "bmp", 0);
    expect_carved(small(4, 4, 8, 0, filled(1, 20)), "bmp", 0);
    expect_carved_behind(hills(), "bmp", "bmp");
}

CORPUS(bmp) {
    add_file(out, "bmp", "HILLS.BMP", hills());
    add_variant(out, "bmp", "os2", os2());
    add_variant(out, "bmp", "rle4", rle4());
    add_variant(out, "bmp", "rle8", rle8(40, 14));
    add_variant(out, "bmp", "rle24", rle24());
    add_variant(out, "bmp", "alpha", rgba4444());
    add_variant(out, "bmp", "masks", with_masks(6, BYTES("\1\0\0\0\2\0\0\0\0\0\0\0\0\0\0\xFF")));
    add_variant(out, "bmp", "top-down", small(9, -2, 32, 0, streaky_bytes(72)));
    add_variant(out, "bmp", "bands", small(600, 600, 8, 1, BYTES("\5\5\0\2\1\xFF\0\1")));
    add_variant(out, "bmp", "grey", without_palette());
    add_seed(out, "bmp", "seeds/BARE.DIB", NULL, bare());
}
