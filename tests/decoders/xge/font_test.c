#include "encoders/xge/encode.h"
#include "support/decode.h"
#include "support/variants.h"

enum { HEADER_SIZE = 36 };

static const uint8_t levels[XGE_FONT_LEVELS] = {63, 0, 16, [33] = 1, 2, 3};

/* One pixel has this index, and all others 0. */
static buffer font_using(uint8_t index) {
    uint8_t glyphs[128 * XGE_GLYPH_SIZE] = {[100] = index};
    return xge_encode_font(levels, HEADER_SIZE, glyphs, 128);
}

static void expect_color(const harness_result *result, size_t index, const char *rgba) {
    assert_memory_equal(&expect_artifact(result, "font.png")->palette.colors[index], rgba, 4);
}

TEST(random_glyphs_come_back_in_all_six_layouts) {
    static const size_t header_sizes[] = {0, 36, 48};
    rng random = {1};
    for (size_t layout = 0; layout < 6; layout++) {
        uint32_t count = layout < 3 ? 128 : 256;
        size_t header_size = header_sizes[layout % 3];
        uint8_t glyphs[256 * XGE_GLYPH_SIZE];
        rng_fill(&random, glyphs, sizeof glyphs);
        const harness_result *result = decode_and_free((decode_case){
            .name = "a.cbf", .bytes = xge_encode_font(levels, header_size, glyphs, count)});
        expect_ok(result, "xge-cbf");
        expect_facts(result, "info.json",
                     "{'glyph_count': %u, 'header_size': %zu, 'palette_bits': 6, 'font_base': 10}",
                     count, header_size);
        expect_color(result, 10, "\xFF\x00\x41\xFF");
        expect_color(result, 21, "\x04\x08\x0C\xFF");
        memset(glyphs, 0, header_size == 0 ? XGE_GLYPH_SIZE : 0);
        const artifact *font = expect_picture(result, "font.png", 256, count / 4, NULL);
        for (uint32_t i = 0; i < count; i++) {
            expect_region(font, i % 32 * 8, i / 32 * 8, 8, 8, glyphs + i * XGE_GLYPH_SIZE);
        }
    }
}

TEST(one_level_above_63_makes_all_8_bit) {
    const harness_result *result =
        decode_and_free((decode_case){.name = "A.CBF", .bytes = with_byte(font_using(0), 35, 64)});
    expect_facts(result, "info.json", "{'palette_bits': 8}");
    expect_color(result, 10, "\x3F\x00\x10\xFF");
}

TEST(the_base_is_the_lowest_free_index_in_use) {
    static const uint8_t bases[][2] = {{9, 10}, {11, 11}, {234, 234}, {245, 234}, {246, 10}};
    for (size_t i = 0; i < RD_COUNT(bases); i++) {
        decode_case input = {.name = "A.CBF", .bytes = font_using(bases[i][0])};
        expect_facts(decode_and_free(input), "info.json", "{'font_base': %u}", bases[i][1]);
    }
}

TEST(the_fonts_colors_lie_among_the_default_ones) {
    const harness_result *result =
        decode_and_free((decode_case){"A.CBF", font_using(50), .options = "font_base=234"});
    expect_color(result, 0, "\0\0\0\0");
    expect_color(result, 9, "\xA6\xCA\xF0\xFF");
    expect_color(result, 50, "\x32\x32\x32\xFF");
    expect_color(result, 245, "\x04\x08\x0C\xFF");
    expect_color(result, 246, "\xFF\xFB\xF0\xFF");
}

TEST(padding_is_not_taken_for_a_longer_header) {
    decode_case input = {.name = "A.CBF", .bytes = followed_by(font_using(10), 0x1A, 92)};
    expect_facts(decode_and_free(input), "info.json", "{'header_size': 36}");
}

TEST(pixels_that_look_like_padding_are_kept) {
    decode_case input = {.name = "A.CBF", .bytes = with_byte(font_using(10), 8192, 0x1A)};
    expect_facts(decode_and_free(input), "info.json", "{'header_size': 36}");
}

TEST(a_font_needs_its_extension_and_a_known_size) {
    expect_unknown(decode_and_free((decode_case){.name = "A.FNT", .bytes = font_using(10)}));
    decode_case input = {.name = "A.CBF", .bytes = followed_by(font_using(10), 0, 1)};
    expect_unknown(decode(input));
    input.format = "xge-cbf";
    expect_error(decode_and_free(input), STATUS_FAILED, RD_UNSUPPORTED, "has 8229 bytes");
}
