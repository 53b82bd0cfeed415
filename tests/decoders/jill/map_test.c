#include "encoders/jill/encode.h"
#include "support/decode.h"

static const map_object objects[] = {{0, 32, -8, 16, 32, NULL}, {20, 1, 2, 3, 4, "Caf\x82"}};

static buffer blank_map(bool is_xargon, size_t object_count) {
    return map_encode(
        &(map_plan){.is_xargon = is_xargon, .objects = objects, .object_count = object_count});
}

static const harness_result *decode_as(const char *name, buffer file) {
    return decode((decode_case){.name = name, .bytes = file});
}

TEST(cells_and_objects_of_both_games_come_back) {
    rng random = {1};
    for (unsigned round = 0; round < 2; round++) {
        map_plan map = {.is_xargon = round, .objects = objects, .object_count = 2};
        for (unsigned i = 0; i < MAP_WIDTH * MAP_HEIGHT; i++) {
            map.cells[i / MAP_WIDTH][i % MAP_WIDTH] = rng_below(&random, 0x10000) & 0xC3FF;
        }
        buffer file = map_encode(&map);
        const harness_result *result = decode_as("renamed", file);
        expect_ok(result, "jill-map");
        expect_facts(result, "info.json",
                     "{'game': '%s', 'objects': [{'type': 0, 'x': 32, 'y': -8, 'height': 32},"
                     " {'type': 20, 'text': 'Caf\u00e9'}]}",
                     map.is_xargon ? "xargon" : "jill");
        expect_facts(result, "map.tmj", "{'layers': [{}, {'objects': [{'x': 32}, {'y': 2}]}]}");
        const json_t *tiled = expect_json(result, "map.tmj");
        for (unsigned i = 0; i < MAP_WIDTH * MAP_HEIGHT; i++) {
            assert_int_equal(map_cell(tiled, "tiles", i % MAP_WIDTH, i / MAP_WIDTH),
                             map.cells[i / MAP_WIDTH][i % MAP_WIDTH] % 1024 + 1);
        }
        buffer_free(&file);
    }
}

TEST(each_game_names_its_own_kinds) {
    static const map_object things[] = {{.type = 23}, {.type = 22}, {.type = 76}, {.type = 255}};
    for (unsigned is_xargon = 0; is_xargon < 2; is_xargon++) {
        map_plan map = {.is_xargon = is_xargon, .objects = things, .object_count = 4};
        expect_facts(decode_named("A", map_encode(&map)), "map.tmj",
                     "{'layers': [{}, {'objects': [{'name': 'player'}, {'name': '%s'},"
                     " {'name': '76'}, {'name': '255'}]}]}",
                     is_xargon ? "emerald" : "frog");
    }
}

TEST(the_inventory_is_cut_to_its_count_and_its_slots) {
    static const struct {
        int16_t count;
        const char *items;
    } cases[] = {{-3, ""}, {2, "10,11"}, {99, "10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25"}};
    for (size_t i = 0; i < RD_COUNT(cases); i++) {
        buffer file = map_encode(&(map_plan){.objects = objects,
                                             .object_count = 1,
                                             .level = -16384,
                                             .item_count = cases[i].count,
                                             .score = 70000});
        expect_facts(decode_as("0.DEM", file), "info.json",
                     "{'player': {'level': -16384, 'score': 70000, 'inventory': [%s]}}",
                     cases[i].items);
        buffer_free(&file);
    }
}

TEST(padding_does_not_change_the_game) {
    for (unsigned round = 0; round < 4; round++) {
        bool is_xargon = round % 2;
        buffer file = blank_map(is_xargon, 1 + round / 2);
        put_fill(&file, round < 2 ? 0 : 0x1A, 100);
        const harness_result *result = decode_as(is_xargon ? "MAP.XR1" : "MAP.JN1", file);
        expect_ok(result, "jill-map");
        expect_facts(result, "info.json", "{'game': '%s'}", is_xargon ? "xargon" : "jill");
        buffer_free(&file);
    }
}

/* Code 0 is a tile of 17x1, code 1 one that the set lacks. */
static decode_case with_companions(const char *name, const char *table_name,
                                   const char *graphics_name) {
    sha_set set = {.number = 3, .bits = 8};
    sha_add_tile(&set, 17, 1, (const uint8_t *)"abcdefghijklmnopq");
    buffer table = {0};
    dma_add_entry(&table, 1, 3, 1, 0, "ABSENT");
    dma_add_entry(&table, 0, 3, 0, 0, "WIDE");
    map_plan map = {.is_xargon = rd_name_matches(name, "*.XR#"),
                    .cells = {{0, 1}},
                    .objects = objects,
                    .object_count = 1};
    return (decode_case){.name = name,
                         .bytes = map_encode(&map),
                         .companions = {{table_name, table}, {graphics_name, sha_encode(&set, 1)}}};
}

TEST(tiles_are_cut_to_their_cell_and_absent_ones_are_blank) {
    decode_case input = with_companions("1.JN1", "JILL.DMA", "JILL1.SHA");
    const harness_result *result = decode(input);
    expect_ok(result, "jill-map");
    const artifact *picture = expect_picture(result, "map.png", 2048, 1024, NULL);
    expect_region(picture, 14, 0, 3, 2, (const uint8_t[]){'o', 'p', 0, 0, 0, 0});
    expect_region(picture, 2032, 1008, 2, 1, (const uint8_t *)"ab");
    expect_region(expect_artifact(result, "tiles.png"), 15, 0, 2, 1, (const uint8_t *)"p");
    expect_facts(result, "map.tmj", "{'tilesets': [{'image': 'tiles.png', 'firstgid': 1}]}");
    free_case(&input);
}

TEST(the_name_tells_the_episode_or_else_the_first_present_is_taken) {
    static const char *const names[][3] = {{"2.jn3", "jill.dma", "jill3.sha"},
                                           {"JN2SAVE.0", "JILL.DMA", "JILL2.SHA"},
                                           {"0.DEM", "JILL.DMA", "JILL3.SHA"},
                                           {"MAP.XR2", "TILES.XR2", "GRAPHICS.XR2"}};
    for (size_t i = 0; i < RD_COUNT(names); i++) {
        decode_case input = with_companions(names[i][0], names[i][1], names[i][2]);
        input.no_render = true;
        const harness_result *result = decode(input);
        expect_artifact(result, "tiles.png");
        expect_no_artifact(result, "map.png");
        free_case(&input);
    }
}

TEST(the_other_games_graphics_are_no_stand_in) {
    decode_case input = with_companions("MAP.XR1", "JILL.DMA", "JILL1.SHA");
    const harness_result *result = decode(input);
    expect_ok(result, "jill-map");
    expect_missing(result, "TILES.XR1");
    expect_missing(result, "GRAPHICS.XR1");
    expect_no_artifact(result, "map.png");
    free_case(&input);
}

TEST(a_damaged_companion_is_named) {
    decode_case input = with_companions("1.JN1", "JILL.DMA", "JILL1.SHA");
    input.no_render = true;
    input.companions[1].bytes.size -= 4;
    expect_error(decode(input), STATUS_PARTIAL, RD_TRUNCATED, "JILL1.SHA");
    input.companions[0].bytes.size = 0;
    expect_error(decode(input), STATUS_PARTIAL, RD_TRUNCATED, "JILL.DMA");
    free_case(&input);
}

TEST(whole_cells_outlive_damage_behind_them) {
    buffer file = blank_map(false, 2);
    put_text(&file, "more");
    expect_unknown(decode_as("renamed", file));
    expect_error(decode_as("1.JN1", file), STATUS_PARTIAL, RD_CORRUPT, "neither Jill nor Xargon");
    file.size -= 6;
    const harness_result *result = decode_as("1.JN1", file);
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "ends");
    expect_facts(result, "map.tmj", "{'layers': [{'name': 'tiles'}]}");
    set_le16(&file, MAP_CELLS_SIZE, 257);
    expect_error(decode_as("1.JN1", file), STATUS_PARTIAL, RD_CORRUPT, "257 objects");
    set_le16(&file, 1000, 1024);
    expect_error(decode_as("1.JN1", file), STATUS_PARTIAL, RD_CORRUPT, "code 1024");
    file.size = MAP_CELLS_SIZE - 1;
    expect_error(decode_as("1.JN1", file), STATUS_FAILED, RD_TRUNCATED, "ends");
    buffer_free(&file);
}
