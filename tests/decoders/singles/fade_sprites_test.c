#include "support/kit.h"

/* A blank node and the root come first, so the first of these has the key 2. They are freed. */
static buffer tree(const buffer *nodes, size_t count) {
    buffer out = {0};
    buffer data = {0};
    put_le32(&out, count + 2);
    put_fill(&out, 0, 20);
    put_le32(&out, 2);
    for (size_t i = 0; i < count; i++) {
        put_le32(&out, data.size);
        put_le32(&out, nodes[i].size);
        put_le32(&out, 0);
        put_and_free(&data, nodes[i]);
    }
    return joined(out, data);
}

/* A plain sprite, and a packed texture. */
static buffer sprites(void) {
    return tree((buffer[]){BYTES("\3\0\2\0\0\0\6\0\6\0\1\2\3\4\5\6"),
                           BYTES("\3\0\2\0\x09\0\6\0\5\0\3\1\2\x12\0")},
                2);
}

static buffer palettes(void) {
    return tree((buffer[]){filled(9, 768), filled(0, 1040), filled(200, 768), filled(1, 1040)}, 4);
}

static buffer wrong_sides(void) {
    return with_byte(sprites(), 52, 4);
}

TEST(sprites_and_textures_take_a_rooms_palette) {
    const harness_result *result = decode_and_free((decode_case){
        .name = "LEVEL1.SPR", .bytes = sprites(), .companions = {{"LEVEL1.PAL", palettes()}}});
    expect_ok(result, "fade-sprites");
    const artifact *sprite =
        expect_picture(result, "sprites/0002.png", 3, 2, (uint8_t[]){1, 2, 3, 4, 5, 6});
    assert_int_equal(sprite->palette.colors[1].red, 200);
    assert_int_equal(sprite->palette.colors[0].alpha, 0);
    expect_picture(result, "sprites/0003.png", 3, 2, (uint8_t[]){1, 1, 1, 2, 2, 2});
    expect_missing(decode_named("LEVEL1.SPR", sprites()), "LEVEL1.PAL");
}

TEST(damage_costs_one_sprite) {
    const harness_result *result = decode_named("LEVEL1.SPR", wrong_sides());
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "sprite 2");
    expect_artifact(result, "sprites/0003.png");
    expect_ends_checked((decode_case){.name = "LEVEL1.SPR", .bytes = sprites()});
}

CORPUS(fade_sprites) {
    add_file(out, "fade-sprites", "fade/LEVEL1.SPR", sprites());
    add_file(out, NULL, "fade/LEVEL1.PAL", palettes());
    add_seed(out, "fade-sprites", "seeds/SIDES.SPR", NULL, wrong_sides());
    add_seed(out, "fade-sprites", "seeds/FAR.SPR", NULL, with_byte(sprites(), 82, 9));
}
