#include "support/kit.h"

enum { WIDTH = 24, HEIGHT = 12 };

static buffer hsi(unsigned colors, buffer pixels) {
    buffer out = BYTES("mhwanh\0\4");
    put_be16(&out, WIDTH);
    put_be16(&out, HEIGHT);
    put_be16(&out, colors);
    put_until(&out, 0, 32);
    return joined(joined(out, cut_to(art_palette_rgb(), (size_t)3 * colors)), pixels);
}

static buffer scene(unsigned colors) {
    return hsi(colors, art_scene_bytes(WIDTH, HEIGHT, 0));
}

static buffer true_color(void) {
    return hsi(0, art_scene_bytes(3 * WIDTH, HEIGHT, 0));
}

static buffer stale(void) {
    buffer file = scene(256);
    memcpy(file.data + 16, file.data, 16);
    return file;
}

static void expect_scene(buffer file, unsigned pixel_size) {
    uint8_t pixels[3 * WIDTH * HEIGHT];
    art_scene(pixels, pixel_size * WIDTH, HEIGHT, 0);
    const harness_result *result = decode_named("A.RAW", file);
    expect_ok(result, "hsi-raw");
    expect_picture(result, "image.png", WIDTH, HEIGHT, pixels);
}

TEST(hsi_pixels_come_out) {
    expect_scene(scene(256), 1);
    expect_scene(stale(), 1);
    expect_scene(true_color(), 3);
}

TEST(hsi_faults_are_named) {
    expect_error(decode_named("A", scene(2)), STATUS_FAILED, RD_CORRUPT, "beyond the palette");
    expect_error(decode_named("A", with_byte(scene(256), 21, 1)), STATUS_FAILED, RD_UNSUPPORTED,
                 "packing");
    expect_error(decode_named("A", cut_by(scene(256), 1)), STATUS_PARTIAL, RD_TRUNCATED, "ends");
}

TEST(hsi_end_is_known) {
    expect_ends_checked((decode_case){.name = "A.RAW", .bytes = scene(256)});
}

CORPUS(hsi_raw) {
    add_file(out, "hsi-raw", "HSI.RAW", scene(256));
    add_seed(out, "hsi-raw", "seeds/HSIRGB.RAW", NULL, true_color());
    add_seed(out, "hsi-raw", "seeds/HSISTALE.RAW", NULL, stale());
    add_seed(out, "hsi-raw", "seeds/HSIFEW.RAW", NULL, scene(2));
    add_seed(out, "hsi-raw", "seeds/HSIPACK.RAW", NULL, with_byte(scene(2), 21, 1));
    add_seed(out, "hsi-raw", "seeds/HSIMANY.RAW", NULL, with_byte(scene(2), 12, 1));
    add_seed(out, "hsi-raw", "seeds/HSICUT.RAW", NULL, cut_to(scene(2), 40));
}
