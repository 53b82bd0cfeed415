#include "keen1_fixture.h"

static buffer sprite_file(bool is_packed) {
    return stored(planes_of(sprite_pixels(), 5), is_packed);
}

static decode_case latch(buffer file, buffer head) {
    return (decode_case){
        .name = "egalatch.ck1", .bytes = file, .companions = {{"EGAHEAD.CK1", head}}};
}

static decode_case sprites(buffer file, buffer head) {
    return (decode_case){
        .name = "EGASPRIT.CK1", .bytes = file, .companions = {{"EGAHEAD.CK1", head}}};
}

TEST(the_latch_comes_back_packed_or_plain) {
    buffer pixels = latch_pixels();
    for (unsigned flags = 0; flags < 4; flags++) {
        const harness_result *result =
            decode_and_free(latch(latch_file(flags >= 2), head_file(flags)));
        expect_ok(result, "keen1-latch");
        expect_region(expect_picture(result, "font.png", 128, 8, NULL), 8, 0, 8, 8,
                      pixels.data + 64);
        expect_region(expect_picture(result, "tiles.png", 208, 16, NULL), 32, 0, 16, 16,
                      pixels.data + TILES_PIXEL + 512);
        expect_picture(result, "pictures/000.png", WIDE, HIGH, pixels.data + PICTURE_PIXEL);
        expect_no_artifact(result, "pictures/001.png");
        expect_facts(result, "info.json",
                     "{'tile_count': 6, 'pictures': [{'name': 'HILLSIDE', 'width': 24}, {}]}");
    }
    buffer_free(&pixels);
}

TEST(sprites_come_back_with_masks_and_hit_boxes) {
    buffer pixels = sprite_pixels();
    for (unsigned flags = 0; flags < 4; flags++) {
        const harness_result *result =
            decode_and_free(sprites(sprite_file(flags % 2 == 1), head_file(flags)));
        expect_ok(result, "keen1-sprites");
        expect_picture(result, "sprites/001.png", WIDE, HIGH, pixels.data + AREA);
        expect_facts(result, "info.json",
                     "{'sprites': [{'hitbox': [-1, 2, 23, 19]}, {'name': 'WALK'}]}");
    }
    buffer_free(&pixels);
}

TEST(nothing_comes_without_a_usable_head) {
    expect_error(decode_named("EGALATCH.CK2", latch_file(false)), STATUS_FAILED,
                 RD_MISSING_COMPANION, "EGAHEAD.CK2");
    expect_error(decode_and_free(latch(latch_file(false), cut_to(head_file(0), 47))), STATUS_FAILED,
                 RD_TRUNCATED, "companion EGAHEAD");
    expect_error(decode_and_free(latch(latch_file(false), with_byte(head_file(0), 3, 1))),
                 STATUS_FAILED, RD_CORRUPT, "gives a plane");
}

TEST(a_bad_entry_costs_only_itself) {
    const harness_result *result = decode_and_free(
        sprites(sprite_file(false), with_le16(head_file(0), SPRITE_TABLE_AT + 6, 99)));
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "sprites/000.png outside");
    expect_artifact(result, "sprites/001.png");
    result = decode_and_free(sprites(sprite_file(false), cut_by(head_file(0), 120)));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "companion EGAHEAD");
    expect_artifact(result, "sprites/000.png");
}

TEST(the_packing_must_fit_the_head) {
    expect_error(decode_and_free(latch(with_le16(latch_file(true), 0, 9), head_file(3))),
                 STATUS_FAILED, RD_CORRUPT, "unpacks to 9");
    expect_error(decode_and_free(latch(with_le16(latch_file(true), 4, 17), head_file(3))),
                 STATUS_FAILED, RD_CORRUPT, "17 bits");
}

TEST(the_planes_end_is_known) {
    expect_ends_checked(latch(latch_file(false), head_file(0)));
    expect_cuts_noticed(sprites(sprite_file(true), head_file(3)));
}

static void add_seeds(corpus *out, const char *extension, buffer head, buffer latch_bytes) {
    add_seed(out, NULL, rd_print("early-seeds/EGAHEAD.%s", extension).chars, NULL, head);
    add_seed(out, "keen1-latch", rd_print("early-seeds/EGALATCH.%s", extension).chars, NULL,
             latch_bytes);
    add_seed(out, "keen1-sprites", rd_print("early-seeds/EGASPRIT.%s", extension).chars, NULL,
             sprite_file(false));
}

CORPUS(keen1_graphics) {
    add_file(out, NULL, "early/EGAHEAD.CK1", head_file(3));
    add_file(out, "keen1-latch", "early/EGALATCH.CK1", latch_file(true));
    add_file(out, "keen1-sprites", "early/EGASPRIT.CK1", sprite_file(true));
    add_seeds(out, "CK2", head_file(0), latch_file(false));
    add_seeds(out, "CK3", with_le16(head_file(0), 28, 999), latch_file(false));
    add_seeds(out, "CK4", with_le16(head_file(0), 0, 0), latch_file(false));
    add_seeds(out, "CK5", head_file(3), with_le16(latch_file(true), 0, 9));
    add_seeds(out, "CK6", cut_by(head_file(2), 120), with_le16(latch_file(true), 4, 17));
}
