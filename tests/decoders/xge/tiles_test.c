#include "encoders/xge/encode.h"
#include "support/decode.h"
#include "support/variants.h"

enum { WIDTH = XGE_TILE_WIDTH, HEIGHT = XGE_TILE_HEIGHT };

static const uint8_t blank[XGE_TILE_SIZE];

static decode_case map_with_tiles(buffer map, const char *options, buffer tiles) {
    return (decode_case){"A.TMF", map, .options = options, .companions = {{"a.tbf", tiles}}};
}

static decode_case lone_map(buffer map, const char *options) {
    return (decode_case){"A.TMF", map, .format = "xge-tmf", .options = options};
}

TEST(random_tiles_come_back_ten_across) {
    rng random = {1};
    for (uint32_t count = 1; count < 30; count += 6) {
        buffer file = filled(0, count * XGE_TILE_SIZE);
        rng_fill(&random, file.data, file.size);
        const harness_result *result = decode((decode_case){.name = "a.tbf", .bytes = file});
        expect_ok(result, "xge-tbf");
        expect_missing(result, "a.PCX");
        expect_facts(result, "info.json", "{'tile_count': %u, 'palette': 'default'}", count);
        const artifact *sheet =
            expect_picture(result, "tiles.png", 320, (count + 9) / 10 * HEIGHT, NULL);
        for (uint32_t i = 0; i <= count; i++) {
            expect_region(sheet, i % 10 * WIDTH, i / 10 * HEIGHT, WIDTH, HEIGHT,
                          i < count ? file.data + i * XGE_TILE_SIZE : blank);
        }
        buffer_free(&file);
    }
}

TEST(only_a_pcx_with_a_palette_gives_the_colors) {
    const buffer pictures[] = {xge_encode_pcx(), with_byte(xge_encode_pcx(), 0, 11),
                               cut_by(xge_encode_pcx(), 1), cut_to(xge_encode_pcx(), 896)};
    for (size_t i = 0; i < RD_COUNT(pictures); i++) {
        const harness_result *result = decode_and_free((decode_case){
            "A.B.TBF", xge_encode_tiles(1), .companions = {{"a.b.pcx", pictures[i]}}});
        expect_ok(result, "xge-tbf");
        expect_facts(result, "info.json", "{'palette': '%s'}", i == 0 ? "pcx" : "default");
        assert_int_equal(expect_artifact(result, "tiles.png")->palette.colors[15].red,
                         i == 0 ? 252 : 15);
    }
}

TEST(a_padded_pcx_keeps_its_palette) {
    const buffer pictures[] = {followed_by(xge_encode_pcx(), 0x1A, 125),
                               followed_by(xge_encode_pcx(), 0, 125)};
    for (size_t i = 0; i < RD_COUNT(pictures); i++) {
        const harness_result *result = decode_and_free(
            (decode_case){"A.TBF", xge_encode_tiles(1), .companions = {{"A.PCX", pictures[i]}}});
        assert_int_equal(expect_artifact(result, "tiles.png")->palette.colors[15].red, 252);
    }
}

TEST(bytes_after_the_last_tile_are_reported) {
    const harness_result *result = decode_and_free(
        (decode_case){.name = "A.TBF", .bytes = followed_by(xge_encode_tiles(2), 0x1A, 1)});
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "1 of 832 bytes");
    assert_int_equal(result->fault.offset, 2 * XGE_TILE_SIZE);

    decode_case input = {.name = "A.TBF", .bytes = cut_by(xge_encode_tiles(2), 1)};
    expect_unknown(decode(input));
    input.format = "xge-tbf";
    expect_facts(decode(input), "info.json", "{'tile_count': 1}");
    input.bytes.size = XGE_TILE_SIZE - 1;
    expect_error(decode_and_free(input), STATUS_FAILED, RD_TRUNCATED, "shorter than one tile");
}

TEST(random_maps_come_back_with_either_entry_size) {
    rng random = {2};
    for (unsigned round = 0; round < 8; round++) {
        unsigned entry_size = round % 2 == 0 ? 1 : 8;
        uint32_t width = rng_between(&random, 1, 9);
        uint32_t height = rng_between(&random, 1, 9);
        uint32_t numbers[81];
        for (size_t i = 0; i < RD_COUNT(numbers); i++) {
            numbers[i] = rng_between(&random, 1, 19);
        }
        rd_text options = rd_print("width=%u", width);
        decode_case input = map_with_tiles(xge_encode_map(numbers, width * height, entry_size),
                                           options.chars, xge_encode_tiles(20));
        const harness_result *result = decode(input);
        expect_ok(result, "xge-tmf");
        expect_facts(result, "info.json",
                     "{'width': %u, 'height': %u, 'entry_size': %u, 'width_guessed': false}", width,
                     height, entry_size);
        expect_facts(result, "map.tmj", "{'tilesets': [{'image': 'tiles.png', 'columns': 10}]}");
        const json_t *map = expect_json(result, "map.tmj");
        for (uint32_t i = 0; i < width * height; i++) {
            assert_int_equal(map_cell(map, "background", i % width, i / width), numbers[i] + 1);
            expect_region(expect_artifact(result, "map.png"), i % width * WIDTH, i / width * HEIGHT,
                          WIDTH, HEIGHT,
                          input.companions[0].bytes.data + numbers[i] * XGE_TILE_SIZE);
        }
        buffer_free(&input.bytes);
        buffer_free(&input.companions[0].bytes);
    }
}

TEST(the_guessed_width_is_the_nearest_to_a_square) {
    static const unsigned widths[][2] = {{1, 1}, {7, 7}, {9, 3}, {96, 12}, {120, 12}, {202, 101}};
    for (size_t i = 0; i < RD_COUNT(widths); i++) {
        expect_facts(decode_and_free(lone_map(filled(0, 8 * widths[i][0]), NULL)), "info.json",
                     "{'width': %u, 'width_guessed': true}", widths[i][1]);
    }
}

TEST(without_tiles_only_8_byte_entries_are_recognised) {
    decode_case input = {.name = "a.tmf", .bytes = xge_encode_map((uint32_t[]){65535}, 1, 8)};
    const harness_result *result = decode_and_free(input);
    expect_ok(result, "xge-tmf");
    expect_missing(result, "a.TBF");
    assert_int_equal(map_cell(expect_json(result, "map.tmj"), "background", 0, 0), 65536);
    input.bytes = xge_encode_map((uint32_t[]){1, 65536}, 2, 8);
    expect_unknown(decode_and_free(input));
}

TEST(padding_does_not_change_the_entry_size) {
    expect_facts(decode_and_free(lone_map(followed_by(filled(0, 32), 0x1A, 96), NULL)), "info.json",
                 "{'width': 2, 'height': 2, 'entry_size': 8}");
}

TEST(options_must_fit_the_file) {
    expect_facts(decode_and_free(lone_map(filled(0, 16), "entry_size=1")), "info.json",
                 "{'width': 4}");
    expect_error(decode_and_free(lone_map(filled(0, 9), "entry_size=8")), STATUS_FAILED,
                 RD_BAD_OPTION, "entry_size=8");
    expect_error(decode_and_free(lone_map(filled(0, 9), "width=2")), STATUS_FAILED, RD_BAD_OPTION,
                 "9 entries");
    expect_error(decode_and_free(lone_map(filled(0, 0), NULL)), STATUS_FAILED, RD_TRUNCATED,
                 "ends");
}

TEST(a_number_beyond_the_tiles_is_kept_and_drawn_blank) {
    const harness_result *result = decode_and_free(
        map_with_tiles(xge_encode_map((uint32_t[]){1, 2}, 2, 8), NULL, xge_encode_tiles(2)));
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "uses tile 2");
    assert_int_equal(result->fault.offset, 8);
    assert_int_equal(map_cell(expect_json(result, "map.tmj"), "background", 1, 0), 3);
    expect_region(expect_artifact(result, "map.png"), WIDTH, 0, WIDTH, HEIGHT, blank);
}

TEST(a_cut_tile_file_does_not_damage_the_map) {
    const harness_result *result =
        decode_and_free(map_with_tiles(filled(0, 1), NULL, filled(0, 900)));
    expect_ok(result, "xge-tmf");
    expect_artifact(result, "map.png");
    result = decode_and_free(map_with_tiles(filled(0, 1), NULL, filled(0, 831)));
    expect_ok(result, "xge-tmf");
    expect_no_artifact(result, "tiles.png");
}

TEST(a_map_too_long_to_draw_keeps_the_rest) {
    decode_case input = map_with_tiles(filled(0, 16385), "width=16385", xge_encode_tiles(1));
    input.no_render = true;
    expect_ok(decode(input), "xge-tmf");
    input.no_render = false;
    const harness_result *result = decode_and_free(input);
    expect_error(result, STATUS_PARTIAL, RD_LIMIT, "16385 by 1 tiles is not drawn");
    expect_artifact(result, "map.tmj");
}

TEST(huge_files_are_refused) {
    decode_case input = lone_map(filled(0, 4 * RD_MIB + 1), NULL);
    input.once = true;
    expect_error(decode_and_free(input), STATUS_FAILED, RD_LIMIT, "more than 4194304 entries");
    input = (decode_case){"A.TBF", filled(0, (XGE_TILES_MAX + 1) * XGE_TILE_SIZE), .once = true};
    expect_error(decode_and_free(input), STATUS_FAILED, RD_LIMIT, "more than 65536 tiles");
}
