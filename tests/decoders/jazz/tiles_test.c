#include "encoders/jazz/tiles.h"

#include "checks.h"
#include "encoders/jazz/rle.h"

enum { TILES_MAX = JAZZ_BANKS * JAZZ_BANK_TILES, ALL_BANKS = 0xF };

static uint8_t tiles[TILES_MAX][JAZZ_TILE_BYTES];

static buffer random_set(uint64_t seed, unsigned banks) {
    rng random = {seed};
    rng_fill_compressible(&random, (uint8_t *)tiles, sizeof tiles, 256);
    return jazz_encode_tiles((uint8_t *)tiles, banks);
}

static void expect_tiles(const harness_result *result, unsigned count) {
    uint32_t height = (uint32_t)rd_groups(count, JAZZ_SHEET_COLUMNS) * JAZZ_TILE_SIDE;
    const artifact *sheet = expect_picture(result, "tiles.png", 320, height, NULL);
    for (unsigned i = 0; i < count; i++) {
        expect_region(sheet, i % 10 * 32, i / 10 * 32, 32, 32, tiles[i]);
    }
    expect_facts(result, "info.json", "{'tile_count': %u}", count);
}

static size_t skip_blocks(const buffer *file, size_t offset, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        offset += 2 + (size_t)rd_le16(file->data + offset);
    }
    return offset;
}

/* In a set whose earlier banks are all used. */
static size_t marker_offset(const buffer *file, unsigned bank) {
    size_t offset = skip_blocks(file, 0, JAZZ_TILE_PALETTES);
    for (unsigned i = 0; i < bank; i++) {
        offset = skip_blocks(file, offset + 2, JAZZ_BANK_TILES);
    }
    return offset;
}

TEST(sets_of_every_size_round_trip_under_any_name) {
    for (unsigned banks = 1; banks <= JAZZ_BANKS; banks++) {
        const harness_result *result = DECODE("x", random_set(banks, (1U << banks) - 1));
        expect_ok(result, "jazz-tiles");
        expect_tiles(result, banks * JAZZ_BANK_TILES);
    }
}

TEST(palettes_are_widened_and_index_127_is_clear) {
    const harness_result *result = DECODE("BLOCKS.000", jazz_encode_tiles(NULL, 1));
    const rd_color *colors = expect_artifact(result, "tiles.png")->palette.colors;
    assert_int_equal(colors[127].alpha, 0);
    assert_int_equal(colors[0].alpha, 255);
    assert_int_equal(expect_bytes(result, "palette.pal", NULL, 768)->bytes.data[3 * 15], 255);
    assert_int_equal(expect_bytes(result, "sky0.pal", NULL, 768)->bytes.data[3 * 14], 255);
    assert_int_equal(expect_bytes(result, "sky1.pal", NULL, 768)->bytes.data[3 * 13], 255);
}

TEST(jumps_at_tiles_60_120_and_180_are_bank_markers) {
    for (unsigned bank = 1; bank < JAZZ_BANKS; bank++) {
        buffer file = random_set(bank, ALL_BANKS);
        size_t marker = marker_offset(&file, bank);
        assert_memory_equal(file.data + marker, "ok", 2);
        file.data[marker] = 'n';
        const harness_result *result = DECODE("BLOCKS.000", file);
        expect_error(result, STATUS_PARTIAL, RD_CORRUPT, rd_print("tile %u", 60 * bank).chars);
        assert_int_equal(result->fault.offset, marker);
        expect_tiles(result, 60 * bank);
    }
}

TEST(zero_code_carries_each_tiles_last_pixel) {
    buffer file = random_set(5, 1);
    size_t second_tile = skip_blocks(&file, marker_offset(&file, 0) + 2, 1);
    assert_int_equal(file.data[second_tile - 2], 0);
    file.data[second_tile - 1] ^= 0xFF;
    tiles[0][JAZZ_TILE_BYTES - 1] ^= 0xFF;
    expect_tiles(DECODE("BLOCKS.000", file), 60);
}

TEST(empty_bank_before_a_used_one_keeps_the_numbering) {
    buffer file = random_set(6, 0x5);
    memset(tiles[60], JAZZ_TILE_KEY, 60 * sizeof tiles[0]);
    const harness_result *result = DECODE("BLOCKS.000", file);
    expect_ok(result, "jazz-tiles");
    expect_tiles(result, 180);
}

TEST(cut_set_keeps_its_whole_tiles) {
    buffer file = random_set(7, ALL_BANKS);
    file.size = skip_blocks(&file, marker_offset(&file, 1) + 2, 4) - 1;
    const harness_result *result = DECODE("BLOCKS.000", file);
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "1 byte early");
    expect_tiles(result, 63);
}

static const harness_result *decode_with_first_tile(size_t length) {
    buffer file = jazz_encode_tiles(NULL, 1);
    file.size = marker_offset(&file, 0) + 2;
    jazz_put_flat_block(&file, 1, length);
    return DECODE("BLOCKS.000", file);
}

TEST(tile_of_another_length_is_damage) {
    expect_error(decode_with_first_tile(1023), STATUS_PARTIAL, RD_CORRUPT, "1023 bytes instead");
    const harness_result *result = decode_with_first_tile(1025);
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "more than the expected 1024");
    expect_no_artifact(result, "tiles.png");
}

TEST(full_tile_needs_no_end_token) {
    buffer file = random_set(8, 1);
    file.data[marker_offset(&file, 1) - 2] = 1;
    const harness_result *result = DECODE("BLOCKS.000", file);
    expect_ok(result, "jazz-tiles");
    expect_tiles(result, 60);
}

TEST(one_palette_is_claimed_only_under_the_usual_name) {
    buffer file = {0};
    jazz_put_palette(&file, 0);
    expect_unknown(decode((decode_case){.name = "COLORS.DAT", .bytes = file}));
    const harness_result *result = DECODE("blocks.003", file);
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "early");
    assert_int_equal(result->artifact_count, 2); /* palette.pal and palette.gpl */
}

TEST(bonus_set_round_trips_without_its_left_over_memory) {
    static uint8_t horizon[JAZZ_HORIZON_BYTES];
    rng random = {9};
    rng_fill_compressible(&random, horizon, sizeof horizon, 256);
    rng_fill_compressible(&random, (uint8_t *)tiles, sizeof tiles, 256);
    const harness_result *result = DECODE("x", jazz_encode_bonus_tiles(horizon, (uint8_t *)tiles));
    expect_ok(result, "jazz-bonus-tiles");
    const artifact *strip = expect_picture(result, "horizon.png", 512, 20, NULL);
    expect_region(strip, 0, 19, 512, 1, horizon + 19 * 832);
    expect_region(expect_picture(result, "tiles.png", 320, 192, NULL), 288, 160, 32, 32, tiles[59]);
    assert_int_equal(color_of(result, "tiles.png", JAZZ_TILE_KEY).alpha, 255);
    expect_bytes(result, "palette.pal", NULL, 768);
}

TEST(cut_bonus_set_keeps_its_horizon) {
    const harness_result *result = DECODE("x", cut_by(jazz_encode_bonus_tiles(NULL, NULL), 1));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "1 byte early");
    expect_artifact(result, "horizon.png");
    expect_no_artifact(result, "tiles.png");
    expect_unknown(DECODE("x", cut_to(jazz_encode_bonus_tiles(NULL, NULL), 50)));
    expect_error(DECODE("cdbonus1.000", cut_to(jazz_encode_bonus_tiles(NULL, NULL), 50)),
                 STATUS_FAILED, RD_TRUNCATED, "early");
}

TEST(no_cut_set_is_ok) {
    expect_no_cut_is_ok("jazz-tiles", jazz_encode_tiles(NULL, 1));
    expect_no_cut_is_ok("jazz-bonus-tiles", jazz_encode_bonus_tiles(NULL, NULL));
}
