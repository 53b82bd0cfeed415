#include "support/kit.h"

enum { ANIMATED = 64, WIDE = 128, CLEAR_255 = 1, CLEAR_254 = 2, IN_RUNS = 8, LONG_ROWS = 32 };

typedef struct pig {
    buffer pictures, sounds, body;
} pig;

static void add_picture(pig *file, const char *name, const uint8_t fields[4], buffer bytes) {
    put_text_field(&file->pictures, name, 8, 0);
    put_bytes(&file->pictures, fields, 4); /* frame, width, height and flags */
    put_u8(&file->pictures, 0);
    put_le32(&file->pictures, file->body.size);
    put_and_free(&file->body, bytes);
}

static void add_sound(pig *file, const char *name, size_t sample_count, buffer bytes) {
    put_text_field(&file->sounds, name, 8, 0);
    put_le32(&file->sounds, sample_count);
    put_le32(&file->sounds, bytes.size);
    put_le32(&file->sounds, file->body.size);
    put_and_free(&file->body, bytes);
}

static buffer finish(pig file) {
    buffer out = {0};
    put_le32(&out, file.pictures.size / 17);
    put_le32(&out, file.sounds.size / 20);
    return joined(joined(joined(out, file.pictures), file.sounds), file.body);
}

/* The door's runs fill a width of 4. */
static buffer art(uint8_t door_width) {
    pig file = {0};
    add_picture(&file, "door", (uint8_t[]){ANIMATED | 3, door_width, 2, IN_RUNS | CLEAR_254},
                BYTES("\x0F\0\0\0\4\5\xE3\7\x08\xE0\xE1\xE0\xE3\xFE\xE0"));
    add_picture(&file, "hills", (uint8_t[]){0, 32, 20, CLEAR_255}, art_scene_bytes(32, 20, 0));
    buffer row = joined(BYTES("\x19\0\0\0\x13\0"), filled(0xFF, 18));
    add_picture(&file, "wide", (uint8_t[]){WIDE, 23, 1, IN_RUNS | LONG_ROWS},
                followed_by(row, 0xE0, 1));
    add_sound(&file, "tune", 400, art_tune_bytes(400, 0));
    add_sound(&file, "rise", 7, BYTES("\x77\x77\x77\x77"));
    return finish(file);
}

static buffer hog(buffer levels) {
    return joined(BYTES("DHFpalette.256\0\0\0\3\0\0"), levels);
}

TEST(pictures_and_sounds_come_out) {
    const harness_result *result = decode_and_free((decode_case){
        .name = "A.PIG", .bytes = art(4), .companions = {{"a.hog", hog(filled(2, 768))}}});
    expect_ok(result, "descent-pig");
    const artifact *door = expect_picture(result, "images/door-03.png", 4, 2,
                                          (uint8_t[]){7, 7, 7, 8, 0xE0, 254, 254, 254});
    assert_memory_equal(&door->palette.colors[254], "\x08\x08\x08\0\x08\x08\x08\xFF", 8);
    assert_int_equal(expect_artifact(result, "images/hills.png")->palette.colors[255].alpha, 0);
    expect_picture(result, "images/wide.png", 279, 1, NULL);
    expect_bytes(result, "sounds/tune.wav", NULL, 400);
    /* The levels are 11, 41, 104, 240, 533, 1164 and 2521. */
    expect_bytes(result, "sounds/rise.wav", RD_LITERAL("\x80\x80\x80\x80\x82\x84\x89"));
    expect_facts(result, "info.json", "{'picture_count': 3, 'sound_count': 2}");
}

TEST(the_tables_may_follow_other_data) {
    buffer file = joined(with_le16(filled(0, 10001), 0, 10001), art(4));
    const harness_result *result = decode_named("A.PIG", file);
    expect_ok(result, "descent-pig");
    expect_missing(result, "A.HOG");
    expect_picture(result, "images/hills.png", 32, 20, NULL);
}

TEST(runs_must_fill_their_row) {
    for (uint8_t width = 3; width <= 5; width += 2) {
        const harness_result *result = decode_named("A.PIG", art(width));
        expect_error(result, STATUS_PARTIAL, RD_CORRUPT, "row 0");
        expect_no_artifact(result, "images/door-03.png");
        expect_artifact(result, "images/hills.png");
    }
}

TEST(strangers_are_refused) {
    expect_unknown(decode_named("A.PIG", with_byte(art(4), 8, 1)));
    expect_unknown(decode_named("A.PIG", with_byte(art(4), 8 + 13, 1)));
}

TEST(its_end_is_known) {
    expect_ends_checked((decode_case){.name = "A.PIG", .bytes = art(4)});
}

CORPUS(descent_pig) {
    add_file(out, "descent-pig", "pig/ART.PIG", art(4));
    add_file(out, NULL, "pig/ART.HOG", hog(art_palette_bytes()));
}
