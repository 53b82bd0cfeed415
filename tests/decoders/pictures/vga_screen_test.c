#include "support/kit.h"

/* Posts give the hills upright edges, by which rows are known. */
static buffer screen(void) {
    buffer pixels = art_scene_bytes(320, 200, 0);
    for (size_t i = 0; i < pixels.size; i += 64) {
        memset(pixels.data + i, 0xF8, 4);
    }
    return pixels;
}

static void expect_screen(decode_case input, const char *palette_source) {
    const harness_result *result = decode_and_free(input);
    buffer pixels = screen();
    expect_ok(result, "vga-screen");
    expect_picture(result, "image.png", 320, 200, pixels.data);
    expect_facts(result, "info.json", "{'palette': '%s'}", palette_source);
    buffer_free(&pixels);
}

TEST(the_palette_is_at_either_end_or_beside_it) {
    expect_screen((decode_case){"A.RAW", .bytes = joined(art_palette_bytes(), screen())}, "head");
    expect_screen((decode_case){"A.RAW", .bytes = joined(screen(), art_palette_bytes())}, "tail");
    expect_screen((decode_case){"A.RAW", screen(), .companions = {{"A.PAL", art_palette_bytes()}}},
                  "companion");
    expect_screen((decode_case){"A.RAW", screen(), .options = "palette=B.PAL",
                                .companions = {{"B.PAL", art_palette_rgb()}}},
                  "companion");
    expect_screen((decode_case){"A.RAW", screen(), .companions = {{"A.ACT", art_palette_rgb()}}},
                  "companion");
    expect_screen((decode_case){"A.RAW", .bytes = screen()}, "grey");
}

static buffer planes(void) {
    buffer pixels = screen();
    buffer out = filled(0, pixels.size);
    for (size_t i = 0; i < pixels.size; i++) {
        out.data[i % 4 * (pixels.size / 4) + i / 4] = pixels.data[i];
    }
    buffer_free(&pixels);
    return out;
}

TEST(four_planes_are_merged) {
    expect_screen((decode_case){"A.DAT", .bytes = joined(planes(), art_palette_bytes())}, "tail");
}

TEST(dim_top_rows_are_not_the_palette) {
    buffer file = joined(screen(), art_palette_bytes());
    for (size_t i = 0; i < 768; i++) {
        file.data[i] = file.data[64000 + i] / 2;
    }
    expect_facts(decode_named("A.DAT", file), "info.json", "{'palette': 'tail'}");
}

TEST(it_takes_both_the_size_and_the_rows) {
    expect_unknown(decode_named("A.DAT", followed_by(screen(), 0x80, 768)));
    expect_unknown(decode_named("A.DAT", filled(0x80, 64000)));
}

TEST(a_short_screen_is_partial) {
    expect_error(decode_and_free((decode_case){"A", cut_by(screen(), 9), .format = "vga-screen"}),
                 STATUS_PARTIAL, RD_TRUNCATED, "9 bytes");
}

CORPUS(vga_screen) {
    add_file(out, "vga-screen", "HILLS.VGA", joined(art_palette_bytes(), screen()));
    add_seed(out, "vga-screen", "seeds/TAIL.VGA", NULL, joined(planes(), art_palette_bytes()));
    add_seed(out, "vga-screen", "seeds/BARE.VGA", NULL, screen());
    add_seed(out, "vga-screen", "seeds/LENT.VGA", NULL, filled(1, 99));
    add_seed(out, "vga-screen", "seeds/PHOTO.RAW", NULL, filled(1, 99));
    add_seed(out, NULL, "seeds/PHOTO.ACT", NULL, art_palette_rgb());
    add_seed(out, NULL, "seeds/LENT.PAL", NULL, art_palette_bytes());
}
