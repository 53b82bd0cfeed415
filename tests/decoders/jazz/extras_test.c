/* Planets, sounds, menus, panels and demos. */
#include "encoders/jazz/extras.h"

#include "checks.h"
#include "encoders/jazz/rle.h"
#include "encoders/jazz/tiles.h"

enum { WHITE = 15, EPISODE_BYTES = 134 * 110 };

static uint8_t noise[JAZZ_SCREEN_BYTES];

static const uint8_t *random_bytes(unsigned bound) {
    rng random = {bound};
    rng_fill_compressible(&random, noise, sizeof noise, bound);
    return noise;
}

static buffer planet(void) {
    return jazz_encode_planet("FAR AWAY", random_bytes(256));
}

TEST(planet_round_trips_under_any_name_and_padding) {
    const harness_result *result = DECODE("x", followed_by(planet(), 0x1A, 9));
    expect_ok(result, "jazz-planet");
    expect_picture(result, "planet.png", 64, 55, noise);
    assert_int_equal(color_of(result, "planet.png", 0).alpha, 0);
    expect_facts(result, "info.json", "{'id': 7, 'name': 'FAR AWAY'}");
}

TEST(planet_needs_a_name_a_palette_and_its_size) {
    expect_unknown(DECODE("x", with_byte(planet(), 3, '\n')));
    expect_unknown(DECODE("x", with_byte(planet(), 100, 64)));
    expect_unknown(DECODE("x", followed_by(planet(), 'x', 1)));
    expect_unknown(DECODE("x", followed_by(cut_to(planet(), 11), 0, 5000)));
    expect_error(DECODE("planet.001", cut_by(planet(), 1)), STATUS_PARTIAL, RD_TRUNCATED, "1 byte");
    expect_no_cut_is_ok("jazz-planet", planet());
}

static buffer sounds(size_t first_size) {
    const sound_effect effects[] = {
        {"TWELVE_CHARS", random_bytes(256), first_size}, {"FAR", NULL, 77}, {"B", noise + 9, 30}};
    return jazz_encode_sounds(effects, RD_COUNT(effects));
}

TEST(sounds_round_trip_and_external_ones_are_only_listed) {
    const harness_result *result = DECODE("x", sounds(5000));
    expect_ok(result, "jazz-sounds");
    assert_int_equal(expect_bytes(result, "sounds/000.wav", noise, 5000)->shape.rate, 11025);
    expect_no_artifact(result, "sounds/001.wav");
    expect_bytes(result, "sounds/002.wav", noise + 9, 30);
    expect_facts(result, "info.json",
                 "{'sounds': [{'name': 'TWELVE_CHARS', 'length': 5000, 'external': false}, "
                 "{'name': 'FAR', 'length': 77, 'external': true}, {'name': 'B'}]}");
    result = DECODE("x", sounds(1), .options = "rate=13000");
    assert_int_equal(expect_artifact(result, "sounds/000.wav")->shape.rate, 13000);
}

/* One of the sizes puts the directory at 1A1A, so that all of its pointer looks like padding. */
TEST(directory_is_found_behind_any_padding) {
    static const size_t sizes[] = {1, 300, 0x1A1A - 34};
    for (size_t i = 0; i < 8 * RD_COUNT(sizes); i++) {
        size_t size = sizes[i / 8];
        const harness_result *result =
            DECODE("x", followed_by(sounds(size), i % 2 ? 0 : 0x1A, i % 8));
        expect_ok(result, "jazz-sounds");
        expect_bytes(result, "sounds/000.wav", noise, size);
    }
}

TEST(sound_outside_the_samples_spares_the_others) {
    enum { FIRST_ENTRY = 4 + 10 + 30, LENGTH_FIELD = 16 };
    const harness_result *result =
        DECODE("x", with_le16(sounds(10), FIRST_ENTRY + LENGTH_FIELD, 41));
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "sound 0 lies outside");
    assert_int_equal(result->fault.offset, FIRST_ENTRY);
    expect_artifact(result, "sounds/002.wav");
    expect_error(DECODE("x", cut_by(sounds(10), 4)), STATUS_FAILED, RD_TRUNCATED, "directory");
    expect_no_cut_is_ok("jazz-sounds", sounds(500));
}

TEST(quiet_samples_are_not_a_directory) {
    buffer file = {0};
    put_text(&file, "sfx\x1A");
    put_fill(&file, 0xFF, 2 * 18);
    put_le32(&file, 4);
    expect_error(DECODE("x", file), STATUS_FAILED, RD_TRUNCATED, "directory");
    expect_ok(DECODE("x", jazz_encode_sounds(NULL, 0)), "jazz-sounds");
}

static buffer menu(void) {
    return jazz_encode_menu(random_bytes(3), noise + 1);
}

TEST(menu_pictures_take_the_latest_palette) {
    const harness_result *result = DECODE("x", followed_by(menu(), 0, 7));
    expect_ok(result, "jazz-menu");
    expect_picture(result, "images/000.png", 320, 200, noise);
    expect_picture(result, "images/001.png", 134, 110, noise + 1);
    assert_int_equal(color_of(result, "images/000.png", WHITE).blue, 255);
    assert_int_not_equal(color_of(result, "images/001.png", WHITE).blue, 255);
}

TEST(menu_block_of_another_length_is_damage) {
    buffer file = menu();
    jazz_put_flat_block(&file, 1, EPISODE_BYTES + 1);
    expect_error(DECODE("x", file), STATUS_PARTIAL, RD_CORRUPT, "14741 bytes is neither");
    buffer palette = {0};
    jazz_put_palette(&palette, 0);
    expect_error(DECODE("menu.000", palette), STATUS_FAILED, RD_TRUNCATED, "early");
    expect_no_cut_is_ok("jazz-menu", menu());
}

static panel_plan plan;

static buffer panel(void) {
    memcpy(&plan, random_bytes(256), sizeof plan);
    return jazz_encode_panel(&plan);
}

TEST(panel_round_trips_in_the_level_palette) {
    const harness_result *result =
        DECODE("x", panel(), .companions = {{"BLOCKS.000", jazz_encode_tiles(NULL, 1)}});
    expect_ok(result, "jazz-panel");
    expect_picture(result, "panel.png", 320, 32, (const uint8_t *)plan.rows);
    expect_region(expect_picture(result, "font_big.png", 320, 8, NULL), 0, 7, 320, 1,
                  plan.rows[47]);
    expect_region(expect_picture(result, "font_small.png", 104, 7, NULL), 0, 6, 104, 1,
                  plan.rows[54]);
    expect_picture(result, "weapons/005.png", 64, 26, (const uint8_t *)plan.weapons[5]);
    assert_int_equal(color_of(result, "panel.png", WHITE).blue, 255);
}

TEST(cut_panel_is_claimed_only_under_the_usual_name) {
    expect_error(DECODE("panel.000", cut_by(panel(), 1)), STATUS_FAILED, RD_TRUNCATED, "1 byte");
    expect_unknown(DECODE("x", cut_by(panel(), 1)));
    expect_unknown(DECODE("PANEL.000", with_byte(cut_by(panel(), 1), 2, 0)));
}

static buffer macro(size_t step_count) {
    return jazz_encode_macro(step_count == 0, random_bytes(0x80), step_count);
}

TEST(macro_ends_at_bit_7_or_when_it_is_full) {
    static const unsigned counts[] = {0, 500, MACRO_STEPS};
    for (size_t i = 0; i < RD_COUNT(counts); i++) {
        const harness_result *result = DECODE("macro.2", followed_by(macro(counts[i]), 0, i));
        expect_ok(result, "jazz-macro");
        expect_bytes(result, "inputs.bin", noise, counts[i]);
        expect_facts(result, "info.json",
                     "{'bonus': %s, 'level': 1, 'world': 2, 'difficulty': 3, 'step_count': %u}",
                     i == 0 ? "true" : "false", counts[i]);
    }
}

TEST(macro_needs_its_name_and_size) {
    expect_unknown(DECODE("x", macro(5)));
    expect_unknown(DECODE("MACRO.1", followed_by(macro(5), 'x', 1)));
    expect_unknown(DECODE("MACRO.1", cut_by(macro(5), 1)));
    expect_error(DECODE("x", cut_to(macro(5), 7), .format = "jazz-macro"), STATUS_FAILED,
                 RD_TRUNCATED, "early");
    expect_no_cut_is_ok("jazz-macro", macro(5));
}
