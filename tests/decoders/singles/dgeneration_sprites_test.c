#include "support/kit.h"

enum { WIDTH = 12, HEIGHT = 16, WIDTH_AT = 12 };

static buffer sprites(void) {
    buffer out = BYTES("\2\0\x0A\0\0\0\1\0\0\0");
    for (unsigned i = 0; i < 2; i++) {
        put_bytes(&out, (uint8_t[]){3, 4, WIDTH, HEIGHT}, 4);
        put_and_free(&out, art_sprite_bytes(WIDTH, HEIGHT, i, 0));
    }
    return with_le16(out, 4, (uint16_t)(out.size - 10));
}

TEST(frames_take_the_games_palette) {
    const harness_result *result = decode_and_free((decode_case){
        .name = "PLY.VGA", .bytes = sprites(), .companions = {{"DGEN.PAL", filled(2, 768)}}});
    expect_ok(result, "dgeneration-sprites");
    uint8_t pixels[WIDTH * HEIGHT];
    art_sprite(pixels, WIDTH, HEIGHT, 1, 0);
    const artifact *frame = expect_picture(result, "sprites/001.png", WIDTH, HEIGHT, pixels);
    assert_int_equal(frame->palette.colors[1].red, 8);
    assert_int_equal(frame->palette.colors[0].alpha, 0);
    expect_missing(decode_named("PLY.VGA", sprites()), "DGEN.PAL");
}

TEST(frames_must_fill_their_size) {
    expect_unknown(decode_named("PLY.VGA", with_byte(sprites(), WIDTH_AT, 0)));
    expect_ends_checked((decode_case){.name = "PLY.VGA", .bytes = sprites()});
}

CORPUS(dgeneration_sprites) {
    add_file(out, "dgeneration-sprites", "dgeneration/ART.VGA", sprites());
    add_file(out, NULL, "dgeneration/DGEN.PAL", art_palette_bytes());
    add_seed(out, "dgeneration-sprites", "seeds/THIN.VGA", NULL, with_byte(sprites(), WIDTH_AT, 0));
}
