#include "shared/palette.h"
#include "support/decode.h"
#include "support/variants.h"

/* The first `count` colours differ, and the rest are black like the first. */
static buffer palette_of(unsigned count) {
    buffer levels = {0};
    for (unsigned i = 0; i < count; i++) {
        put_le24(&levels, (i % 64) << 16 | i / 64);
    }
    put_until(&levels, 0, PALETTE_BYTES);
    return levels;
}

TEST(levels_widen_into_a_swatch_and_a_gimp_palette) {
    const harness_result *result =
        decode_and_free((decode_case){.name = "COLORS", .bytes = palette_of(256)});
    expect_ok(result, "vga-palette");
    const artifact *swatch = expect_picture(result, "palette.png", 256, 256, NULL);
    for (size_t i = 0; i < swatch->bytes.size; i++) {
        assert_int_equal(swatch->bytes.data[i], i / 4096 * 16 + i % 256 / 16);
    }
    assert_int_equal(swatch->palette.colors[16].blue, 65);
    assert_int_equal(swatch->palette.colors[63].blue, 255);

    buffer text = {0};
    put_text(&text, "GIMP Palette\nName: VGA palette\nColumns: 16\n#\n  0   0   0\tIndex 0\n");
    const buffer *found = &expect_artifact(result, "palette.gpl")->bytes;
    assert_memory_equal(found->data, text.data, text.size);
    const char last[] = "\n 12   0 255\tIndex 255\n";
    assert_memory_equal(found->data + found->size - strlen(last), last, strlen(last));
    buffer_free(&text);
}

TEST(few_colours_need_the_name) {
    expect_ok(decode_and_free((decode_case){.name = "A.DAT", .bytes = palette_of(16)}),
              "vga-palette");
    expect_unknown(decode_and_free((decode_case){.name = "A.DAT", .bytes = palette_of(15)}));
    expect_ok(decode_and_free((decode_case){.name = "a.Pal", .bytes = palette_of(1)}),
              "vga-palette");
}

TEST(a_transfer_may_have_added_less_than_a_block) {
    decode_case input = {.name = "A.PAL", .bytes = palette_of(256)};
    put_fill(&input.bytes, 0x1A, 1023);
    expect_ok(decode(input), "vga-palette");
    put_u8(&input.bytes, 0x1A);
    expect_unknown(decode_and_free(input));
}

static const harness_result *decode_padded(const char *name, buffer levels, size_t size) {
    put_until(&levels, 0, size);
    return decode_and_free((decode_case){.name = name, .bytes = levels});
}

TEST(zeros_to_a_whole_record_take_the_name_and_the_colours) {
    expect_ok(decode_padded("A.PAL", palette_of(256), 1024), "vga-palette");
    expect_unknown(decode_padded("A.DAT", palette_of(256), 1024));
    expect_unknown(decode_padded("A.PAL", palette_of(15), 1024));
    expect_ok(decode_padded("A.DAT", followed_by(palette_of(256), 0x1A, 1), 800), "vga-palette");
}

TEST(other_layouts_that_end_in_black_are_not_padded_palettes) {
    expect_unknown(decode_padded("COUNTED.PAL", palette_of(256), 770));
    for (unsigned shift = 0; shift <= 8; shift += 8) {
        buffer quads = {0};
        for (unsigned level = 0; level < 64; level++) {
            put_le32(&quads, level * 0x010101U << shift);
        }
        expect_unknown(decode_padded("QUADS.PAL", quads, 1024));
    }
}

TEST(a_longer_file_needs_the_format_and_takes_an_offset) {
    buffer file = palette_of(1);
    put_and_free(&file, palette_of(256));
    expect_unknown(decode((decode_case){.name = "TWO.PAL", .bytes = file}));
    decode_case input = {
        .name = "TWO.PAL", .bytes = file, .format = "vga-palette", .options = "offset=0x300"};
    assert_int_equal(expect_artifact(decode(input), "palette.png")->palette.colors[1].blue, 4);
    input.options = "offset=769";
    expect_error(decode(input), STATUS_FAILED, RD_TRUNCATED, "1 byte early");
    input.options = "offset=99999";
    expect_error(decode_and_free(input), STATUS_FAILED, RD_TRUNCATED, "early");
}

TEST(a_level_above_63_is_refused_at_its_offset) {
    decode_case input = {.name = "WIDE.PAL", .bytes = palette_of(256)};
    input.bytes.data[500] = 64;
    expect_unknown(decode(input));
    input.format = "vga-palette";
    const harness_result *result = decode_and_free(input);
    expect_error(result, STATUS_FAILED, RD_CORRUPT, "a level is 64");
    assert_int_equal(result->fault.offset, 500);
}

static buffer low_noise(void) {
    rng random = {1};
    buffer bytes = {0};
    while (bytes.size < PALETTE_BYTES) {
        put_u8(&bytes, rng_below(&random, 64));
    }
    return bytes;
}

TEST(low_bytes_that_do_not_come_in_threes_need_the_name) {
    buffer slope = {0};
    buffer words = {0};
    for (unsigned i = 0; i < PALETTE_BYTES; i++) {
        put_u8(&slope, i % 64);
        put_u8(&words, i % 2 == 0 ? i / 12 : 1);
    }
    expect_unknown(decode_named("SLOPE", slope));
    expect_unknown(decode_named("WORDS", words));
    expect_unknown(decode_named("NOISE", low_noise()));
    expect_ok(decode_named("NOISE.PAL", low_noise()), "vga-palette");
}

TEST(colours_in_no_order_are_known_by_their_related_levels) {
    buffer levels = low_noise();
    for (size_t i = 0; i < PALETTE_BYTES; i += 3) {
        levels.data[i + 1] = (uint8_t)(levels.data[i] * 3 / 4);
    }
    expect_ok(decode_named("COLORS", levels), "vga-palette");
}
