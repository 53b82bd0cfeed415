#include "westwood.h"

enum { WIDTH = 12, HEIGHT = 10, COUNT = 3, TABLE = 14, BODY = TABLE + 8 * (COUNT + 2) };

static buffer sprite(unsigned variant) {
    return art_sprite_bytes(WIDTH, HEIGHT, variant, 0);
}

/* A key frame, a delta on it, and a delta on that. */
static buffer keyframes(void) {
    static const uint32_t kinds[COUNT] = {0x80, 0x40, 0x20};
    buffer out = filled(0, BODY);
    set_le16(&out, 0, COUNT);
    set_le32(&out, 6, WIDTH | HEIGHT << 16);
    set_le32(&out, TABLE + 8 + 4, BODY);
    for (unsigned i = 0; i < COUNT; i++) {
        set_le32(&out, TABLE + (size_t)8 * i, out.size | kinds[i] << 24);
        if (i == 0) {
            put_and_free(&out, westwood_packed(sprite(0)));
            continue;
        }
        buffer before = sprite(i - 1);
        buffer after = sprite(i);
        put_and_free(&out, westwood_delta(before, after));
        buffer_free(&before);
        buffer_free(&after);
    }
    set_le32(&out, TABLE + 8 * COUNT, out.size);
    return out;
}

TEST(deltas_build_on_keys_and_on_each_other) {
    const harness_result *result = decode_and_free((decode_case){
        .name = "A.SHP", .bytes = keyframes(), .companions = {{"35F90A09.bin", filled(63, 768)}}});
    expect_ok(result, "westwood-keyframes");
    for (unsigned i = 0; i < COUNT; i++) {
        buffer pixels = sprite(i);
        const artifact *picture = expect_picture(result, rd_print("sprites/%03u.png", i).chars,
                                                 WIDTH, HEIGHT, pixels.data);
        assert_int_equal(picture->palette.colors[1].red, 255);
        assert_int_equal(picture->palette.colors[4].alpha, 128);
        buffer_free(&pixels);
    }
}

TEST(a_lost_frame_takes_those_that_build_on_it) {
    const harness_result *result = decode_named("A.SHP", with_byte(keyframes(), TABLE + 11, 1));
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "no valid frame");
    expect_missing(result, "TEMPERAT.PAL");
    expect_no_artifact(result, "sprites/002.png");
}

TEST(the_end_of_keyframes_is_known) {
    expect_ends_checked((decode_case){.name = "A.SHP", .bytes = keyframes()});
}

CORPUS(westwood_keyframes) {
    add_file(out, "westwood-keyframes", "conquer/ART.SHP", keyframes());
    add_file(out, NULL, "conquer/TEMPERAT.PAL", art_palette_bytes());
    static const uint8_t damage[][2] = {{0, 0}, {6, 0}, {6, 99}, {7, 9}, {8, 0}, {9, 9}, {25, 1}};
    for (unsigned i = 0; i < RD_COUNT(damage); i++) {
        add_seed(out, "westwood-keyframes", rd_print("seeds/KEYS%u.SHP", i).chars, NULL,
                 with_byte(keyframes(), damage[i][0], damage[i][1]));
    }
}
