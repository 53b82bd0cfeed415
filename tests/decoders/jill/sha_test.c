#include "encoders/jill/encode.h"
#include "jill/colors.h"
#include "support/decode.h"

enum { SIDE_MAX = 12, TILES_MAX = 40, FIRST_SET_AT = 768 };

typedef struct drawn_tile {
    unsigned width, height;
    uint8_t indices[SIDE_MAX * SIDE_MAX];
} drawn_tile;

static const harness_result *decode_sha(buffer file) {
    return decode((decode_case){.name = "JILL1.SHA", .bytes = file});
}

static void add_random_tile(rng *random, sha_set *set, drawn_tile *tile) {
    uint8_t pixels[SIDE_MAX * SIDE_MAX];
    tile->width = rng_between(random, 1, SIDE_MAX);
    tile->height = rng_between(random, 1, SIDE_MAX);
    rng_fill(random, pixels, sizeof pixels);
    for (size_t i = 0; i < sizeof pixels; i++) {
        tile->indices[i] = set->bits < 8 ? set->color_map[pixels[i] % (1 << set->bits)] : pixels[i];
    }
    sha_add_tile(set, tile->width, tile->height, pixels);
}

TEST(tiles_of_every_depth_come_back_through_their_colour_map) {
    rng random = {1};
    for (unsigned bits = 1; bits <= 8; bits++) {
        uint8_t color_map[128];
        rng_fill(&random, color_map, sizeof color_map);
        sha_set set = {.number = 127, .bits = bits, .color_map = bits < 8 ? color_map : NULL};
        drawn_tile tiles[TILES_MAX];
        unsigned count = rng_between(&random, 1, TILES_MAX);
        for (unsigned i = 0; i < count; i++) {
            add_random_tile(&random, &set, &tiles[i]);
        }
        sha_add_tile(&set, SIDE_MAX, SIDE_MAX, tiles[0].indices);
        buffer file = sha_encode(&set, 1);
        const harness_result *result = decode((decode_case){.name = "renamed", .bytes = file});
        expect_ok(result, "jill-sha");
        const artifact *sheet = expect_artifact(result, "sets/127.png");
        for (unsigned i = 0; i < count; i++) {
            expect_region(sheet, i % 16 * SIDE_MAX, i / 16 * SIDE_MAX, tiles[i].width,
                          tiles[i].height, tiles[i].indices);
        }
        buffer_free(&file);
    }
}

/* A font of two glyphs, then a set of one tile. */
static buffer two_sets(void) {
    sha_set sets[] = {{.number = 1, .bits = 2, .flags = 1}, {.number = 4, .bits = 8}};
    sha_add_tile(&sets[0], 2, 1, (const uint8_t[]){1, 2});
    sha_add_tile(&sets[0], 1, 2, (const uint8_t[]){3, 1});
    sha_add_tile(&sets[1], 2, 1, (const uint8_t[]){24, 255});
    return sha_encode(sets, RD_COUNT(sets));
}

static void expect_color(const harness_result *result, const char *name, unsigned index,
                         const char *rgba) {
    assert_memory_equal(&expect_artifact(result, name)->palette.colors[index], rgba, 4);
}

TEST(a_font_has_no_colour_map_and_its_own_inks) {
    buffer file = two_sets();
    const harness_result *result = decode_sha(file);
    expect_picture(result, "sets/001.png", 4, 2, (const uint8_t[]){1, 2, 3, 0, 0, 0, 1, 0});
    expect_color(result, "sets/001.png", 0, "\0\0\0\0");
    expect_color(result, "sets/001.png", 2, "\xFF\xFF\xFF\xFF");
    expect_facts(result, "info.json",
                 "{'set_count': 2, 'sets': [{'flags': 1, 'sizes': [[2, 1], [1, 2]]}, {}]}");
    buffer_free(&file);
}

TEST(the_palette_is_the_episodes_program_or_else_built_in) {
    uint8_t levels[PALETTE_BYTES];
    jill_builtin_levels(levels);
    buffer shareware = program_encode(levels, 100);
    levels[3 * 24] = 63;
    buffer episode = program_encode(levels, 300);
    decode_case input = {.name = "jill2.sha", .bytes = two_sets()};
    const harness_result *result = decode(input);
    expect_facts(result, "info.json", "{'palette_source': 'built-in'}");
    expect_color(result, "sets/004.png", 24, "\x65\x28\x00\xFF");
    expect_color(result, "sets/004.png", 255, "\xFF\xFF\xFF\xFF");
    input.companions[0] = (named_file){"JILL.EXE", shareware};
    expect_facts(decode(input), "info.json", "{'palette_source': 'exe'}");
    input.companions[1] = (named_file){"JILL2.EXE", episode};
    expect_color(decode(input), "sets/004.png", 24, "\xFF\x28\x00\xFF");
    buffer_free(&input.bytes);
    buffer_free(&shareware);
    buffer_free(&episode);
}

TEST(a_palette_tile_colours_its_own_set_and_the_first_colours_the_rest) {
    uint8_t levels[PALETTE_BYTES] = {[3] = 63};
    sha_set sets[] = {{.number = 1, .bits = 8}, {.number = 5, .bits = 8}, {.number = 9, .bits = 8}};
    sha_add_tile(&sets[0], 1, 1, (const uint8_t[]){1});
    sha_add_tile(&sets[1], 64, 12, levels);
    levels[4] = 63;
    sha_add_tile(&sets[2], 64, 12, levels);
    sha_add_tile(&sets[2], 1, 1, (const uint8_t[]){1});
    buffer file = sha_encode(sets, RD_COUNT(sets));
    const harness_result *result = decode_sha(file);
    expect_facts(result, "info.json", "{'palette_source': 'embedded'}");
    expect_color(result, "sets/001.png", 1, "\xFF\x00\x00\xFF");
    expect_facts(result, "info.json", "{'sets': [{}, {}, {'sizes': [[0, 0], [1, 1]]}]}");
    expect_no_artifact(result, "sets/005.png");
    expect_picture(result, "sets/009.png", 2, 1, (const uint8_t[]){0, 1});
    expect_color(result, "sets/009.png", 1, "\xFF\xFF\x00\xFF");
    buffer_free(&file);
}

TEST(a_damaged_set_spoils_no_other) {
    buffer file = two_sets();
    file.data[FIRST_SET_AT + 14] = 1;
    const harness_result *result = decode_sha(file);
    expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "set 1 is damaged: a tile has the unknown");
    assert_int_equal(result->fault.offset, FIRST_SET_AT);
    expect_no_artifact(result, "sets/001.png");
    expect_artifact(result, "sets/004.png");
    buffer_free(&file);
}

TEST(a_cut_file_is_known_by_its_name_and_keeps_its_whole_sets) {
    buffer file = two_sets();
    file.size -= 3;
    expect_ok(decode_sha(file), "jill-sha");
    file.size -= 1;
    expect_error(decode_sha(file), STATUS_PARTIAL, RD_TRUNCATED, "before set 4");
    expect_unknown(decode((decode_case){.name = "renamed", .bytes = file}));
    file.size = FIRST_SET_AT + 13;
    expect_error(decode_sha(file), STATUS_FAILED, RD_TRUNCATED, "before set 1");
    buffer_free(&file);
}
