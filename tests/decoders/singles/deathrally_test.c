#include "support/codecs/lzw_pack.h"
#include "support/kit.h"

enum { WIDTH = 640, HEIGHT = 480 };

static buffer screen(unsigned height, size_t clear_after) {
    const lzw_style style = {
        .order = LSB_FIRST, .literal_width = 8, .most_width = 12, .controls = LZW_END_AND_CLEAR};
    buffer pixels = art_scene_bytes(WIDTH, height, 0);
    for (size_t i = 0; i < pixels.size; i++) {
        pixels.data[i] = (uint8_t)(pixels.data[i] << 3 | pixels.data[i] >> 5);
    }
    buffer out = lzw_pack((rd_span){pixels.data, pixels.size}, &style, clear_after);
    buffer_free(&pixels);
    return out;
}

static const harness_result *decode_with_palette(buffer file) {
    return decode_and_free((decode_case){
        .name = "HILL.BPK", .bytes = file, .companions = {{"HILL.PAL", art_palette_bytes()}}});
}

TEST(a_screen_comes_back) {
    buffer pixels = art_scene_bytes(WIDTH, HEIGHT, 0);
    const harness_result *result = decode_with_palette(screen(HEIGHT, 1000));
    expect_ok(result, "deathrally-screen");
    expect_picture(result, "screen.png", WIDTH, HEIGHT, pixels.data);
    buffer_free(&pixels);
}

TEST(other_streams_are_left_alone) {
    expect_unknown(decode_with_palette(screen(10, 0)));
    expect_unknown(decode_named("HILL.BPK", screen(HEIGHT, 0)));
}

CORPUS(deathrally) {
    add_file(out, "deathrally-screen", "HILL.BPK", screen(HEIGHT, 3800));
    add_file(out, NULL, "HILL.PAL", art_palette_bytes());
    add_seed(out, "deathrally-screen", "seeds/SMALL.BPK", NULL, screen(10, 0));
}
