#include "encoders/duke1/encode.h"
#include "support/decode.h"
#include "support/variants.h"

enum { TILE_FILES = 8, FILE_TILES = 50, TILE_PIXELS = 16 * 16 };

/* The first row starts with these cells, and the second with an actor. */
static buffer small_map(void) {
    uint16_t cells[DUKE_MAP_CELLS] = {1 * DUKE_TILE_STEP,  47 * DUKE_TILE_STEP,
                                      48 * DUKE_TILE_STEP, 383 * DUKE_TILE_STEP,
                                      DUKE_ACTOR,          DUKE_ACTOR + 5};
    cells[DUKE_MAP_WIDTH - 1] = 2 * DUKE_TILE_STEP;
    cells[DUKE_MAP_WIDTH] = DUKE_ACTOR;
    return duke_encode_map(cells);
}

/* Each tile's first pixels, all masked, give its file and its number in base 16. */
static decode_case with_tiles(void) {
    static const char *const names[TILE_FILES] = {"BACK0.DN2",  "BACK1.DN2",  "BACK2.DN2",
                                                  "BACK3.DN2",  "SOLID0.DN2", "SOLID1.DN2",
                                                  "SOLID2.DN2", "solid3.dn2"};
    decode_case input = {.name = "WORLDAL1.DN2", .bytes = small_map()};
    for (unsigned file = 0; file < TILE_FILES; file++) {
        uint8_t pixels[FILE_TILES][TILE_PIXELS] = {{0}};
        for (unsigned tile = 0; tile < FILE_TILES; tile++) {
            pixels[tile][0] = (uint8_t)(DUKE_HOLE + file);
            pixels[tile][1] = (uint8_t)(DUKE_HOLE + tile / 16);
            pixels[tile][2] = (uint8_t)(DUKE_HOLE + tile % 16);
        }
        input.companions[file] =
            (named_file){names[file], duke_encode_tiles((uint8_t *)pixels, FILE_TILES, 16, 16)};
    }
    return input;
}

static void expect_cell(const artifact *picture, uint32_t x, uint32_t y, const char *first_pixels) {
    expect_region(picture, 16 * x, 16 * y, 3, 1, (const uint8_t *)first_pixels);
}

TEST(tiles_and_actors_come_back_under_any_name) {
    rng random = {1};
    uint16_t cells[DUKE_MAP_CELLS];
    for (size_t i = 0; i < DUKE_MAP_CELLS; i++) {
        unsigned thing = rng_below(&random, 384 + 256);
        cells[i] = (uint16_t)(thing < 384 ? thing * DUKE_TILE_STEP : DUKE_ACTOR + thing - 384);
    }
    const harness_result *result = decode_named("renamed", duke_encode_map(cells));
    expect_ok(result, "duke1-map");
    const json_t *map = expect_json(result, "map.tmj");
    for (unsigned i = 0; i < DUKE_MAP_CELLS; i++) {
        bool is_actor = cells[i] >= DUKE_ACTOR;
        assert_int_equal(map_cell(map, "tiles", i % DUKE_MAP_WIDTH, i / DUKE_MAP_WIDTH),
                         is_actor ? 0 : cells[i] / DUKE_TILE_STEP + 1);
        assert_int_equal(map_cell(map, "actors", i % DUKE_MAP_WIDTH, i / DUKE_MAP_WIDTH),
                         is_actor ? cells[i] - DUKE_ACTOR + 1 : 0);
    }
}

TEST(actors_are_objects_named_by_kind_or_number) {
    uint16_t cells[DUKE_MAP_CELLS] = {DUKE_ACTOR + 0x42, DUKE_ACTOR + 0x59, DUKE_ACTOR + 0x5A};
    cells[2 * DUKE_MAP_WIDTH + 3] = DUKE_ACTOR + 0x32;
    expect_facts(decode_named("A", duke_encode_map(cells)), "map.tmj",
                 "{'layers': [{'name': 'tiles'}, {'name': 'actors'}, {'name': 'objects', 'objects':"
                 " [{'name': '66'}, {'name': 'downward spikes'}, {'name': '90'},"
                 " {'name': 'player', 'x': 48, 'y': 32, 'properties': [{'value': 50}]}]}]}");
}

TEST(each_file_gives_48_tiles_and_actors_show_their_left_neighbour) {
    decode_case input = with_tiles();
    const harness_result *result = decode(input);
    expect_ok(result, "duke1-map");
    const artifact *picture = expect_picture(result, "map.png", 2048, 1440, NULL);
    expect_cell(picture, 0, 0, "\x10\x10\x10");
    expect_cell(picture, 1, 0, "\x00\x02\x0F");
    expect_cell(picture, 2, 0, "\x01\x00\x00");
    expect_cell(picture, 3, 0, "\x07\x02\x0F");
    expect_cell(picture, 5, 0, "\x07\x02\x0F");
    expect_cell(picture, 127, 0, "\x00\x00\x02");
    expect_cell(picture, 0, 1, "\x10\x10\x10");
    expect_facts(result, "map.tmj", "{'tilesets': [{'image': 'tiles.png', 'tilecount': 384}]}");
    free_case(&input);
}

TEST(an_absent_tile_file_is_named) {
    decode_case input = with_tiles();
    input.companions[5].name = "SOLID1.DN1";
    const harness_result *result = decode(input);
    expect_ok(result, "duke1-map");
    expect_missing(result, "SOLID1.DN2");
    assert_int_equal(result->artifact_count, 1);
    free_case(&input);
}

TEST(a_damaged_tile_file_is_named_and_its_lost_tiles_are_clear) {
    decode_case input = with_tiles();
    input.no_render = true;
    input.companions[7].bytes.size = 200;
    const harness_result *result = decode(input);
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "after 1 of 48 tiles");
    expect_cell(expect_artifact(result, "tiles.png"), 0, 14, "\x07\x00\x00");
    expect_cell(expect_artifact(result, "tiles.png"), 1, 14, "\x10\x10\x10");
    expect_no_artifact(result, "map.png");
    input.companions[1].bytes.data[1] = 1;
    expect_error(decode(input), STATUS_PARTIAL, RD_CORRUPT, "BACK1.DN2");
    free_case(&input);
}

TEST(without_its_name_a_map_must_be_exact) {
    uint16_t blank[DUKE_MAP_CELLS] = {DUKE_TILE_STEP};
    expect_unknown(decode_named("renamed", duke_encode_map(blank)));
    expect_unknown(decode_named("renamed", with_le16(small_map(), 1000, 0x3100)));
    expect_unknown(decode_named("renamed", cut_by(small_map(), 2)));
    expect_ok(decode_named("WORLDALC.DN1", followed_by(small_map(), 0x1A, 100)), "duke1-map");
}

TEST(damaged_cells_are_left_empty) {
    const harness_result *result = decode_named("WORLDAL1.DN1", with_le16(small_map(), 512, 33));
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "0x0021");
    assert_int_equal(result->fault.offset, 512);
    assert_int_equal(map_cell(expect_json(result, "map.tmj"), "tiles", 0, 2), 0);
    result = decode_named("WORLDAL1.DN1", cut_to(small_map(), 515));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "ends");
    assert_int_equal(map_cell(expect_json(result, "map.tmj"), "tiles", 0, 2), 1);
    assert_int_equal(map_cell(expect_json(result, "map.tmj"), "tiles", 1, 2), 0);
    expect_error(decode_named("WORLDAL1.DN1", followed_by(small_map(), 'x', 1)), STATUS_PARTIAL,
                 RD_CORRUPT, "more follows");
    expect_error(decode((decode_case){.name = "empty", .format = "duke1-map"}), STATUS_FAILED,
                 RD_TRUNCATED, "ends");
}
