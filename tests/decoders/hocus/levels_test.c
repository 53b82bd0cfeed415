#include "fixture.h"

static level_plan level;
static uint8_t tiles[SHEET_TILES][SHEET_TILE_PIXELS];

static archive *random_game(unsigned level_count) {
    rng random = {level_count};
    rng_fill_compressible(&random, (uint8_t *)tiles, sizeof tiles, 200);
    rng_fill(&random, level.background, LEVEL_CELLS);
    rng_fill(&random, level.hidden, LEVEL_CELLS);
    for (size_t i = 0; i < LEVEL_CELLS; i++) {
        level.solid[i] = i % 2 ? LEVEL_NO_TILE : rng_byte(&random);
        level.events[i] = (uint16_t)(i % 3 ? LEVEL_NO_EVENT : rng_below(&random, 366));
    }
    level.start_x = 3;
    level.start_y = -2;
    return build_game(
        (game_plan){.tiles = (uint8_t *)tiles, .level = &level, .level_count = level_count});
}

TEST(every_layer_comes_back) {
    const harness_result *result = decode_game(random_game(1));
    expect_ok(result, "hocus-dat");
    expect_facts(result, "info.json",
                 "{'levels': [{'name': 'e1l1', 'start_x': 3, 'start_y': -2}]}");
    expect_no_artifact(result, "levels/e1l1.png");
    const json_t *map = expect_json(result, "levels/e1l1.tmj");
    for (unsigned i = 0; i < LEVEL_CELLS; i++) {
        unsigned x = i % LEVEL_WIDTH;
        unsigned y = i / LEVEL_WIDTH;
        assert_int_equal(map_cell(map, "background", x, y), (level.background[i] + 1) % 256);
        assert_int_equal(map_cell(map, "solid", x, y), (level.solid[i] + 1) % 256);
        assert_int_equal(map_cell(map, "hidden", x, y), (level.hidden[i] + 1) % 256);
        assert_int_equal(map_cell(map, "events", x, y), (level.events[i] + 1) % 30001);
    }
}

TEST(a_cell_shows_its_front_tile_or_the_backdrop) {
    uint8_t backdrop[SHEET_TILE_PIXELS];
    memset(backdrop, 255, sizeof backdrop);
    const harness_result *result = decode_files(hocus_pack(random_game(1)), (decode_case){0});
    const artifact *picture = expect_picture(result, "levels/e1l1.png", 3840, 960, NULL);
    assert_int_equal(picture->palette.colors[255].alpha, 0);
    for (unsigned i = 0; i < LEVEL_CELLS; i++) {
        unsigned tile = level.solid[i] != LEVEL_NO_TILE ? level.solid[i] : level.background[i];
        expect_region(picture, i % LEVEL_WIDTH * 16, i / LEVEL_WIDTH * 16, 16, 16,
                      tile < SHEET_TILES ? tiles[tile] : backdrop);
    }
}

TEST(the_registered_game_has_four_sceneries_an_episode) {
    static const struct {
        const char *name;
        unsigned scenery;
    } cases[] = {{"e1l2", 0}, {"e1l3", 1}, {"e1l9", 3}, {"e2l1", 4}, {"e3l6", 10}, {"e4l7", 15}};
    const harness_result *result =
        decode_files(hocus_pack(random_game(36)), (decode_case){.no_render = true, .once = true});
    expect_ok(result, "hocus-dat");
    const json_t *last =
        json_array_get(json_object_get(expect_json(result, "info.json"), "levels"), 35);
    assert_int_equal(json_integer_value(json_object_get(last, "start_x")), 3 + 35);
    for (size_t i = 0; i < RD_COUNT(cases); i++) {
        unsigned scenery = cases[i].scenery;
        expect_facts(result, rd_print("levels/%s.tmj", cases[i].name).chars,
                     "{'tilesets': [{'image': 'tiles%02u.png'}, {'name': 'numbers'}]}", scenery);
        expect_region(expect_artifact(result, rd_print("levels/tiles%02u.png", scenery).chars), 0,
                      0, 1, 1, &(uint8_t){(uint8_t)(tiles[0][0] + scenery)});
    }
}

TEST(a_damaged_sheet_costs_the_pictures_and_not_the_map) {
    static const size_t header_fields[] = {0, 65, 66};
    for (size_t i = 0; i <= RD_COUNT(header_fields); i++) {
        archive *game = build_game((game_plan){0});
        buffer *sheet = &game->members[game->first_sheet];
        if (i < RD_COUNT(header_fields)) {
            sheet->data[header_fields[i]]++;
        } else {
            sheet->size = 200;
        }
        const harness_result *result = decode_files(hocus_pack(game), (decode_case){0});
        expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "tile sheet 0: ");
        expect_facts(result, "levels/e1l1.tmj", "{'tilesets': [{'name': 'numbers'}]}");
        expect_no_artifact(result, "levels/e1l1.png");
    }
}

TEST(a_part_of_the_wrong_size_costs_only_its_level) {
    archive *game = build_game((game_plan){.level_count = 2});
    game->members[game->first_level + 10 * 2].size--;
    const harness_result *result = decode_game(game);
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "e1l1 has 14399 bytes");
    expect_facts(result, "info.json", "{'levels': [{'name': 'e1l2'}]}");
}
