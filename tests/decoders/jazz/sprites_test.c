/* Sprites and fonts. */
#include "encoders/jazz/sprites.h"

#include "checks.h"
#include "encoders/jazz/maps.h"
#include "encoders/jazz/tiles.h"

enum { SLOTS = 10, SPRITE_KEY = 254, WHITE = 15 };

/* In a MAINCHAR.000, of its first sprite. */
enum { AREA_FIELD = 6, INDEX_SIZE_FIELD = 8, SHOWN_GROUPS_FIELD = 10 };

static drawing slots[SLOTS];

/* Even slots are masked. */
static const drawing *random_slots(uint64_t seed, uint8_t key) {
    rng random = {seed};
    for (unsigned i = 0; i < SLOTS; i++) {
        drawing *art = &slots[i];
        *art = (drawing){.is_masked = i % 2 == 0};
        art->width = 4 * rng_between(&random, 1, 8);
        art->height = rng_between(&random, 1, 20);
        for (unsigned pixel = 0; pixel < art->width * art->height; pixel++) {
            art->pixels[pixel] = rng_chance(&random, 70) ? key : rng_byte(&random);
        }
    }
    return slots;
}

static buffer main_file(unsigned count) {
    return jazz_encode_sprites(random_slots(1, SPRITE_KEY), count, false);
}

static void expect_drawings(const harness_result *result, const char *folder, const drawing *first,
                            unsigned count, uint8_t key) {
    for (unsigned i = 0; i < count; i++) {
        rd_text name = rd_print("%s/%03u.png", folder, i);
        if (first[i].height == 0) {
            expect_no_artifact(result, name.chars);
            continue;
        }
        expect_picture(result, name.chars, first[i].width, first[i].height, first[i].pixels);
        assert_int_equal(color_of(result, name.chars, key).alpha, 0);
    }
}

TEST(world_and_main_layouts_round_trip_under_any_name_and_padding) {
    for (unsigned seed = 0; seed < 12; seed++) {
        bool is_world = seed % 2;
        random_slots(seed, SPRITE_KEY);
        slots[seed % SLOTS].height = 0;
        slots[3].x_offset = 2;
        slots[3].y_offset = 5;
        buffer file = jazz_encode_sprites(slots, SLOTS, is_world);
        const harness_result *result = DECODE("x", followed_by(file, seed < 6 ? 0 : 0x1A, seed));
        expect_ok(result, "jazz-sprites");
        expect_drawings(result, "sprites", slots, SLOTS, SPRITE_KEY);
        expect_facts(result, "info.json", "{'slot_count': 10, 'layout': %s}",
                     is_world ? "'world', 'offsets': {'3': [8, 5]}" : "'main'");
    }
}

TEST(bonus_layout_round_trips_with_its_glyphs) {
    for (unsigned seed = 0; seed < 6; seed++) {
        const harness_result *result =
            DECODE("x", jazz_encode_bonus_sprites(random_slots(seed, 0), SLOTS, 6));
        expect_ok(result, "jazz-sprites");
        expect_drawings(result, "sprites", slots, 6, 0);
        expect_drawings(result, "glyphs", slots + 6, SLOTS - 6, 0);
        expect_facts(result, "info.json", "{'layout': 'bonus', 'slot_count': 6}");
    }
}

TEST(sprite_of_no_width_has_no_picture) {
    random_slots(1, SPRITE_KEY);
    slots[0].width = 0;
    const harness_result *result = DECODE("x", jazz_encode_sprites(slots, 2, false));
    expect_ok(result, "jazz-sprites");
    expect_no_artifact(result, "sprites/000.png");
}

/* The first palette of a tile set, in which white has moved down by `shift` places. */
static buffer palette_only(unsigned shift) {
    buffer file = {0};
    jazz_put_palette(&file, shift);
    return file;
}

static buffer level_that_names(const char *tile_set) {
    static level_plan plan;
    plan.tile_set = tile_set;
    return jazz_encode_level(&plan);
}

static void expect_palette_shift(const harness_result *result, uint8_t shift) {
    expect_ok(result, "jazz-sprites");
    assert_int_equal(color_of(result, "sprites/000.png", WHITE - shift).blue, 255);
}

TEST(palette_comes_from_the_first_tile_set_that_exists) {
    expect_palette_shift(
        DECODE("SPRITES.018", main_file(1),
               .companions = {{"BLOCKS.018", palette_only(1)}, {"BLOCKS.000", palette_only(3)}}),
        1);
    expect_palette_shift(DECODE("SPRITES.018", main_file(1),
                                .companions = {{"LEVEL0.018", level_that_names("002")},
                                               {"BLOCKS.002", palette_only(2)},
                                               {"BLOCKS.000", palette_only(3)}}),
                         2);
    const harness_result *result =
        DECODE("SPRITES.018", main_file(1),
               .companions = {{"BLOCKS.000", palette_only(3)}, {"BLOCKS.050", palette_only(4)}});
    expect_palette_shift(result, 3);
    expect_missing(result, "BLOCKS.018");
    result = DECODE("MAINCHAR.000", main_file(1), .companions = {{"BLOCKS.050", palette_only(4)}});
    expect_palette_shift(result, 4);
    assert_int_equal(result->missing.size, 0);
}

TEST(without_a_whole_tile_set_the_palette_is_grey) {
    const harness_result *result = DECODE("x", main_file(1));
    expect_missing(result, "BLOCKS.000");
    assert_int_equal(color_of(result, "sprites/000.png", 99).red, 99);
    result = DECODE("x", main_file(1), .companions = {{"BLOCKS.000", cut_by(palette_only(0), 1)}});
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "companion BLOCKS.000 is damaged");
    assert_int_equal(color_of(result, "sprites/000.png", 99).red, 99);
}

TEST(bonus_sprites_take_the_bonus_palette) {
    const drawing *art = random_slots(1, 0);
    expect_missing(DECODE("x", jazz_encode_bonus_sprites(art, 2, 2)), "BONUSY.000");
    expect_palette_shift(
        DECODE("x", jazz_encode_bonus_sprites(art, 2, 2),
               .companions = {{"CDBONUS1.000", jazz_encode_bonus_tiles(NULL, NULL)}}),
        0);
}

static void expect_refused(buffer file, const char *words) {
    expect_error(DECODE("MAINCHAR.000", file, .format = "jazz-sprites"), STATUS_FAILED, RD_CORRUPT,
                 words);
}

TEST(record_that_breaks_an_equation_is_damage) {
    expect_refused(with_le16(main_file(2), 0, 257), "claims 257 slots");
    expect_refused(with_le16(main_file(2), AREA_FIELD, 999), "states an area of 999");
    expect_refused(with_le16(main_file(2), INDEX_SIZE_FIELD, 1), "neither plain nor masked");
    expect_refused(with_le16(main_file(2), SHOWN_GROUPS_FIELD, 0), "but 0 are stored");
    buffer bonus = jazz_encode_bonus_sprites(slots, 2, 2);
    expect_error(DECODE("BONUS.000", with_le16(bonus, 2, 3), .format = "jazz-sprites"),
                 STATUS_FAILED, RD_CORRUPT, "3 sprites among 2");
}

TEST(damaged_file_is_claimed_by_its_name_or_by_many_whole_sprites) {
    expect_unknown(DECODE("x", cut_by(main_file(3), 1)));
    const harness_result *result = DECODE("mainchar.000", cut_by(main_file(3), 1));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "1 byte early");
    expect_drawings(result, "sprites", slots, 2, SPRITE_KEY);
    expect_no_artifact(result, "sprites/002.png");
    expect_error(DECODE("x", followed_by(main_file(SLOTS), 'x', 3)), STATUS_PARTIAL, RD_CORRUPT,
                 "3 more bytes follow");
    expect_no_cut_is_ok("jazz-sprites", main_file(SLOTS));
    expect_no_cut_is_ok("jazz-sprites", jazz_encode_bonus_sprites(slots, SLOTS, 5));
}

TEST(empty_slots_alone_need_the_usual_name) {
    static const drawing empty = {0};
    expect_unknown(DECODE("x", jazz_encode_sprites(&empty, 1, true)));
    expect_ok(DECODE("SPRITES.000", jazz_encode_sprites(&empty, 1, true)), "jazz-sprites");
}

static buffer packed_font(void) {
    random_slots(3, 0);
    slots[0].height = slots[4].height = 0;
    return jazz_encode_packed_font(slots, SLOTS);
}

TEST(packed_font_round_trips) {
    const harness_result *result = DECODE("x.0SC", packed_font());
    expect_ok(result, "jazz-font");
    expect_drawings(result, "glyphs", slots, SLOTS, 0);
    expect_facts(result, "info.json", "{'slot_count': 10, 'space_width': 4, 'line_height': 10}");
}

TEST(zeros_behind_a_packed_font_are_slots_only_if_they_can_be) {
    static const struct {
        unsigned byte, count, slot_count;
    } tails[] = {{0, 4, 12}, {0, 5, 10}, {0, 300, 10}, {0x1A, 4, 10}};
    for (size_t i = 0; i < RD_COUNT(tails); i++) {
        const harness_result *result =
            DECODE("x", followed_by(packed_font(), tails[i].byte, tails[i].count));
        expect_ok(result, "jazz-font");
        expect_facts(result, "info.json", "{'slot_count': %u}", tails[i].slot_count);
    }
}

TEST(damaged_packed_font_keeps_its_glyphs) {
    enum { HEADER_SIZE = 21 };
    const harness_result *result = DECODE("x", cut_by(packed_font(), 1));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "1 byte early");
    expect_drawings(result, "glyphs", slots, SLOTS - 1, 0);
    expect_error(DECODE("x", followed_by(followed_by(packed_font(), 0, 600), 'x', 1)),
                 STATUS_PARTIAL, RD_CORRUPT, "follow the last slot");
    expect_error(DECODE("a.0fn", cut_to(packed_font(), HEADER_SIZE)), STATUS_FAILED, RD_TRUNCATED,
                 "before its first glyph");
    expect_unknown(DECODE("x", cut_to(packed_font(), HEADER_SIZE)));
}

TEST(planar_font_round_trips) {
    enum { FIRST_ZERO_FIELD = 8 };
    const drawing *art = random_slots(4, SPRITE_KEY);
    const harness_result *result = DECODE("x", jazz_encode_planar_font(art, SLOTS));
    expect_ok(result, "jazz-font");
    expect_drawings(result, "glyphs", art, SLOTS, SPRITE_KEY);
    expect_facts(result, "info.json", "{'slot_count': 10}");
    expect_error(DECODE("x", with_le16(jazz_encode_planar_font(art, 1), FIRST_ZERO_FIELD, 1),
                        .format = "jazz-font"),
                 STATUS_FAILED, RD_CORRUPT, "does not end in zero");
    expect_no_cut_is_ok("jazz-font", jazz_encode_planar_font(art, SLOTS));
}

TEST(a_table_of_ones_is_no_sprite_of_one_pixel) {
    expect_unknown(decode_named("TABLE", BYTES("\1\0\1\0\1\0\1\0\1\0\1\0\1\0\1\0\1")));
}
