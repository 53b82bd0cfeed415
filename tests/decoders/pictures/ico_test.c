#include "dib_pack.h"

enum { AT_FIRST_SIZE = 14 };

/* The table's sides and depths are left 0. */
static buffer icons(size_t count, const buffer *images) {
    buffer out = BYTES("\0\0\1\0");
    buffer data = {0};
    put_le16(&out, count);
    for (size_t i = 0; i < count; i++) {
        put_fill(&out, 0, 8);
        put_le32(&out, images[i].size);
        put_le32(&out, 6 + 16 * count + data.size);
        put_and_free(&data, images[i]);
    }
    return joined(out, data);
}

static buffer icon(buffer image) {
    return icons(1, &image);
}

/* Two pixels, of which the mask hides the second. */
static buffer pair(unsigned bits, buffer colors) {
    buffer row = dib_rows(colors, colors.size);
    return joined(joined(dib_front((dib_shape){2, 2, bits, 0}), row), BYTES("\x40\0\0\0"));
}

static buffer creature(void) {
    enum { SIDE = 32 };
    buffer pixels = reversed(art_sprite_bytes(SIDE, SIDE, 0, 0), SIDE);
    buffer mask = {0};
    bit_writer bits = {.out = &mask};
    for (size_t i = 0; i < pixels.size; i++) {
        put_bits(&bits, pixels.data[i] == 0, 1);
    }
    return icon(joined(joined(dib_front((dib_shape){SIDE, 2 * SIDE, 8, 0}), pixels), mask));
}

static buffer mixed(void) {
    return icons(4, (buffer[]){pair(24, BYTES("abcdef")), followed_by(BYTES("\x89PNG"), 1, 40),
                               pair(3, BYTES("a")), pair(1, BYTES("\0"))});
}

static void expect_pair(buffer image, const char rgba[static 8]) {
    const harness_result *result = decode_named("ANY", icon(image));
    expect_ok(result, "ico");
    expect_bytes(result, "icons/00.png", rgba, 8);
}

TEST(the_mask_gives_alpha_and_keeps_the_colour) {
    expect_pair(pair(24, BYTES("abcdef")), "cba\xFF"
                                           "fed\0");
    expect_pair(pair(1, BYTES("\0")), "\0\0\0\xFF\0\0\0\0");
    expect_pair(pair(32, BYTES("abc\0def\0")), "cba\xFF"
                                               "fed\0");
}

TEST(alpha_of_its_own_needs_no_mask) {
    expect_pair(cut_by(pair(32, BYTES("abc\0def\7")), 4), "cba\0fed\7");
}

TEST(a_png_is_a_member_and_a_damaged_image_costs_only_itself) {
    const harness_result *result = decode_named("ANY", mixed());
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "image 2: pixels of 3 bits");
    expect_bytes(result, "icons/01.bin", NULL, 44);
    expect_picture(result, "icons/03.png", 2, 1, NULL);
    expect_facts(result, "info.json",
                 "{'images': [{'png': false, 'bits': 24}, {'png': true}, {}, {'height': 1}]}");
}

TEST(a_cut_file_or_a_wrong_table_needs_the_name) {
    expect_unknown(decode_named("ANY", cut_by(creature(), 9)));
    expect_error(decode_named("a.ico", cut_by(creature(), 9)), STATUS_PARTIAL, RD_TRUNCATED,
                 "ends");
    expect_ok(decode_named("A.CUR", with_le16(creature(), AT_FIRST_SIZE, 8)), "ico");
}

TEST(a_huge_icon_is_refused) {
    expect_refused("ico", icon(dib_front((dib_shape){9999, 2, 1, 0})), RD_LIMIT, "512");
}

TEST(an_icon_knows_its_end) {
    expect_ends_checked((decode_case){.name = "A.ICO", .bytes = creature()});
}

CORPUS(ico) {
    add_file(out, "ico", "CREATURE.ICO", creature());
    add_variant(out, "ico", "mixed", mixed());
    add_variant(out, "ico", "alpha", icon(pair(32, BYTES("abc\0def\7"))));
    add_variant(out, "ico", "cut", cut_by(creature(), 9));
}
