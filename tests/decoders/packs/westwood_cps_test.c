#include "westwood.h"

enum { WIDTH = 320, HEIGHT = 200, SIZE = WIDTH * HEIGHT, RAW = 0, LCW = 4 };

static buffer cps(unsigned method, buffer palette, buffer body) {
    buffer out = {0};
    put_le16(&out, 8 + palette.size + body.size);
    put_le16(&out, method);
    put_le32(&out, SIZE);
    put_le16(&out, palette.size);
    return joined(joined(out, palette), body);
}

static buffer hills(void) {
    return cps(LCW, art_palette_bytes(), westwood_packed(art_scene_bytes(WIDTH, HEIGHT, 0)));
}

static buffer commands(buffer body) {
    return cps(LCW, (buffer){0}, body);
}

static buffer flat_screen(void) {
    return commands(BYTES("\xFE\0\xFAz\x80"));
}

TEST(raw_and_packed_screens_come_back) {
    rng random = {1};
    for (unsigned round = 0; round < 3; round++) {
        uint8_t pixels[SIZE];
        rng_fill_compressible(&random, pixels, SIZE, 16U << round);
        buffer body = copy_of(pixels, SIZE);
        buffer file = round == 0 ? cps(RAW, (buffer){0}, body) : commands(westwood_packed(body));
        const harness_result *result = decode_named("0000.bin", file);
        expect_ok(result, "westwood-cps");
        expect_picture(result, "image.png", WIDTH, HEIGHT, pixels);
        expect_missing(result, "IBM.PAL");
    }
}

TEST(each_command_by_hand_and_a_last_one_that_overshoots) {
    uint8_t pixels[SIZE];
    memset(pixels, 'z', SIZE);
    memcpy(pixels, RD_LITERAL("ababab"
                              "bab"
                              "ab"));
    buffer file = commands(BYTES("\x82"
                                 "ab\x10\x02\xC0\x01\0\xFF\x02\0\0\0\xFE\xFF\xFFz\x80"));
    expect_picture(decode_named("A.CPS", file), "image.png", WIDTH, HEIGHT, pixels);
}

static uint8_t first_red(const char *name, buffer file, uint8_t namesakes_level) {
    decode_case input = {.name = name,
                         .bytes = file,
                         .companions = {{"IBM.PAL", filled(1, 768)},
                                        {"INTRO.PAL", filled(2, 768)},
                                        {"INTRO1.PAL", filled(namesakes_level, 768)}}};
    return expect_artifact(decode_and_free(input), "image.png")->palette.colors[0].red;
}

TEST(the_palette_is_its_own_or_the_first_valid_companion) {
    assert_int_equal(first_red("INTRO1.CPS", hills(), 3), 0);
    assert_int_equal(first_red("INTRO1.CPS", flat_screen(), 3), 12);
    assert_int_equal(first_red("INTRO1.CPS", flat_screen(), 64), 8);
    assert_int_equal(first_red("MENU.CPS", flat_screen(), 3), 4);
}

static void expect_refused(buffer file, rd_error kind, const char *words) {
    expect_error(decode_named("A.CPS", file), STATUS_FAILED, kind, words);
}

TEST(bad_data_is_named) {
    expect_refused(commands(BYTES("\x81z\0\x02")), RD_CORRUPT, "not there");
    expect_refused(commands(BYTES("\x81z\0\0")), RD_CORRUPT, "not there");
    expect_refused(commands(BYTES("\x81z\xC0\x01\0")), RD_CORRUPT, "not there");
    expect_refused(commands(BYTES("\x83zz")), RD_CORRUPT, "inside a command");
    expect_refused(commands(BYTES("\x81z\x80")), RD_CORRUPT, "before the picture");
    expect_refused(commands(BYTES("\xFE\0\xFAz\x81z")), RD_CORRUPT, "more than it should");
    expect_refused(cps(3, (buffer){0}, BYTES("z")), RD_UNSUPPORTED, "method 3");
}

TEST(the_size_may_count_its_own_field_but_must_be_right) {
    expect_ok(decode_named("A", with_le16(flat_screen(), 0, 15)), "westwood-cps");
    expect_unknown(decode_named("A", with_le16(flat_screen(), 0, 14)));
    expect_cuts_noticed((decode_case){.name = "A", .bytes = flat_screen()});
    expect_padding_ignored((decode_case){.name = "A", .bytes = flat_screen()});
}

CORPUS(westwood_cps) {
    add_file(out, "westwood-cps", "westwood/HILLS.CPS", hills());
    add_file(out, "westwood-cps", "westwood/INTRO1.CPS", flat_screen());
}
