#include "support/kit.h"

static const harness_result *decode_raw(buffer bytes, const char *options) {
    return decode_and_free((decode_case){"A.BIN", bytes, "raw-picture", .options = options});
}

static void expect_rows(buffer bytes, const char *options, uint32_t width, const char *digits) {
    uint8_t pixels[32];
    size_t count = strlen(digits);
    for (size_t i = 0; i < count; i++) {
        pixels[i] = (uint8_t)(digits[i] - '0');
    }
    const harness_result *result = decode_raw(bytes, options);
    expect_ok(result, "raw-picture");
    expect_picture(result, "image.png", width, (uint32_t)count / width, pixels);
}

TEST(packed_rows_are_padded_to_bytes) {
    expect_rows(BYTES("\xA0\x60"), "width=3 depth=1", 3, "101011");
    expect_rows(BYTES("\x6C\xE4"), "width=3 depth=2", 3, "123321");
    expect_rows(BYTES("\x12\x30\x45\x60"), "width=3 depth=4", 3, "123456");
    expect_rows(BYTES("ab\1\2\3\4"), "width=2 offset=2", 2, "1234");
}

TEST(planes_alternate_by_the_picture_the_row_or_the_byte) {
    expect_rows(BYTES("\x80\x40\xC0\x00"), "width=2 depth=2 layout=planes", 2, "3201");
    expect_rows(BYTES("\x80\x40\xC0\x00"), "width=2 depth=2 layout=row-planes", 2, "1211");
    expect_rows(BYTES("\x80\x40\xC0\x00"), "width=10 depth=2 layout=byte-planes", 10, "1200000011");
    expect_rows(BYTES("\1\2\3\4\5\6\7\0"), "width=4 layout=mode-x", 4, "13572460");
}

TEST(planes_stay_apart_over_several_bands) {
    enum { WIDTH = 1024, HEIGHT = 300, PLANE_SIZE = WIDTH * HEIGHT / 4 };
    buffer pixels = art_scene_bytes(WIDTH, HEIGHT, 0);
    buffer planes = filled(0, pixels.size);
    for (size_t i = 0; i < pixels.size; i++) {
        planes.data[i % 4 * PLANE_SIZE + i / 4] = pixels.data[i];
    }
    expect_picture(decode_raw(planes, "width=1024 layout=mode-x"), "image.png", WIDTH, HEIGHT,
                   pixels.data);
    buffer_free(&pixels);
}

TEST(the_palette_may_lie_in_the_input) {
    const harness_result *result = decode_raw(
        BYTES("\x40\0\0\0\x3F\0\0"), "width=2 height=1 depth=1 palette=A.BIN palette_offset=1");
    expect_ok(result, "raw-picture");
    assert_memory_equal(&expect_artifact(result, "image.png")->palette.colors[1], "\xFF\0\0", 3);
}

TEST(rows_beyond_the_file_are_blank) {
    const harness_result *result = decode_raw(BYTES("\1\2\3"), "width=2 height=2");
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "1 byte");
    expect_picture(result, "image.png", 2, 2, (const uint8_t *)"\1\2\3");
}

TEST(impossible_shapes_are_named) {
    expect_error(decode_raw(BYTES("ab"), "depth=3"), STATUS_FAILED, RD_BAD_OPTION, "not 3");
    expect_error(decode_raw(BYTES("ab"), "layout=mode-x width=2"), STATUS_FAILED, RD_BAD_OPTION,
                 "4 divides");
    expect_error(decode_raw(BYTES("ab"), "offset=2"), STATUS_FAILED, RD_BAD_OPTION, "beyond");
    expect_error(decode_raw(BYTES("ab"), "width=1 palette=A.BIN palette_offset=9"), STATUS_FAILED,
                 RD_BAD_OPTION, "cannot use");
}

CORPUS(raw_picture) {
    static const char *const options[] = {"width=9 depth=1",
                                          "width=9 depth=2 height=500",
                                          "width=9 depth=4 offset=7",
                                          "depth=3",
                                          "offset=9999",
                                          "depth=3 layout=planes",
                                          "depth=5 layout=row-planes",
                                          "layout=byte-planes height=200",
                                          "layout=mode-x",
                                          "layout=mode-x width=5",
                                          "palette=ABSENT",
                                          "palette=RAW11.BIN",
                                          "palette=RAW12.BIN palette_offset=9",
                                          "palette=RAW13.BIN palette_offset=9999"};
    corpus_add(out, (corpus_file){"HILLS.PIX", "raw-picture", .options = "width=64"},
               art_scene_bytes(64, 40, 0));
    for (unsigned i = 0; i < RD_COUNT(options); i++) {
        add_seed(out, "raw-picture", rd_print("seeds/RAW%u.BIN", i).chars, options[i],
                 art_scene_bytes(32, 20, 0));
    }
}
