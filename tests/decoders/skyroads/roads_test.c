#include "encoders/skyroads/encode.h"
#include "support/decode.h"
#include "support/variants.h"

enum { SIDE = 16, SECOND_OFFSET_AT = 4, SECOND_SIZE_AT = 6, TABLE_SIZE = 8 };

static const uint8_t shapes[ROAD_ROW_SIZE] = {0, 0, 3, 0, 3, 2, 0x53, 4, 3, 1, 0, 5, 3, 0xF8};

static buffer two_roads(void) {
    const rd_span roads[] = {{shapes, sizeof shapes}, {shapes, sizeof shapes}};
    return skyroads_encode_roads(roads, RD_COUNT(roads));
}

TEST(random_cells_come_back_with_the_start_at_the_bottom) {
    rng random = {1};
    for (int round = 0; round < 10; round++) {
        uint8_t cells[60 * ROAD_ROW_SIZE];
        uint32_t rows = rng_between(&random, 1, 60);
        rng_fill_compressible(&random, cells, sizeof cells, 256);
        const rd_span roads[] = {{shapes, sizeof shapes}, {cells, rows * ROAD_ROW_SIZE}};
        const harness_result *result = decode_named("any", skyroads_encode_roads(roads, 2));
        expect_ok(result, "skyroads-roads");
        expect_facts(result, "info.json",
                     "{'roads': [{}, {'gravity': 9, 'fuel': 151, 'oxygen': 61, 'rows': %u}]}",
                     rows);
        const artifact *picture = expect_picture(result, "roads/01.png", 112, SIDE * rows, NULL);
        const json_t *map = expect_json(result, "roads/01.tmj");
        for (uint32_t i = 0; i < rows * ROAD_LANES; i++) {
            uint32_t x = i % ROAD_LANES;
            uint32_t y = rows - 1 - i / ROAD_LANES;
            uint8_t floor = cells[2 * i] % 16;
            assert_int_equal(map_cell(map, "floor", x, y), floor + 1);
            assert_int_equal(map_cell(map, "top", x, y), cells[2 * i] / 16 + 1);
            assert_int_equal(map_cell(map, "shape", x, y), cells[2 * i + 1] % 8 + 1);
            expect_region(picture, SIDE * x, SIDE * y, 1, 1, &floor);
        }
    }
}

TEST(blocks_and_tunnels_are_drawn_over_the_floor) {
    static const uint8_t middle_rows[ROAD_LANES][SIDE] = {
        {0},
        {3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3},
        {3, 62, 62, 62, 61, 61, 61, 61, 61, 61, 61, 61, 62, 62, 62, 3},
        {3, 62, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 62, 3},
        {3, 3, 3, 3, 3, 3, 68, 68, 68, 68, 3, 3, 3, 3, 3, 3},
        {0, 62, 61, 61, 61, 61, 68, 68, 68, 68, 61, 61, 61, 61, 62, 0},
        {3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3},
    };
    const artifact *picture = expect_artifact(decode_named("any", two_roads()), "roads/00.png");
    expect_region(picture, 0, 8, sizeof middle_rows, 1, (const uint8_t *)middle_rows);
    expect_region(picture, 2 * SIDE + 8, 0, 1, SIDE, middle_rows[2]);
    expect_region(picture, 5 * SIDE + 6, 0, 1, 1, (const uint8_t[]){68});
    assert_int_equal(picture->palette.colors[0].alpha, 0);
}

TEST(without_pictures_a_map_still_has_its_tiles) {
    decode_case input = {"any", two_roads(), .no_render = true};
    const harness_result *result = decode(input);
    expect_no_artifact(result, "roads/01.png");
    expect_facts(result, "roads/01.tmj", "{'tilesets': [{'image': 'tiles/01.png'}]}");
    expect_region(expect_picture(result, "roads/tiles/01.png", 64, 64, NULL), 15, 16, 2, 1,
                  (const uint8_t[]){4, 5});
    buffer_free(&input.bytes);
}

TEST(without_its_name_the_table_must_be_flawless) {
    expect_unknown(decode_named("any", with_le16(two_roads(), SECOND_SIZE_AT, 15)));
    expect_unknown(decode_named("any", with_le16(two_roads(), SECOND_OFFSET_AT, 233)));
    expect_unknown(decode_named("any", with_le16(two_roads(), SECOND_OFFSET_AT, 9000)));
    expect_unknown(decode_named("any", with_byte(two_roads(), TABLE_SIZE + 6, 64)));
    expect_unknown(decode_named("ROADS.LZS", with_le16(two_roads(), 0, 7)));
}

TEST(damage_keeps_the_roads_before_it) {
    const struct {
        buffer file;
        rd_error kind;
        const char *words;
    } cases[] = {
        {cut_by(two_roads(), 1), RD_TRUNCATED, "the file ends"},
        {with_le16(two_roads(), SECOND_OFFSET_AT, 9000), RD_TRUNCATED, "the file ends"},
        {with_le16(two_roads(), SECOND_OFFSET_AT, 7), RD_CORRUPT, "road 1 starts inside"},
        {with_le16(two_roads(), SECOND_SIZE_AT, 15), RD_CORRUPT, "road 1 has 15 bytes"},
        {with_le16(two_roads(), SECOND_SIZE_AT, 0), RD_CORRUPT, "road 1 has 0 bytes"},
    };
    for (size_t i = 0; i < RD_COUNT(cases); i++) {
        const harness_result *result = decode_named("roads.lzs", cases[i].file);
        expect_error(result, STATUS_PARTIAL, cases[i].kind, cases[i].words);
        expect_facts(result, "info.json", "{'roads': [{'rows': 1}]}");
        expect_no_artifact(result, "roads/01.tmj");
    }
}

TEST(a_road_cannot_run_into_the_next) {
    expect_error(decode_named("any", with_le16(two_roads(), 2, 2 * ROAD_ROW_SIZE)), STATUS_FAILED,
                 RD_CORRUPT, "a block ends");
}

TEST(a_forced_file_needs_a_table) {
    decode_case input = {"any", with_le16(two_roads(), 0, 1028), .format = "skyroads-roads"};
    expect_error(decode(input), STATUS_FAILED, RD_CORRUPT, "cannot have 1028 bytes");
    buffer_free(&input.bytes);
}

TEST(a_table_of_one_road_needs_the_name) {
    const rd_span road = {shapes, sizeof shapes};
    expect_ok(decode_named("ROADS.LZS", skyroads_encode_roads(&road, 1)), "skyroads-roads");
    buffer sprite = followed_by(BYTES("\4\0\x38\0"), 9, 4 * 0x38); /* 4 by 56 pixels */
    expect_unknown(decode_named("POLE", sprite));
}
