#include "support/kit.h"

enum { PALETTE = 0x22, PICTURE = 0x7B, TRUE_COLOR = 0x7F };

static buffer block(unsigned type, unsigned width, unsigned height, buffer data) {
    buffer out = {0};
    put_le32(&out, type);
    put_le16(&out, width);
    put_le16(&out, height);
    put_until(&out, 0, 16);
    return joined(out, data);
}

static buffer attached(buffer first, buffer second) {
    return joined(with_le16(first, 1, (uint16_t)first.size), second);
}

static buffer flat_palette(unsigned level) {
    return block(PALETTE, 256, 3, filled(level, 768));
}

static buffer dot(void) {
    return block(PICTURE, 2, 1, BYTES("\5\xFF"));
}

static buffer shpi(member_list blocks) {
    buffer out = BYTES("SHPIsize");
    put_le32(&out, blocks.count);
    put_text(&out, "GIMX");
    buffer body = {0};
    for (size_t i = 0; i < blocks.count; i++) {
        put_text_field(&out, blocks.at[i].name, 4, 0);
        put_le32(&out, 16 + 8 * blocks.count + body.size);
        put_and_free(&body, blocks.at[i].bytes);
    }
    put_and_free(&out, body);
    set_le32(&out, 4, out.size);
    return out;
}

static buffer art(void) {
    buffer hills = block(PICTURE, 32, 20, art_scene_bytes(32, 20, 0));
    return shpi(
        (member_list){3,
                      {{"hill", attached(hills, block(PALETTE, 256, 3, art_palette_bytes()))},
                       {"!pal", block(PALETTE, 256, 3, art_palette_bytes())},
                       {"walk", block(PICTURE, 16, 16, art_sprite_bytes(16, 16, 0, 255))}}});
}

static unsigned red_of(const harness_result *result, const char *name) {
    return expect_picture(result, name, 2, 1, (const uint8_t *)"\5\xFF")->palette.colors[5].red;
}

TEST(an_attached_palette_counts_unless_the_table_lists_it) {
    member_list blocks = {4,
                          {{"own", attached(dot(), flat_palette(1))},
                           {"a/b", attached(dot(), (buffer){0})},
                           {"next", flat_palette(2)},
                           {"!PAL", flat_palette(3)}}};
    const harness_result *result = decode_named("A.FSH", shpi(blocks));
    expect_ok(result, "ea-shpi");
    assert_int_equal(red_of(result, "images/own.png"), 4);
    assert_int_equal(red_of(result, "images/a_b.png"), 12);
    assert_int_equal(expect_artifact(result, "images/own.png")->palette.colors[255].alpha, 0);
    expect_facts(result, "info.json", "{'entry_count': 4}");
}

TEST(grey_pictures_are_said_to_lack_their_palette) {
    expect_missing(decode_named("A.FSH", shpi((member_list){1, {{"dot", dot()}}})), "!pal");
    member_list blocks = {1, {{"own", attached(dot(), flat_palette(1))}}};
    assert_int_equal(decode_named("A.FSH", shpi(blocks))->missing.size, 0);
}

TEST(a_later_games_picture_is_reported) {
    member_list blocks = {2, {{"new", block(TRUE_COLOR, 1, 1, BYTES("rgb"))}, {"old", dot()}}};
    const harness_result *result = decode_named("A.FSH", shpi(blocks));
    expect_error(result, STATUS_PARTIAL, RD_UNSUPPORTED, "type 7F");
    assert_int_equal(red_of(result, "images/old.png"), 5);
}

TEST(too_many_blocks_are_refused) {
    expect_error(decode_named("A.FSH", with_le16(art(), 8, 8193)), STATUS_FAILED, RD_LIMIT, "8193");
}

TEST(a_bundles_filler_is_not_unread) {
    buffer file = followed_by(shpi((member_list){1, {{"dot", dot()}}}), 'x', 2);
    expect_unread(decode_named("001.bin", file), 0, 0);
}

TEST(its_end_is_known) {
    expect_ends_checked((decode_case){.name = "A.FSH", .bytes = art()});
}

CORPUS(ea_shpi) {
    add_file(out, "ea-shpi", "ART.FSH", art());
}
