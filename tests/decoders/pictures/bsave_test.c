#include "support/kit.h"

enum { HEIGHT = 200, BANK_SIZE = 8192 };

static buffer saved(unsigned segment, buffer memory) {
    buffer out = BYTES("\xFD");
    put_le16(&out, segment);
    put_le16(&out, 0);
    put_le16(&out, memory.size);
    return joined(out, memory);
}

static buffer scene(unsigned width, unsigned depth) {
    buffer pixels = art_scene_bytes(width, HEIGHT, 0);
    for (size_t i = 0; i < pixels.size; i++) {
        pixels.data[i] = (uint8_t)(pixels.data[i] % 16 >> (4 - depth));
    }
    return pixels;
}

static buffer banked(unsigned width, unsigned depth, unsigned banks) {
    buffer pixels = scene(width, depth);
    buffer memory = {0};
    for (size_t bank = 0; bank < banks; bank++) {
        bit_writer bits = {.out = &memory};
        for (size_t y = bank; y < HEIGHT; y += banks) {
            for (size_t x = 0; x < width; x++) {
                put_bits(&bits, pixels.data[y * width + x], depth);
            }
        }
        put_until(&memory, 0, (bank + 1) * BANK_SIZE);
    }
    buffer_free(&pixels);
    return saved(0xB800, memory);
}

static void expect_scene(unsigned width, unsigned depth, unsigned banks, const char *options) {
    const harness_result *result = decode_and_free(
        (decode_case){.name = "A.PIC", .bytes = banked(width, depth, banks), .options = options});
    buffer pixels = scene(width, depth);
    expect_ok(result, "bsave");
    expect_picture(result, "image.png", width, HEIGHT, pixels.data);
    buffer_free(&pixels);
}

TEST(banks_take_the_rows_in_turn) {
    expect_scene(320, 2, 2, NULL);
    expect_scene(320, 4, 4, NULL);
    expect_scene(640, 1, 2, "mode=cga2");
}

TEST(a_vga_screen_has_the_colours_of_the_bios) {
    const harness_result *result = decode_named("A.PIC", saved(0xA000, filled(40, 64000)));
    expect_facts(result, "info.json", "{'mode': 'vga'}");
    const rd_color *colors = expect_artifact(result, "image.png")->palette.colors;
    assert_memory_equal(&colors[32], "\x00\x00\xFF\xFF", 4);
    assert_memory_equal(&colors[42], "\xFF\x7D\x00\xFF", 4);
    assert_memory_equal(&colors[247], "\x2C\x30\x41\xFF", 4);
    assert_memory_equal(&colors[248], "\x00\x00\x00\xFF", 4);
}

TEST(a_cut_screen_is_partial) {
    expect_error(decode_named("A.PIC", cut_by(banked(320, 2, 2), 1000)), STATUS_PARTIAL,
                 RD_TRUNCATED, "1000 bytes");
}

TEST(variables_are_no_screen) {
    expect_unknown(decode_named("A.PIC", saved(0x1234, filled(0x80, 16384))));
    expect_error(decode_and_free((decode_case){
                     .name = "A", .bytes = saved(0xA000, filled(1, 16384)), .format = "bsave"}),
                 STATUS_FAILED, RD_UNSUPPORTED, "give a mode");
}

CORPUS(bsave) {
    add_file(out, "bsave", "HILLS.BSV", banked(320, 2, 2));
    add_seed(out, "bsave", "seeds/TANDY.BSV", NULL, cut_to(banked(320, 4, 4), 500));
    add_seed(out, "bsave", "seeds/VGA.BSV", NULL, cut_to(saved(0xA000, filled(9, 64000)), 500));
    add_seed(out, "bsave", "seeds/MONO.BSV", "mode=cga2", saved(0xB800, filled(9, 500)));
    add_seed(out, "bsave", "seeds/ARRAY.BSV", NULL, saved(0x1234, filled(9, 50)));
    add_seed(out, "bsave", "seeds/LENT.BSV", "palette=LENT.BSV", cut_to(banked(320, 2, 2), 48));
}
