#include "encoders/duke1/encode.h"
#include "support/decode.h"
#include "support/variants.h"

enum { TILE_PIXELS = 16 * 16, PACKED_TILE = 160, HIDDEN_RED = DUKE_HOLE + 4 };

static buffer three_hidden_tiles(void) {
    uint8_t pixels[3 * TILE_PIXELS];
    memset(pixels, HIDDEN_RED, sizeof pixels);
    return duke_encode_tiles(pixels, 3, 16, 16);
}

TEST(tiles_of_every_shape_come_back) {
    static uint8_t pixels[255 * TILE_PIXELS];
    rng random = {1};
    for (unsigned round = 0; round < 16; round++) {
        unsigned width = round & 1 ? 16 : 8;
        unsigned height = round & 2 ? 16 : 8;
        unsigned count = round < 4 ? 255 : rng_between(&random, 1, 60);
        rng_fill_compressible(&random, pixels, sizeof pixels, DUKE_HOLE + 1);
        const harness_result *result =
            decode_named("mine.dn2", duke_encode_tiles(pixels, count, width, height));
        expect_ok(result, "duke1-tiles");
        expect_facts(result, "info.json", "{'tile_count': %u, 'tile_width': %u, 'tile_height': %u}",
                     count, width, height);
        const artifact *sheet =
            expect_picture(result, "tiles.png", 10 * width, (count + 9) / 10 * height, NULL);
        for (unsigned tile = 0; tile < count; tile++) {
            expect_region(sheet, tile % 10 * width, tile / 10 * height, width, height,
                          pixels + tile * width * height);
        }
    }
}

TEST(holes_and_spare_cells_are_transparent_black) {
    const artifact *sheet =
        expect_artifact(decode_named("MAN0.DN1", three_hidden_tiles()), "tiles.png");
    expect_region(sheet, 47, 0, 2, 1, (const uint8_t[]){16, 16});
    assert_int_equal(sheet->palette.count, 17);
    assert_memory_equal(&sheet->palette.colors[16], "\0\0\0\0", 4);
    assert_memory_equal(&sheet->palette.colors[6], "\xAA\x55\0\xFF", 4);
}

TEST(the_tiles_of_maps_ignore_their_mask) {
    static const char *const names[] = {"BACK0.DN1", "solid3.dn3", "BACK1.BAK"};
    for (size_t i = 0; i < RD_COUNT(names); i++) {
        const harness_result *result = decode_named(names[i], three_hidden_tiles());
        expect_region(expect_artifact(result, "tiles.png"), 47, 0, 2, 1, (const uint8_t[]){4, 16});
    }
}

TEST(a_backdrop_has_a_blank_header_and_no_mask) {
    static uint8_t pixels[DUKE_BACKDROP_TILES * TILE_PIXELS];
    pixels[14 * TILE_PIXELS] = HIDDEN_RED;
    const harness_result *result = decode_named("DROP13.DN1", duke_encode_backdrop(pixels));
    expect_ok(result, "duke1-tiles");
    const artifact *picture = expect_picture(result, "backdrop.png", 208, 160, NULL);
    expect_region(picture, 15, 16, 3, 1, (const uint8_t[]){0, 4, 0});
    assert_int_equal(result->artifact_count, 1);
}

TEST(one_clue_is_not_enough) {
    expect_unknown(decode_named("MINE.BIN", three_hidden_tiles()));
    expect_unknown(decode_named("MINE.DN1", cut_to(three_hidden_tiles(), 200)));
    expect_unknown(decode_named("ANIM0.BIN", cut_to(three_hidden_tiles(), 200)));
    expect_unknown(decode_named("ANIM0.DN1", with_byte(three_hidden_tiles(), 0, 0)));
}

TEST(filler_and_padding_do_not_matter) {
    expect_ok(decode_named("ANIM0.DN1", cut_to(three_hidden_tiles(), 3 + 3 * PACKED_TILE)),
              "duke1-tiles");
    expect_ok(decode_named("ANIM0.DN1", followed_by(three_hidden_tiles(), 0x1A, 512)),
              "duke1-tiles");
}

TEST(damage_keeps_the_whole_tiles) {
    const harness_result *result =
        decode_named("ANIM0.DN1", cut_to(three_hidden_tiles(), 2 + 3 * PACKED_TILE));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "after 2 of 3 tiles");
    expect_facts(result, "info.json", "{'tile_count': 2}");
    expect_error(decode_named("ANIM0.DN1", cut_to(three_hidden_tiles(), 100)), STATUS_FAILED,
                 RD_TRUNCATED, "after 0 of 3 tiles");
    expect_error(decode_named("ANIM0.DN1", with_byte(three_hidden_tiles(), 0, 1)), STATUS_PARTIAL,
                 RD_CORRUPT, "more follows");
}

TEST(a_forced_stranger_is_refused) {
    decode_case input = {.name = "x", .format = "duke1-tiles"};
    input.bytes = with_byte(three_hidden_tiles(), 1, 3);
    expect_error(decode(input), STATUS_FAILED, RD_CORRUPT, "3 tiles of 24x16");
    input.bytes.size = 2;
    expect_error(decode(input), STATUS_FAILED, RD_TRUNCATED, "ends");
    buffer_free(&input.bytes);
}
