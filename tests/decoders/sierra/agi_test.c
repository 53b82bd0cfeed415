#include "support/kit.h"

enum { WHITE = 15 };

/* A frame of corners, cut by a line and filled above it; below it short lines and three brushes. */
static buffer picture(void) {
    return BYTES(
        "\xF2\x04\xF3\xF0\x01\xF5\x00\x00\x0A\x0A\xF4\x00\x00\x0A\x0A"
        "\xF6\x00\x04\x04\x05\x0A\x05\xF0\x02\xF8\x01\x01\xF7\x14\x14\x21\x9A"
        "\xF9\x03\xFA\x28\x28\xF9\x11\xFA\x00\xA7\xF9\x32\xFA\x00\x3C\x3C\xF9\x01\xFA\x50\x50"
        "\xF1\xF8\x30\x30\xF6\x30\x30\xF0\x0F\xF8\x30\x30\xFF");
}

/* Two loops that share one cel of 3x2, and a description. */
static buffer view(void) {
    return BYTES("\x01\x01\x02\x14\x00\x09\x00\x09\x00"
                 "\x01\x03\x00\x03\x02\x85\x11\x21\x00\x43\x00"
                 "An owl\0");
}

static buffer stored(buffer resource) {
    buffer out = BYTES("\x12\x34\x01");
    put_le16(&out, resource.size);
    return joined(out, resource);
}

static buffer volume(void) {
    return joined(stored(view()), stored(picture()));
}

#define VIEWDIR "\xFF\xFF\xFF\x10\x00\x00\x20\x00\x00"
#define PICDIR "\x10\x00\x20"

TEST(the_directories_name_the_resources) {
    member_list members = {2, {{"PICTURE.000", picture()}, {"VIEW.001", view()}}};
    const harness_result *result = decode_and_free(
        (decode_case){.name = "vol.1",
                      .bytes = volume(),
                      .companions = {{"VIEWDIR", BYTES(VIEWDIR)}, {"PICDIR", BYTES(PICDIR)}}});
    expect_members(result, "agi-volume", members);
    expect_missing(result, "LOGDIR");
    buffer_free(&members.at[0].bytes);
    buffer_free(&members.at[1].bytes);
}

TEST(a_volume_says_what_it_lacks) {
    expect_error(decode_named("VOL.1", volume()), STATUS_FAILED, RD_MISSING_COMPANION, "PICDIR");
    expect_error(decode_named("GRVOL.1", volume()), STATUS_FAILED, RD_UNSUPPORTED, "AGI 3");
}

TEST(a_shared_cel_is_mirrored_in_the_other_loop) {
    const harness_result *result = decode_named("VIEW.001", view());
    expect_picture(result, "loop00/000.png", 3, 2, (const uint8_t[]){1, 2, 5, 4, 4, 4});
    expect_picture(result, "loop01/000.png", 3, 2, (const uint8_t[]){5, 2, 1, 4, 4, 4});
    expect_facts(result, "info.json", "{'description': 'An owl'}");
}

TEST(commands_draw_a_picture) {
    const harness_result *result = decode_named("PICTURE.001", picture());
    const artifact *image = expect_picture(result, "image.png", 160, 168, NULL);
    expect_region(image, 0, 4, 4, 2, (const uint8_t[]){1, 1, 2, 2, 1, WHITE, 1, 1});
    expect_region(image, 20, 20, 3, 2, (const uint8_t[]){2, 2, WHITE, WHITE, 2, 2});
    expect_region(image, 38, 37, 4, 1, (const uint8_t[]){WHITE, 2, 2, WHITE});
    expect_region(image, 59, 58, 3, 1, (const uint8_t[]){WHITE, WHITE, 2});
    expect_region(image, 48, 48, 1, 1, (const uint8_t[]){WHITE});
}

TEST(a_pictures_end_is_known) {
    expect_ends_checked((decode_case){.name = "PICTURE.001", .bytes = picture()});
}

CORPUS(agi) {
    add_file(out, NULL, "agi/VIEWDIR", BYTES(VIEWDIR));
    add_file(out, NULL, "agi/PICDIR", BYTES(PICDIR));
    add_file(out, NULL, "agi/LOGDIR", BYTES("\xFF\xFF\xFF"));
    add_file(out, NULL, "agi/SNDDIR", BYTES("\xFF\xFF\xFF"));
    add_file(out, "agi-volume", "agi/VOL.1", volume());
    add_file(out, "agi-view", "agi/VIEW.001", view());
    add_file(out, "agi-picture", "agi/PICTURE.001", picture());
    add_seed(out, NULL, "astray/PICDIR", NULL, BYTES("\x10\x00\x07"));
    add_seed(out, "agi-volume", "astray/VOL.1", NULL, volume());
    add_seed(out, "agi-volume", "lone/VOL.10", NULL, volume());
    add_seed(out, "agi-volume", "lone/GRVOL.1", NULL, volume());
    add_seed(out, "agi-view", "lone/VIEW.002", NULL, cut_to(with_byte(view(), 3, 0), 18));
    add_seed(out, "agi-view", "lone/VIEW.003", NULL, with_byte(view(), 12, 0));
    add_seed(out, "agi-picture", "lone/PICTURE.002", NULL, BYTES("\xF6\x01\xF9\x20\xFA\x01\xFB"));
}
