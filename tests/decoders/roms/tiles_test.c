#include "encoders/roms/tiles.h"
#include "runtime/runtime.h"
#include "support/kit.h"

TEST(every_kernel_agrees_with_the_reference) {
    enum { COUNT = 11, STRIDE = COUNT * TILES_SIDE };
    uint8_t tiles[COUNT * TILES_PIXELS];
    uint8_t expected[COUNT * TILES_PIXELS];
    uint8_t drawn[COUNT * TILES_PIXELS];
    rng random = {1};
    rng_fill(&random, tiles, sizeof tiles);
    for (unsigned i = 0; i < 2 * TILES_LAYOUT_COUNT; i++) {
        roms_reference_draw(expected, STRIDE, tiles, COUNT, i / 2);
        tiles_draw(drawn, STRIDE, tiles, COUNT, i / 2, i % 2 != 0 ? runtime_cpu_features() : 0);
        assert_memory_equal(drawn, expected, sizeof drawn);
    }
}

TEST(a_tile_file_is_known_by_its_name) {
    const harness_result *result = decode_named("art.2bpp", roms_art(TILES_GB, 272));
    expect_ok(result, "tile-file");
    expect_picture(result, "tiles.png", 128, 16, NULL);
    expect_facts(result, "info.json", "{'tiles': 'gb', 'count': 17}");
}

TEST(noise_named_chr_is_no_tile_file) {
    buffer noise = filled(0, 1024);
    rng random = {2};
    rng_fill(&random, noise.data, noise.size);
    expect_unknown(decode_named("noise.chr", noise));
    expect_ok(decode_named("art.chr", roms_art(TILES_NES, 1024)), "tile-file");
}

static const harness_result *decode_raw(const char *options) {
    buffer file = joined(filled(0, 8), joined(filled(0xFF, 8), filled(0, 16)));
    return decode_and_free(
        (decode_case){.name = "x", .bytes = file, .format = "raw-tiles", .options = options});
}

TEST(a_block_can_go_down_first) {
    const harness_result *result =
        decode_raw("tiles=1bpp block_width=2 block_height=2 order=columns");
    expect_region(expect_picture(result, "tiles.png", 16, 16, NULL), 7, 7, 2, 2,
                  (const uint8_t[]){0, 0, 1, 0});
}

TEST(raw_tiles_say_what_is_wrong) {
    expect_error(decode_raw("count=3"), STATUS_PARTIAL, RD_TRUNCATED, "16 bytes early");
    expect_error(decode_raw("offset=32"), STATUS_FAILED, RD_BAD_OPTION, "outside");
    expect_error(decode_raw("colors=12345"), STATUS_FAILED, RD_BAD_OPTION, "RRGGBB");
    expect_error(decode_raw("tiles=nes palette_offset=0"), STATUS_FAILED, RD_BAD_OPTION,
                 "no colours");
    expect_error(decode_raw("palette_offset=31"), STATUS_FAILED, RD_BAD_OPTION, "no colour at");
    expect_error(decode_raw("palette_file=none.pal"), STATUS_FAILED, RD_BAD_OPTION, "none.pal");
}

CORPUS(tiles) {
    static const char *const variants[] = {
        "colors=000000,FF8000 count=99",
        "colors=x",
        "offset=9999",
        "tiles=sms palette_offset=3",
        "tiles=megadrive palette_offset=500",
        "tiles=nes palette_offset=0",
        "tiles=snes-3bpp palette_file=art.2bpp",
        "palette_file=none",
        "palette_offset=9999",
        "tiles=gba-8bpp block_width=2 block_height=3 order=columns"};
    add_file(out, "tile-file", "art.2bpp", roms_art(TILES_GB, 512));
    add_file(out, "tile-file", "art.chr", roms_art(TILES_NES, 512));
    corpus_add(
        out,
        (corpus_file){.path = "sprites.2bpp", .format = "raw-tiles", .options = "block_height=2"},
        roms_art(TILES_GB, 256));
    add_seed(out, "tile-file", "seeds/art.1bpp", NULL, roms_art(TILES_1BPP, 200));
    for (unsigned i = 0; i < RD_COUNT(variants); i++) {
        rd_text path = rd_print("raw-%u.bin", i);
        add_seed(out, "raw-tiles", path.chars, variants[i], roms_art(TILES_GB, 515));
    }
    for (unsigned layout = 0; layout < TILES_LAYOUT_COUNT; layout++) {
        rd_text path = rd_print("seeds/%u.2bpp", layout);
        rd_text option = rd_print("tiles=%s", tiles_name(layout));
        add_seed(out, "tile-file", path.chars, option.chars, roms_art(layout, 336));
    }
}
