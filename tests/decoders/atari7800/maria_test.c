#include <math.h>

#include "encoders/atari7800/cartridge.h"
#include "encoders/atari7800/graphics.h"
#include "support/decode.h"
#include "support/variants.h"

/* Frees the bytes. */
static const harness_result *decode_bytes(buffer bytes, const char *options) {
    return decode_and_free((decode_case){.bytes = bytes, .format = "maria", .options = options});
}

static const artifact *one_byte(unsigned byte, const char *options) {
    rd_text all = rd_print("width=1 height=1 count=1 %s", options);
    return expect_artifact(decode_bytes(filled(byte, 1), all.chars), "sheet.png");
}

static maria_items random_items(rng *random, maria_layout layout) {
    maria_items items = {.layout = layout};
    items.offset = rng_below(random, 600);
    items.width = rng_between(random, 1, 40);
    items.height = rng_between(random, 1, 6);
    items.count = rng_between(random, 1, 24);
    items.columns = rng_between(random, 1, items.count);
    return items;
}

static void check_round_trip(rng *random, maria_mode mode, const maria_items *items) {
    static uint8_t pixels[24][40 * 6 * MARIA_PIXELS_MAX];
    unsigned palette = rng_below(random, 8);
    buffer rom = {0};
    for (uint32_t i = 0; i < items->count; i++) {
        uint8_t bytes[40 * 6];
        rng_fill(random, bytes, sizeof bytes);
        maria_reference_unpack(mode, palette, bytes, sizeof bytes, pixels[i]);
        maria_put_item(&rom, mode, items, i, pixels[i]);
    }
    rd_text options = rd_print(
        "mode=%s palette=%u layout=%s offset=%u width=%u height=%u count=%u columns=%u",
        maria_mode_names[mode], palette, items->layout == MARIA_PAGED ? "paged" : "linear",
        (unsigned)items->offset, items->width, items->height, items->count, items->columns);
    const harness_result *result = decode_bytes(rom, options.chars);
    expect_ok(result, "maria");
    uint32_t width = items->width * maria_pixels_per_byte(mode);
    for (uint32_t i = 0; i < items->count; i++) {
        expect_region(expect_artifact(result, "sheet.png"), i % items->columns * width,
                      i / items->columns * items->height, width, items->height, pixels[i]);
    }
}

TEST(items_of_every_mode_and_layout_come_back) {
    rng random = {1};
    for (unsigned round = 0; round < 72; round++) {
        maria_items items = random_items(&random, (maria_layout)(round / MARIA_MODES % 2));
        check_round_trip(&random, (maria_mode)(round % MARIA_MODES), &items);
    }
}

TEST(both_kernels_equal_the_reference_for_every_byte_mode_and_palette) {
    uint8_t bytes[256 + 15];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)(i * 37);
    }
    for (unsigned round = 0; round < MARIA_MODES * 8 * 2; round++) {
        maria_mode mode = (maria_mode)(round % MARIA_MODES);
        unsigned palette = round / MARIA_MODES % 8;
        uint32_t cpu = round < MARIA_MODES * 8 ? 0 : runtime_cpu_features();
        uint8_t tuned[sizeof bytes * MARIA_PIXELS_MAX] = {0};
        uint8_t plain[sizeof bytes * MARIA_PIXELS_MAX] = {0};
        maria_unpacker unpacker;
        atari7800_prepare(&unpacker, mode, palette, false, cpu);
        atari7800_unpack(&unpacker, bytes, sizeof bytes, tuned);
        maria_reference_unpack(mode, palette, bytes, sizeof bytes, plain);
        assert_memory_equal(tuned, plain, sizeof plain);
    }
}

TEST(the_right_pixel_of_160b_has_bits_of_its_own) {
    assert_memory_equal(one_byte(0xB6, "mode=160b palette=5")->bytes.data, ((uint8_t[]){22, 27}),
                        2);
}

TEST(transparency_belongs_to_the_cell_and_not_the_pixel) {
    const artifact *sheet = one_byte(0x80, "mode=320a transparency=hardware");
    assert_memory_equal(sheet->bytes.data, ((uint8_t[]){2, 0, 32, 32}), 4);
    assert_int_equal(sheet->palette.colors[0].alpha, 255);
    assert_int_equal(sheet->palette.colors[32].alpha, 0);
    sheet = one_byte(0x2F, "mode=320b transparency=hardware");
    assert_memory_equal(sheet->bytes.data, ((uint8_t[]){32, 32, 3, 1}), 4);
    sheet = one_byte(0x2F, "mode=320b transparency=kangaroo");
    assert_memory_equal(sheet->bytes.data, ((uint8_t[]){1, 1, 3, 1}), 4);
    assert_int_equal(sheet->palette.colors[32].alpha, 255);
    assert_int_equal(one_byte(0, "transparency=index")->palette.colors[28].alpha, 0);
}

TEST(hardware_transparency_is_the_same_in_both_kernels_and_fills_spare_places) {
    for (size_t mode = 0; mode < MARIA_MODES; mode++) {
        buffer bytes = {0};
        for (unsigned byte = 0; byte < 3 * 256; byte++) {
            put_u8(&bytes, byte);
        }
        rd_text options = rd_print("mode=%s layout=linear width=256 height=1 columns=2 palette=7 "
                                   "transparency=hardware",
                                   maria_mode_names[mode]);
        const artifact *sheet = expect_artifact(decode_bytes(bytes, options.chars), "sheet.png");
        assert_int_equal(sheet->bytes.data[sheet->bytes.size - 1], MARIA_UNWRITTEN);
    }
}

static uint8_t level(double value) {
    return (uint8_t)lround(fmin(255, fmax(0, value)));
}

static rd_color formula_color(int value, bool is_pal) {
    int hue = value / 16;
    double angle = (164 - 26.7 * (hue - 1 - is_pal)) * acos(-1) / 180;
    double y = 17 * (value % 16) + (hue == 0 ? 0 : 20);
    double u = hue == 0 ? 0 : 76 * cos(angle);
    double v = hue == 0 ? 0 : 76 * sin(angle);
    return (rd_color){level(y + 1.140 * v), level(y - 0.395 * u - 0.581 * v), level(y + 2.032 * u),
                      255};
}

TEST(every_register_value_has_the_colour_of_the_formula) {
    for (int i = 0; i < 512; i++) {
        rd_text colors = rd_print("%048d%02X", 0, (unsigned)i % 256);
        maria_settings settings = {.is_pal = i >= 256, .colors = colors.chars};
        maria_style style;
        assert_true(atari7800_make_style(&style, &settings, 0));
        rd_color expected = formula_color(i % 256, settings.is_pal);
        assert_memory_equal(&style.palette.colors[31], &expected, sizeof expected);
    }
    assert_memory_equal(&one_byte(0, "tv=pal")->palette.colors[5], "\x93\x50\x00", 3);
}

TEST(a_preset_gives_way_to_other_options) {
    expect_picture(decode_bytes(filled(0, 0x8000), "preset=jr-pac-man-sprites"), "sheet.png", 128,
                   96, NULL);
    expect_picture(decode_bytes(filled(0, 0x1000), "preset=ms-pac-man-sprites columns=5"),
                   "sheet.png", 40, 180, NULL);
}

TEST(offsets_do_not_count_an_a78_header) {
    buffer file = a78_with_header((a78_fields){0}, filled(0x1B, 1));
    expect_picture(decode_bytes(file, "layout=linear width=1 height=1"), "sheet.png", 4, 1,
                   (const uint8_t[]){0, 1, 2, 3});
}

TEST(bytes_beyond_the_end_are_zeros_and_damage) {
    const harness_result *result = decode_bytes(filled(0xFF, 1), "width=1 height=2 count=1");
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "needs 257 bytes");
    expect_picture(result, "sheet.png", 4, 2, (const uint8_t[]){0, 0, 0, 0, 3, 3, 3, 3});
}

TEST(bad_options_and_empty_files_fail) {
    expect_error(decode_bytes(filled(0, 9), "offset=9"), STATUS_FAILED, RD_BAD_OPTION, "beyond");
    expect_error(decode_bytes(filled(0, 9), "colors=00"), STATUS_FAILED, RD_BAD_OPTION, "50 hex");
    expect_error(decode_bytes(filled(0, 9), "colors=" MARIA_DEFAULT_COLORS "0"), STATUS_FAILED,
                 RD_BAD_OPTION, "50 hex");
    expect_error(decode_bytes(filled(0, 9), "width=256 height=1 count=16385 columns=16385"),
                 STATUS_FAILED, RD_BAD_OPTION, "16778240 pixels wide");
    expect_error(decode_bytes(filled(0, 0), NULL), STATUS_FAILED, RD_TRUNCATED, "no graphics");
}
