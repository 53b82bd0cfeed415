#include "support/codecs/packbits_pack.h"
#include "support/kit.h"
#include "support/layouts.h"

enum { WIDTH = 256, HEIGHT = 224, PART = WIDTH * HEIGHT / 4, TABLE_SIZE = 64 * 6, ROOM = 5 };

static buffer room(bool is_packed) {
    buffer out = BYTES("\1\0\0\0");
    buffer pixels = art_scene_bytes(WIDTH, HEIGHT, 0);
    for (size_t at = 0; is_packed && at < pixels.size; at += PART) {
        buffer band = packbits_pack(PACKBITS_PLAIN, copy_of(pixels.data + at, PART));
        put_le16(&out, band.size);
        put_and_free(&out, band);
    }
    if (!is_packed) {
        put_byte_planes(&out, pixels.data, pixels.size);
    }
    buffer_free(&pixels);
    return out;
}

static buffer level(bool is_packed) {
    buffer stored = room(is_packed);
    buffer out = filled(0, (size_t)6 * ROOM);
    put_le32(&out, is_packed ? TABLE_SIZE : 0U - TABLE_SIZE);
    put_le16(&out, stored.size);
    put_until(&out, 0, TABLE_SIZE);
    return joined(out, stored);
}

static buffer banks(void) {
    buffer out = {0};
    for (unsigned i = 0; i < 32; i++) {
        put_be16(&out, i * 0x21);
    }
    return out;
}

/* An unused row, and a sound that passes the highest level and one that passes the lowest. */
static buffer sounds(void) {
    return BYTES("\3\0"
                 "\0\0\0\0\0\0"
                 "\x14\0\0\0\3\0"
                 "\x17\0\0\0\2\0"
                 "\x70\xF7\x08"
                 "\x90\x0F");
}

TEST(rooms_come_back_packed_or_not) {
    buffer pixels = art_scene_bytes(WIDTH, HEIGHT, 0);
    for (int is_packed = 0; is_packed < 2; is_packed++) {
        const harness_result *result =
            decode_and_free((decode_case){.name = "LEVEL1.MAP",
                                          .bytes = level(is_packed),
                                          .companions = {{"LEVEL1.PAL", banks()}}});
        expect_ok(result, "flashback-rooms");
        const artifact *picture =
            expect_picture(result, "rooms/05.png", WIDTH, HEIGHT, pixels.data);
        const rd_color first_of_bank_1 = {0x00, 0x11, 0x22, 0xFF};
        assert_memory_equal(&picture->palette.colors[0], &first_of_bank_1, sizeof(rd_color));
        assert_memory_equal(&picture->palette.colors[0x80], &first_of_bank_1, sizeof(rd_color));
    }
    buffer_free(&pixels);
}

TEST(a_level_says_what_it_lacks) {
    expect_missing(decode_named("LEVEL1.MAP", level(true)), "LEVEL1.PAL");
    expect_error(decode_named("LEVEL1.MAP", cut_by(level(true), 1)), STATUS_FAILED, RD_TRUNCATED,
                 "early");
    expect_tail_unread((decode_case){.name = "LEVEL1.MAP", .bytes = level(true)});
}

TEST(samples_are_clipped_but_their_level_is_not) {
    const harness_result *result = decode_named("GLOBAL.FIB", sounds());
    expect_ok(result, "flashback-sounds");
    expect_no_artifact(result, "sounds/00.wav");
    expect_bytes(result, "sounds/01.wav", RD_LITERAL("\xF0\xFF\xFF\xE2\xE2"));
    expect_bytes(result, "sounds/02.wav", RD_LITERAL("\x10\0\3"));
}

CORPUS(flashback) {
    add_file(out, "flashback-rooms", "LEVEL1.MAP", level(true));
    add_file(out, NULL, "LEVEL1.PAL", banks());
    add_file(out, "flashback-sounds", "GLOBAL.FIB", sounds());
    add_seed(out, "flashback-rooms", "seeds/PLAIN.MAP", NULL, level(false));
    add_seed(out, "flashback-rooms", "seeds/CUT.MAP", NULL, cut_to(level(false), 400));
}
