#include "support/kit.h"

enum { ROW_SIZE = 28, SPRITE = 0, BLOCK = 1 };

static buffer ciphered(buffer bytes) {
    for (size_t i = 0; i < bytes.size; i++) {
        unsigned previous = i > 0 ? bytes.data[i - 1] : '2';
        bytes.data[i] = (uint8_t)(bytes.data[i] + (uint8_t) "2768GLB3"[i % 8] + previous);
    }
    return bytes;
}

static buffer row(size_t flags, size_t offset, size_t size, const char *name) {
    buffer out = {0};
    put_le32(&out, flags);
    put_le32(&out, offset);
    put_le32(&out, size);
    put_text_field(&out, name, 16, 0);
    return ciphered(out);
}

/* Every other entry is ciphered. This frees them all. */
static buffer glb(member_list entries) {
    buffer out = row(0, entries.count, 0, "");
    buffer body = {0};
    for (size_t i = 0; i < entries.count; i++) {
        named_file entry = entries.at[i];
        size_t offset = (entries.count + 1) * ROW_SIZE + body.size;
        put_and_free(&out, row(i % 2, offset, entry.bytes.size, entry.name));
        put_and_free(&body, i % 2 ? ciphered(entry.bytes) : entry.bytes);
    }
    return joined(out, body);
}

static buffer picture(unsigned kind, unsigned width, unsigned height, buffer data) {
    buffer out = with_byte(filled(0, 12), 0, (uint8_t)kind);
    put_le32(&out, width);
    put_le32(&out, height);
    return joined(out, data);
}

/* 3x2, with a run of two pixels in the second row. */
static buffer sprite(unsigned x) {
    buffer runs = {0};
    put_le32(&runs, x);
    put_le32(&runs, 1);
    put_le32(&runs, 320 + x);
    put_le32(&runs, 2);
    put_text(&runs, "\5\6");
    return picture(SPRITE, 3, 2, followed_by(runs, 0xFF, 16));
}

static buffer art(void) {
    return glb((member_list){5,
                             {{"PALETTE_DAT", art_palette_bytes()},
                              {"HILLS_PIC", picture(BLOCK, 32, 20, art_scene_bytes(32, 20, 0))},
                              {"OWNPAL_DAT", art_palette_bytes()},
                              {"STORY_TXT", art_story()},
                              {"", sprite(1)}}});
}

TEST(pictures_take_the_next_palette_or_the_common_one) {
    member_list entries = {6,
                           {{"LOGO", picture(BLOCK, 2, 1, BYTES("\0\5"))},
                            {"POGPAL_DAT", filled(1, 768)},
                            {"LABEL", {0}},
                            {"", sprite(1)},
                            {"OUTSIDE", sprite(2)},
                            {"PALETTE_DAT", filled(2, 768)}}};
    const harness_result *result = decode_named("A.GLB", glb(entries));
    expect_ok(result, "raptor-glb");
    const artifact *logo = expect_picture(result, "images/LOGO.png", 2, 1, (uint8_t[]){0, 5});
    assert_memory_equal(logo->palette.colors, "\4\4\4\xFF", 4);
    const artifact *ship =
        expect_picture(result, "images/003.png", 3, 2, (uint8_t[]){0, 0, 0, 0, 5, 6});
    assert_memory_equal(ship->palette.colors, "\x08\x08\x08\0", 4);
    expect_no_artifact(result, "images/OUTSIDE.png");
    expect_facts(result, "info.json", "{'entry_count': 6, 'member_count': 5}");
}

TEST(later_episodes_take_the_first_ones_palette) {
    decode_case file = {.name = "FILE0002.GLB", .bytes = glb((member_list){1, {{"A", sprite(0)}}})};
    expect_missing(decode(file), "FILE0001.GLB");
    file.companions[0] =
        (named_file){"FILE0001.GLB", glb((member_list){1, {{"PALETTE_DAT", filled(2, 768)}}})};
    const harness_result *result = decode_and_free(file);
    assert_int_equal(expect_artifact(result, "images/A.png")->palette.colors[5].red, 8);
}

TEST(the_cipher_runs_on_through_a_long_entry) {
    buffer tune = art_tune_bytes(1200000, 0);
    buffer file = glb((member_list){2, {{"", {0}}, {"LONG", copy_of(tune.data, tune.size)}}});
    expect_bytes(decode_and_free((decode_case){.name = "A.GLB", .bytes = file, .once = true}),
                 "files/LONG", tune.data, tune.size);
    buffer_free(&tune);
}

TEST(its_end_is_known) {
    expect_ends_checked((decode_case){.name = "A.GLB", .bytes = art()});
}

CORPUS(raptor_glb) {
    add_file(out, "raptor-glb", "raptor/FILE0001.GLB", art());
    add_file(out, "raptor-glb", "raptor/FILE0002.GLB", glb((member_list){1, {{"A", sprite(0)}}}));
}
