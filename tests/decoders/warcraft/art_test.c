#include "support/kit.h"

enum { WIDTH = 12, HEIGHT = 10, SIDE = 16, X = 3, Y = 2 };

static buffer picture(unsigned width, unsigned height) {
    buffer out = {0};
    put_le32(&out, width | height << 16);
    return joined(out, art_scene_bytes(width, height, 0));
}

static buffer cursor(void) {
    return joined(BYTES("\3\0\2\0"), picture(WIDTH, HEIGHT));
}

/* Every pixel is a skip, a run or a literal of its own. */
static buffer packed(buffer pixels) {
    buffer out = filled(0, (size_t)2 * HEIGHT);
    for (size_t i = 0; i < pixels.size; i++) {
        if (i % WIDTH == 0) {
            set_le16(&out, 2 * (i / WIDTH), out.size);
        }
        put_u8(&out, pixels.data[i] == 0 ? 0x81 : 1 | i % 2 << 6);
        put_fill(&out, pixels.data[i], pixels.data[i] != 0);
    }
    buffer_free(&pixels);
    return out;
}

typedef enum style { FIRST_GAME, SECOND_RAW, SECOND_PACKED } style;

static buffer sprites(style kind) {
    buffer out = kind == FIRST_GAME ? BYTES("\2\0\x10\x10") : BYTES("\2\0\x10\0\x10\0");
    size_t start = out.size + 16;
    buffer body = {0};
    for (unsigned i = 0; i < 2; i++) {
        put_bytes(&out, (uint8_t[]){X, Y, WIDTH, HEIGHT}, 4);
        put_le32(&out, start + body.size);
        buffer pixels = art_sprite_bytes(WIDTH, HEIGHT, i, 0);
        put_and_free(&body, kind == SECOND_PACKED ? packed(pixels) : pixels);
    }
    return joined(out, body);
}

/* One tile, whose blocks are the second in each of its flips. */
static buffer tile(unsigned blocks, unsigned reference) {
    buffer out = {0};
    for (unsigned i = 0; i < blocks; i++) {
        put_le16(&out, reference | i % 4);
    }
    return out;
}

static buffer half_palette(void) {
    return cut_to(art_palette_bytes(), 384);
}

static rd_color color_of(const harness_result *result, uint8_t index) {
    return expect_artifact(result, "image.png")->palette.colors[index];
}

TEST(sprites_lie_in_their_cells) {
    buffer pixels = art_sprite_bytes(WIDTH, HEIGHT, 1, 0);
    for (style kind = FIRST_GAME; kind <= SECOND_PACKED; kind++) {
        const harness_result *result = decode_named("300.bin", sprites(kind));
        expect_ok(result, "warcraft-sprites");
        expect_missing(result, "its palette");
        expect_region(expect_picture(result, "sprites/001.png", SIDE, SIDE, NULL), X, Y, WIDTH,
                      HEIGHT, pixels.data);
        expect_cuts_noticed((decode_case){.name = "300.bin", .bytes = sprites(kind)});
    }
    buffer_free(&pixels);
}

TEST(the_first_game_joins_two_half_palettes) {
    decode_case input = {.name = "218.bin",
                         .bytes = cursor(),
                         .companions = {{"191.bin", filled(0, 384)},
                                        {"210.bin", filled(63, 384)},
                                        {"211.bin", filled(1, 384)}}};
    const harness_result *result = decode(input);
    expect_ok(result, "warcraft-picture");
    assert_int_equal(expect_artifact(result, "image.png")->origin.x, 3);
    assert_int_equal(color_of(result, 127).red, 0);
    assert_int_equal(color_of(result, 128).red, 255);
    input.name = "219.bin";
    assert_int_equal(color_of(decode_and_free(input), 128).red, 4);
}

TEST(a_screen_finds_its_palette_before_or_after_its_series) {
    for (unsigned i = 0; i < 2; i++) {
        const harness_result *result =
            decode_and_free((decode_case){.name = i == 0 ? "020.bin" : "021.bin",
                                          .bytes = picture(640, 480),
                                          .once = true,
                                          .companions = {{"019.bin", filled(0, 768)},
                                                         {"020.bin", picture(640, 480)},
                                                         {"021.bin", picture(640, 480)},
                                                         {"022.bin", filled(63, 768)}}});
        assert_int_equal(color_of(result, 9).red, 255 * i);
    }
}

TEST(a_picture_of_another_game_is_left_alone) {
    expect_unknown(decode_named("218.bin", picture(WIDTH, HEIGHT)));
}

TEST(blocks_are_flipped) {
    buffer blocks = filled(0, 128);
    blocks.data[64] = 9;
    const harness_result *result = decode_and_free(
        (decode_case){.name = "189.bin",
                      .bytes = tile(4, 32),
                      .companions = {{"190.bin", blocks}, {"191.bin", half_palette()}}});
    expect_ok(result, "warcraft-tiles");
    const artifact *sheet = expect_picture(result, "tiles.png", 16 * SIDE, SIDE, NULL);
    static const uint8_t marks[][2] = {{0, 0}, {8, 7}, {7, 8}, {15, 15}};
    for (size_t i = 0; i < RD_COUNT(marks); i++) {
        expect_region(sheet, marks[i][0], marks[i][1], 1, 1, (uint8_t[]){9});
    }
}

CORPUS(art) {
    add_file(out, "warcraft-tiles", "first/189.bin", tile(4, 32));
    add_file(out, NULL, "first/190.bin", art_tiles_bytes(8, 8, 2));
    add_file(out, NULL, "first/191.bin", half_palette());
    add_file(out, NULL, "first/210.bin", half_palette());
    add_file(out, "warcraft-picture", "first/216.bin", picture(WIDTH, HEIGHT));
    add_file(out, NULL, "first/217.bin", art_palette_bytes());
    add_file(out, "warcraft-sprites", "first/359.bin", sprites(FIRST_GAME));
    add_file(out, NULL, "second/018.bin", art_palette_bytes());
    add_file(out, "warcraft-tiles", "second/019.bin", tile(16, 4));
    add_file(out, NULL, "second/020.bin", art_tiles_bytes(8, 8, 2));
    add_file(out, "warcraft-sprites", "second/045.bin", sprites(SECOND_PACKED));
    add_file(out, "warcraft-sprites", "second/046.bin", sprites(SECOND_RAW));
    add_file(out, "warcraft-picture", "second/252.bin", cursor());
    static const uint8_t damage[][2] = {{0, 0},   {2, 0},    {3, 9},    {14, 99},
                                        {15, 99}, {21, 128}, {42, 0xFF}};
    for (unsigned i = 0; i < RD_COUNT(damage); i++) {
        add_seed(out, "warcraft-sprites", rd_print("seeds/1%02u.bin", i).chars, NULL,
                 with_byte(sprites(SECOND_PACKED), damage[i][0], damage[i][1]));
    }
    add_seed(out, "warcraft-picture", "seeds/200.bin", NULL, cut_by(cursor(), 1));
    add_seed(out, "warcraft-picture", "screen/013.bin", NULL, picture(640, 480));
    add_seed(out, NULL, "screen/014.bin", NULL, art_palette_bytes());
    add_seed(out, "warcraft-picture", "screen/002.bin", NULL, cursor());
    add_seed(out, "warcraft-tiles", "seeds/003.bin", NULL, tile(16, 400));
    add_seed(out, NULL, "seeds/002.bin", NULL, art_palette_bytes());
    add_seed(out, NULL, "seeds/004.bin", NULL, art_tiles_bytes(8, 8, 2));
    add_seed(out, NULL, "seeds/010.bin", NULL, filled(1, 768));
    add_seed(out, "warcraft-tiles", "seeds/011.bin", NULL, tile(4, 4));
    add_seed(out, NULL, "seeds/012.bin", NULL, art_tiles_bytes(8, 8, 2));
    add_seed(out, "warcraft-tiles", "seeds/019.bin", NULL, tile(16, 4));
}
