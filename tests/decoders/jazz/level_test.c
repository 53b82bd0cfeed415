#include "checks.h"
#include "encoders/jazz/maps.h"
#include "encoders/jazz/tiles.h"

enum { DARK = 0x80, DARK_COLOR = 31, GRID_BLOCK = 39 };

static level_plan plan;
static uint8_t tiles[JAZZ_BANK_TILES][JAZZ_TILE_BYTES];

static buffer art_level_file(void) {
    jazz_plan_level(&plan);
    return jazz_encode_level(&plan);
}

static buffer random_tiles(void) {
    rng random = {1};
    rng_fill_compressible(&random, (uint8_t *)tiles, sizeof tiles, 256);
    memset(tiles[1], JAZZ_TILE_KEY, JAZZ_TILE_BYTES / 2);
    return jazz_encode_tiles((uint8_t *)tiles, 1);
}

TEST(grid_is_stored_by_columns_and_round_trips) {
    rng random = {2};
    jazz_plan_level(&plan);
    rng_fill_compressible(&random, (uint8_t *)plan.grid, sizeof plan.grid, 256);
    const harness_result *result = DECODE("x", followed_by(jazz_encode_level(&plan), 0x1A, 70));
    expect_ok(result, "jazz-level");
    expect_facts(result, "level.tmj",
                 "{'width': 256, 'height': 64, 'layers': [{'visible': true}, {'visible': false}, "
                 "{'visible': false}]}");
    const json_t *map = expect_json(result, "level.tmj");
    for (uint32_t x = 0; x < 256; x++) {
        for (uint32_t y = 0; y < 64; y++) {
            assert_int_equal(map_cell(map, "tiles", x, y), plan.grid[x][y][0] + 1);
            assert_int_equal(map_cell(map, "events", x, y), plan.grid[x][y][1] % DARK);
            assert_int_equal(map_cell(map, "dark", x, y), plan.grid[x][y][1] / DARK);
        }
    }
}

TEST(facts_hold_the_settings_and_the_used_slots) {
    const harness_result *result = DECODE("LEVEL1.000", art_level_file());
    expect_facts(result, "info.json",
                 "{'level': 1, 'world': 0, 'tileset': 'BLOCKS.000', 'music': 'hills.psm', "
                 "'start_cutscene': '', 'end_cutscene': 'SUNSET.0SC', 'start_x': 3, 'start_y': 40, "
                 "'next_level': 99, 'next_world': 98, 'water_level': 9999, 'background_mode': 2, "
                 "'sky_orb': 5, 'enemies': [10, 20, 30], 'items': 40, "
                 "'sounds': {'1': {'name': 'CHIME', 'rate': 13000}}, "
                 "'paths': {'1': [[2, 1], [4, -3]]}, "
                 "'events': {'1': {'name': 'gem', 'difficulty': 0, 'movement': 4, "
                 "'left_animation': 5, 'right_animation': 6, 'strength': 9, 'modifier': 10, "
                 "'points': 11, 'sound': 21}}, "
                 "'animations': {'2': {'name': 'twinkle', 'frames': [[3, 0, 0], [4, 5, -2]]}}}");
    const json_t *info = expect_json(result, "info.json");
    assert_int_equal(json_object_size(json_object_get(info, "events")), 1);
    assert_int_equal(json_object_size(json_object_get(info, "animations")), 1);
    const json_t *player = json_object_get(info, "player_animations");
    assert_int_equal(json_array_size(player), 38);
    assert_int_equal(json_integer_value(json_array_get(player, 3)), 6);
}

TEST(names_are_cp437_and_end_with_their_field) {
    jazz_plan_level(&plan);
    memset(plan.event_names[1], 0x82, sizeof plan.event_names[1]);
    plan.background[1] = 0;
    expect_facts(DECODE("x", jazz_encode_level(&plan)), "info.json",
                 "{'sky_orb': null, 'events': {'1': {'name': 'ééééééééééééééé'}}}");
}

TEST(mask_bit_0_is_leftmost) {
    jazz_plan_level(&plan);
    plan.masks[11][2] = 0x05;
    const harness_result *result = DECODE("x", jazz_encode_level(&plan));
    expect_region(expect_picture(result, "masks.png", 80, 208, NULL), 8, 10, 8, 1,
                  (const uint8_t[]){1, 0, 1, 0, 0, 0, 0, 0});
}

TEST(picture_darkens_clear_pixels_and_leaves_unknown_tiles_clear) {
    jazz_plan_level(&plan);
    memcpy(plan.grid[255][60], (const uint8_t[]){1, 0, 1, DARK, 200, 0, 200, DARK}, 8);
    const harness_result *result = DECODE("x", jazz_encode_level(&plan), .once = true,
                                          .companions = {{"BLOCKS.000", random_tiles()}});
    expect_ok(result, "jazz-level");
    const artifact *picture = expect_picture(result, "level.png", 8192, 2048, NULL);
    uint8_t cell[JAZZ_TILE_BYTES];
    expect_region(picture, 255 * 32, 60 * 32, 32, 32, tiles[1]);
    for (size_t i = 0; i < sizeof cell; i++) {
        cell[i] = tiles[1][i] == JAZZ_TILE_KEY ? DARK_COLOR : tiles[1][i];
    }
    expect_region(picture, 255 * 32, 61 * 32, 32, 32, cell);
    expect_region(picture, 255 * 32, 62 * 32, 32, 32, memset(cell, JAZZ_TILE_KEY, sizeof cell));
    expect_region(picture, 255 * 32, 63 * 32, 32, 32, memset(cell, DARK_COLOR, sizeof cell));
    expect_facts(result, "level.tmj",
                 "{'tilesets': [{'image': 'tiles.png', 'tilecount': 60}, "
                 "{'image': 'spare_tiles.png', 'firstgid': 61, 'tilecount': 150}]}");
}

TEST(no_render_leaves_out_only_the_picture) {
    const harness_result *result = DECODE("x", art_level_file(), .no_render = true,
                                          .companions = {{"BLOCKS.000", random_tiles()}});
    expect_ok(result, "jazz-level");
    expect_artifact(result, "tiles.png");
    expect_no_artifact(result, "level.png");
    expect_no_artifact(result, "spare_tiles.png");
}

TEST(tile_set_is_named_by_the_level_and_not_by_its_extension) {
    jazz_plan_level(&plan);
    plan.world = 51;
    const harness_result *result = DECODE("LEVEL0.018", jazz_encode_level(&plan));
    expect_ok(result, "jazz-level");
    expect_missing(result, "BLOCKS.051");
    expect_no_artifact(result, "level.png");
    plan.tile_set = "002";
    expect_missing(DECODE("LEVEL0.018", jazz_encode_level(&plan)), "BLOCKS.002");
    plan.tile_set = "a\xFF\n";
    expect_missing(DECODE("LEVEL0.018", jazz_encode_level(&plan)), "BLOCKS.A__");
}

TEST(damaged_tile_set_is_named) {
    const harness_result *result =
        DECODE("x", art_level_file(), .companions = {{"BLOCKS.000", cut_to(random_tiles(), 100)}});
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "companion BLOCKS.000 is damaged");
    expect_artifact(result, "info.json");
    expect_no_artifact(result, "level.png");
}

TEST(overfull_path_or_animation_is_damage) {
    jazz_plan_level(&plan);
    plan.paths[3][1] = 1;
    expect_error(DECODE("x", jazz_encode_level(&plan)), STATUS_PARTIAL, RD_CORRUPT,
                 "path 3 claims 256 points");
    jazz_plan_level(&plan);
    plan.animations[5][6] = 20;
    expect_error(DECODE("x", jazz_encode_level(&plan)), STATUS_PARTIAL, RD_CORRUPT,
                 "animation 5 claims 20 frames");
}

TEST(cut_level_keeps_its_grid) {
    buffer file = art_level_file();
    size_t grid_end = GRID_BLOCK + 2 + (size_t)rd_le16(file.data + GRID_BLOCK);
    const harness_result *result = DECODE("x", cut_to(file, grid_end));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "early");
    assert_int_equal(result->artifact_count, 1);
    expect_artifact(result, "level.tmj");
    expect_error(DECODE("level1.000", cut_to(art_level_file(), grid_end - 1)), STATUS_FAILED,
                 RD_TRUNCATED, "1 byte early");
    expect_unknown(DECODE("x", cut_to(art_level_file(), grid_end - 1)));
    expect_no_cut_is_ok("jazz-level", art_level_file());
}
