#include "support/kit.h"

enum { LEFT = 5, TOP = 7, WIDTH = 16, HEIGHT = 8, FIRST_STROKE = 8 };

/* Odd rows are packed, as a run of one pixel and then literals. */
static buffer delt(void) {
    buffer pixels = art_scene_bytes(WIDTH, HEIGHT, 0);
    buffer out = {0};
    put_le32(&out, LEFT | TOP << 16);
    put_le32(&out, (LEFT + WIDTH - 1) | (TOP + HEIGHT - 1) << 16);
    for (size_t y = 0; y < HEIGHT; y++) {
        const uint8_t *row = pixels.data + y * WIDTH;
        put_le16(&out, WIDTH << 1 | y % 2);
        put_le32(&out, LEFT | (TOP + y) << 16);
        put_fill(&out, 3, y % 2);
        put_u8(&out, row[0]);
        put_fill(&out, (WIDTH - 1) << 1, y % 2);
        put_bytes(&out, row + 1, WIDTH - 1);
    }
    buffer_free(&pixels);
    return followed_by(out, 0, 2);
}

/* Two pixels, of which the first is drawn in colour 0. */
static buffer dot(void) {
    return BYTES("\0\0\0\0\1\0\0\0\2\0\0\0\0\0\0\0\0");
}

static buffer anim(void) {
    buffer out = BYTES("\3\0\0\0\0\0");
    const buffer frames[] = {delt(), dot()};
    for (size_t i = 0; i < RD_COUNT(frames); i++) {
        put_le32(&out, frames[i].size);
        put_and_free(&out, frames[i]);
    }
    return out;
}

static buffer pltt(void) {
    return followed_by(joined(BYTES("\0\xFF"), art_palette_rgb()), 0, 1);
}

static buffer plain_pltt(uint8_t level) {
    return followed_by(BYTES("\0\xFF"), level, 768);
}

/* An actor that gets one command at this time. */
static buffer actor(const char *type_and_name, unsigned time, unsigned command) {
    buffer out = {0};
    put_text_field(&out, type_and_name, 12, 0);
    put_le32(&out, 38);
    put_fill(&out, 0, 6);
    const unsigned words[] = {6, 3, time, 6, command, 1, 4, 2};
    for (size_t i = 0; i < RD_COUNT(words); i++) {
        put_le16(&out, words[i]);
    }
    return out;
}

static buffer film(void) {
    buffer out = joined(BYTES("\4\0\x20\0\5\0"), actor("PLTThills", 5, 15));
    out = joined(joined(out, actor("PLTTa", 0, 15)), actor("PLTTz", 9, 15));
    return joined(joined(out, actor("DELTdot", 7, 13)), actor("DELTspare", 0, 4));
}

static uint8_t first_red(const harness_result *result) {
    return expect_artifact(result, "image.png")->palette.colors[0].red;
}

TEST(strokes_fill_their_box) {
    buffer pixels = art_scene_bytes(WIDTH, HEIGHT, 0);
    const harness_result *result = decode_named("a.DELT", delt());
    expect_ok(result, "lucas-delt");
    expect_missing(result, "a.PLTT");
    assert_int_equal(expect_picture(result, "image.png", WIDTH, HEIGHT, pixels.data)->origin.y,
                     -TOP);
    buffer_free(&pixels);
}

TEST(a_drawn_colour_is_never_clear) {
    const harness_result *result = decode_named("a.ANIM", anim());
    expect_ok(result, "lucas-anim");
    expect_no_artifact(result, "sprites/000.png");
    const artifact *picture = expect_picture(result, "sprites/002.png", 2, 1, (uint8_t[]){0, 1});
    assert_int_equal(picture->palette.colors[0].alpha, 255);
    assert_int_equal(picture->palette.colors[1].alpha, 0);
}

TEST(the_namesake_wins_and_other_palettes_must_agree) {
    decode_case input = {.name = "b.DELT",
                         .bytes = dot(),
                         .companions = {{"a.PLTT", plain_pltt(1)},
                                        {"b.PLTT", plain_pltt(2)},
                                        {"standard.PLTT", plain_pltt(3)}}};
    const harness_result *result = decode(input);
    assert_int_equal(first_red(result), 2);
    assert_int_equal(result->missing.size, 0);
    input.name = "c.DELT";
    expect_missing(decode_and_free(input), "c.PLTT");
}

TEST(a_film_tells_which_palette_is_set) {
    const harness_result *result =
        decode_and_free((decode_case){.name = "dot.DELT",
                                      .bytes = dot(),
                                      .companions = {{"a.PLTT", plain_pltt(1)},
                                                     {"hills.PLTT", plain_pltt(2)},
                                                     {"z.PLTT", plain_pltt(3)},
                                                     {"scene.FILM", film()}}});
    assert_int_equal(first_red(result), 2);
    assert_int_equal(result->missing.size, 0);
}

TEST(a_picture_that_is_never_shown_guesses_its_films_first_palette) {
    const harness_result *result = decode_and_free((decode_case){
        .name = "spare.DELT",
        .bytes = dot(),
        .companions = {
            {"a.PLTT", plain_pltt(1)}, {"hills.PLTT", plain_pltt(2)}, {"scene.FILM", film()}}});
    assert_int_equal(first_red(result), 2);
    expect_missing(result, "spare.PLTT");
}

TEST(a_stroke_must_stay_inside) {
    expect_error(decode_named("a.DELT", with_byte(delt(), FIRST_STROKE + 2, LEFT + 1)),
                 STATUS_FAILED, RD_CORRUPT, "outside");
}

TEST(the_ends_of_strokes_are_known) {
    expect_ends_checked((decode_case){.name = "a.DELT", .bytes = delt()});
    expect_ends_checked((decode_case){.name = "a.ANIM", .bytes = anim()});
}

CORPUS(delt) {
    add_file(out, NULL, "hills.PLTT", pltt());
    add_file(out, NULL, "standard.PLTT", BYTES("\0\0\0\0\0\0"));
    add_file(out, "lucas-delt", "hills.DELT", delt());
    add_file(out, NULL, "scene.FILM", film());
    add_file(out, "lucas-delt", "dot.DELT", dot());
    add_seed(out, "lucas-delt", "spare.DELT", NULL, dot());
    add_file(out, "lucas-anim", "art.ANIM", anim());
    static const uint8_t damage[][2] = {{4, 0},  {5, 99},  {6, 0},
                                        {7, 99}, {10, 0},  {10, 99},
                                        {12, 0}, {12, 99}, {FIRST_STROKE + 6 + WIDTH + 6, 255}};
    for (unsigned i = 0; i < RD_COUNT(damage); i++) {
        add_seed(out, "lucas-delt", rd_print("seeds/%u.DLT", i).chars, NULL,
                 with_byte(delt(), damage[i][0], damage[i][1]));
    }
    add_seed(out, "lucas-anim", "seeds/CUT.ANM", NULL, cut_by(anim(), 3));
    add_seed(out, "lucas-anim", "seeds/EMPTY.ANM", NULL, filled(0, 2));
}
