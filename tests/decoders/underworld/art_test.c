#include "support/kit.h"

enum { SIDE = 8, AREA = SIDE * SIDE };

/* Palette n is all of level n, but for the first. */
static buffer palettes(unsigned count) {
    buffer out = art_palette_bytes();
    for (unsigned i = 1; i < count; i++) {
        put_fill(&out, i, 768);
    }
    return out;
}

static buffer color_lists(void) {
    buffer out = filled(0, 16);
    for (unsigned i = 0; i < 16; i++) {
        put_u8(&out, 0x40 + i);
    }
    return out;
}

static buffer gr(const buffer *pictures, size_t count) {
    buffer out = BYTES("\1");
    put_le16(&out, count);
    put_fill(&out, 0, 4 * (count + 1));
    for (size_t i = 0; i < count; i++) {
        set_le32(&out, 3 + 4 * i, out.size);
        put_and_free(&out, pictures[i]);
    }
    set_le32(&out, 3 + 4 * count, out.size);
    return out;
}

enum { FIRST_PICTURE = 3 + 4 * 5, RUNS_AT = FIRST_PICTURE + 5 + AREA };

/* The runs: 3 of A; literal B; no repeat; literals C, D; two repeats, 3 of 1 and 15 of 2; and so
 * on. */
static buffer objects(void) {
    const buffer pictures[] = {
        joined(BYTES("\4\x08\x08\x40\0"), art_sprite_bytes(SIDE, SIDE, 0, 0)),
        BYTES("\x08\x07\4\1\x18\0\x3A\x1B\x12\xCD\x22\x31\x00\xF2\x17\x00\x00\x03\x80"),
        {0},
        BYTES("\x0A\3\1\1\3\0\x12\x30")};
    return gr(pictures, RD_COUNT(pictures));
}

static buffer panels(void) {
    const buffer pictures[] = {art_scene_bytes(3, 120, 0)};
    return gr(pictures, 1);
}

static buffer textures(void) {
    return joined(BYTES("\2\x08\2\0\x0C\0\0\0\x4C\0\0\0"), art_tiles_bytes(SIDE, SIDE, 2));
}

static decode_case in_game(const char *name, buffer bytes) {
    return (decode_case){.name = name,
                         .bytes = bytes,
                         .companions = {{"PALS.DAT", palettes(8)}, {"ALLPALS.DAT", color_lists()}}};
}

TEST(nibbles_go_through_their_list) {
    const harness_result *result = decode_and_free(in_game("A.GR", objects()));
    expect_ok(result, "underworld-gr");
    expect_picture(result, "sprites/001.png", 7, 4,
                   (const uint8_t *)"JJJKLMAAABBBBBBBBBBBBBBBGHHH");
    expect_no_artifact(result, "sprites/002.png");
    expect_picture(result, "sprites/003.png", 3, 1, (const uint8_t *)"ABC");
}

TEST(without_the_lists_only_bytes_come_out) {
    const harness_result *result = decode_named("A.GR", objects());
    expect_error(result, STATUS_PARTIAL, RD_MISSING_COMPANION, "ALLPALS.DAT");
    expect_missing(result, "PALS.DAT");
    expect_picture(result, "sprites/000.png", SIDE, SIDE, NULL);
}

TEST(panels_have_no_header) {
    expect_picture(decode_named("PANELS.GR", panels()), "sprites/000.png", 3, 120, NULL);
}

TEST(textures_come_out) {
    buffer tiles = art_tiles_bytes(SIDE, SIDE, 2);
    expect_picture(decode_named("W.TR", textures()), "textures/001.png", SIDE, SIDE,
                   tiles.data + AREA);
    buffer_free(&tiles);
}

TEST(a_screens_name_chooses_its_palette) {
    const harness_result *result =
        decode_and_free(in_game("pres1.byt", art_scene_bytes(320, 200, 0)));
    expect_ok(result, "underworld-byt");
    assert_int_equal(expect_artifact(result, "image.png")->palette.colors[0].red, 20);
}

TEST(their_ends_are_known) {
    expect_ends_checked(in_game("A.GR", objects()));
    expect_ends_checked(in_game("W.TR", textures()));
}

CORPUS(art) {
    add_file(out, NULL, "PALS.DAT", palettes(2));
    add_file(out, NULL, "ALLPALS.DAT", color_lists());
    add_file(out, "underworld-gr", "OBJECTS.GR", objects());
    add_file(out, "underworld-gr", "PANELS.GR", panels());
    add_file(out, "underworld-tr", "W8.TR", textures());
    add_file(out, "underworld-byt", "MAIN.BYT", art_scene_bytes(320, 200, 0));
    add_seed(out, "underworld-gr", "OPBTN.GR", NULL, with_byte(objects(), RUNS_AT + 3, 9));
    add_seed(out, "underworld-gr", "TYPE.GR", NULL, with_byte(objects(), RUNS_AT, 6));
    add_seed(out, "underworld-gr", "FLAT.GR", NULL, with_byte(objects(), RUNS_AT + 1, 0));
    add_seed(out, "underworld-gr", "seeds/CUT.GR", NULL, cut_by(objects(), 1));
    add_seed(out, "underworld-tr", "seeds/FLAT.TR", NULL, with_byte(textures(), 1, 0));
    add_seed(out, "underworld-tr", "seeds/CUT.TR", NULL, cut_by(textures(), 1));
}
