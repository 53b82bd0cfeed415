#include "support/kit.h"

enum { WIDTH = 24, HEIGHT = 16, SIZE = WIDTH * HEIGHT };

static buffer cel(void) {
    buffer out = BYTES("\x19\x91");
    put_le16(&out, WIDTH);
    put_le16(&out, HEIGHT);
    put_bytes(&out, RD_LITERAL("\xFE\xFF\7\0\10\0"));
    put_le32(&out, SIZE);
    put_until(&out, 0, 32);
    return joined(joined(out, art_palette_bytes()), art_scene_bytes(WIDTH, HEIGHT, 0));
}

TEST(the_picture_and_its_place_come_back) {
    uint8_t pixels[SIZE];
    art_scene(pixels, WIDTH, HEIGHT, 0);
    const harness_result *result = decode_named("A", cel());
    expect_ok(result, "animator-cel");
    expect_picture(result, "image.png", WIDTH, HEIGHT, pixels);
    expect_facts(result, "info.json", "{'x':-2,'y':7}");

    memset(pixels + SIZE - 30, 0, 30);
    result = decode_named("A", cut_by(cel(), 30));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "30 bytes early");
    expect_picture(result, "image.png", WIDTH, HEIGHT, pixels);
}

TEST(the_size_must_agree_with_the_sides) {
    expect_unknown(decode_named("A", with_le16(cel(), 12, SIZE + 1)));
}

TEST(its_end_is_known) {
    expect_ends_checked((decode_case){.name = "A", .bytes = cel()});
}

CORPUS(animator_cel) {
    add_file(out, "animator-cel", "HILLS.CEL", cel());
}
