#include "checks.h"
#include "encoders/jazz/maps.h"
#include "encoders/jazz/tiles.h"

enum { FIRST_BLOCK = 2694, TRAILER_SIZE = 198 };

static stage_plan plan;

static buffer art_stage(void) {
    jazz_plan_stage(&plan);
    return jazz_encode_stage(&plan);
}

TEST(grids_are_stored_by_rows_without_their_last_cell) {
    rng random = {1};
    jazz_plan_stage(&plan);
    rng_fill_compressible(&random, (uint8_t *)plan.tiles + 200 * 256, 56 * 256, 256);
    rng_fill_compressible(&random, (uint8_t *)plan.cell_events + 200 * 256, 56 * 256, 16);
    plan.tiles[255][255] = 9;
    const harness_result *result = DECODE("x", jazz_encode_stage(&plan));
    expect_ok(result, "jazz-bonusmap");
    expect_missing(result, "BONUSY.000");
    plan.tiles[255][255] = plan.cell_events[255][255] = 0;
    const json_t *map = expect_json(result, "level.tmj");
    for (uint32_t y = 0; y < 256; y++) {
        for (uint32_t x = 0; x < 256; x++) {
            assert_int_equal(map_cell(map, "tiles", x, y), plan.tiles[y][x] + 1);
            assert_int_equal(map_cell(map, "events", x, y), plan.cell_events[y][x]);
        }
    }
}

TEST(padding_does_not_move_the_trailer) {
    expect_facts(DECODE("x", followed_by(art_stage(), 0, 100)), "info.json",
                 "{'tileset': 'BONUSY.000', 'music': 'roads.psm', 'seconds': 120, 'gems': 30, "
                 "'start_x': 124, 'start_y': 9, 'sounds': {'2': {'name': 'CHIME', 'rate': 14500}}, "
                 "'events': {'1': {'animation': 5, 'type': 7, 'sound': 13, "
                 "'raw': '000102030405060708090a0b0c0d0e0f'}}, "
                 "'animations': {'2': {'name': 'twinkle', 'frames': [[3, 0, 0], [4, 5, -2]]}}}");
}

TEST(tiles_above_59_are_drawn_as_59) {
    static uint8_t tiles[JAZZ_BANK_TILES][JAZZ_TILE_BYTES];
    uint8_t small[8 * 8];
    rng random = {2};
    rng_fill(&random, tiles[59], sizeof tiles[59]);
    for (size_t i = 0; i < sizeof small; i++) {
        small[i] = tiles[59][i / 8 * 4 * 32 + i % 8 * 4];
    }
    jazz_plan_stage(&plan);
    plan.tiles[3][1] = 59;
    plan.tiles[3][2] = 60;
    const harness_result *result =
        DECODE("x", jazz_encode_stage(&plan), .once = true,
               .companions = {{"BONUSY.000", jazz_encode_bonus_tiles(NULL, (uint8_t *)tiles)}});
    expect_ok(result, "jazz-bonusmap");
    const artifact *overview = expect_picture(result, "overview.png", 2048, 2048, NULL);
    expect_region(overview, 8, 24, 8, 8, small);
    expect_region(overview, 16, 24, 8, 8, small);
    expect_region(expect_artifact(result, "spare_tiles.png"), 0, 0, 32, 32, tiles[59]);
}

TEST(damaged_tile_set_is_named) {
    const harness_result *result =
        DECODE("x", art_stage(),
               .companions = {{"BONUSY.000", cut_by(jazz_encode_bonus_tiles(NULL, NULL), 1)}});
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "companion BONUSY.000 is damaged");
    expect_no_artifact(result, "overview.png");
}

TEST(cut_stage_keeps_its_whole_layers) {
    const harness_result *result = DECODE("x", cut_by(art_stage(), TRAILER_SIZE + 1));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "1 byte early");
    expect_facts(result, "level.tmj", "{'layers': [{'name': 'tiles'}]}");
    expect_no_artifact(result, "info.json");
    expect_error(DECODE("bonusmap.001", cut_to(art_stage(), FIRST_BLOCK)), STATUS_FAILED,
                 RD_TRUNCATED, "early");
    expect_no_cut_is_ok("jazz-bonusmap", art_stage());
}
