#include "support/kit.h"

enum { PALETTE = 2, IMAGE = 4, CHARACTER = 7, MAP = 18 };

typedef struct item {
    unsigned type;
    const char *name;
    buffer bytes;
} item;

static buffer spe(const item *entries, size_t count) {
    buffer out = BYTES("SPEC1.0\0");
    put_le16(&out, count);
    size_t table_end = out.size;
    for (size_t i = 0; i < count; i++) {
        table_end += 12 + strlen(entries[i].name);
    }
    buffer body = {0};
    for (size_t i = 0; i < count; i++) {
        put_u8(&out, entries[i].type);
        put_u8(&out, strlen(entries[i].name) + 1);
        put_text(&out, entries[i].name);
        put_fill(&out, 0, 2); /* the name's end, and flags */
        put_le32(&out, entries[i].bytes.size);
        put_le32(&out, table_end + body.size);
        put_and_free(&body, entries[i].bytes);
    }
    return joined(out, body);
}

#define SPE(...) spe((item[]){__VA_ARGS__}, RD_COUNT(((item[]){__VA_ARGS__})))

static item palette(void) {
    return (item){PALETTE, "palette", joined(BYTES("\0\1"), art_palette_rgb())};
}

static item dot(unsigned type, const char *name) {
    return (item){type, name, BYTES("\2\0\1\0\0\x25")};
}

static buffer art(void) {
    return SPE({IMAGE, "hills", joined(BYTES("\x20\0\x14\0"), art_scene_bytes(32, 20, 0))},
               {CHARACTER, "walk", joined(BYTES("\x10\0\x10\0"), art_sprite_bytes(16, 16, 0, 0))},
               palette(), {MAP, "fgmap", art_level_bytes(12, 8)});
}

static void expect_art_colors(const harness_result *result, const char *name) {
    buffer rgb = art_palette_rgb();
    assert_memory_equal(&expect_artifact(result, name)->palette.colors[37], rgb.data + 3 * 37, 3);
    buffer_free(&rgb);
}

TEST(only_figures_are_keyed) {
    const harness_result *result =
        decode_named("A.SPE", SPE(dot(IMAGE, "a/b"), dot(CHARACTER, "a/b"), palette()));
    expect_ok(result, "abuse-spe");
    const uint8_t pixels[] = {0, 37};
    assert_int_equal(
        expect_picture(result, "images/a_b.png", 2, 1, pixels)->palette.colors[0].alpha, 255);
    assert_int_equal(expect_artifact(result, "images/001-a_b.png")->palette.colors[0].alpha, 0);
    expect_art_colors(result, "images/a_b.png");
    expect_facts(result, "info.json", "{'entry_count': 3}");
}

TEST(an_image_without_its_pixels_is_data) {
    const harness_result *result = decode_named("A.CPF", SPE({IMAGE, "x", BYTES("\2\0\2\0abc")}));
    expect_ok(result, "abuse-spe");
    expect_bytes(result, "data/x.bin", RD_LITERAL("\2\0\2\0abc"));
    assert_int_equal(result->missing.size, 0);
}

TEST(the_games_palette_stands_in) {
    decode_case file = {.name = "A.SPE", .bytes = SPE(dot(IMAGE, "a"))};
    const harness_result *result = decode(file);
    expect_missing(result, "BACKGRND.SPE");
    assert_int_equal(expect_artifact(result, "images/a.png")->palette.colors[37].blue, 37);
    file.companions[0] = (named_file){"backgrnd.spe", SPE(palette())};
    expect_art_colors(decode_and_free(file), "images/a.png");
}

TEST(a_cut_costs_only_its_entry) {
    const harness_result *result = decode_named("A.SPE", cut_by(art(), 1));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "fgmap");
    expect_art_colors(result, "images/walk.png");
    expect_no_artifact(result, "data/fgmap.bin");
}

TEST(its_end_is_known) {
    expect_ends_checked((decode_case){.name = "A.SPE", .bytes = art()});
}

CORPUS(abuse_spe) {
    add_file(out, "abuse-spe", "abuse/BACKGRND.SPE", art());
    add_file(out, "abuse-spe", "abuse/DOT.SPE", SPE(dot(IMAGE, "dot")));
}
