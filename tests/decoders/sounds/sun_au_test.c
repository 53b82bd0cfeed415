#include "files.h"

enum { OFFSET_AT = 4, SIZE_AT = 8 };

static buffer au(unsigned codec, buffer data) {
    buffer out = BYTES(".snd");
    put_be32(&out, 28);
    put_be32(&out, data.size);
    put_be32(&out, codec);
    put_be32(&out, RATE);
    put_be32(&out, 1);
    put_text(&out, "tune");
    return joined(out, data);
}

TEST(each_codec_gives_its_samples) {
    expect_sound(au(1, BYTES("\xfe")), "sun-au", "mulaw", BYTES("\x08\0"));
    expect_sound(au(2, sign_flipped(tune())), "sun-au", "s8", tune());
    expect_sound(au(5, BYTES("abcdefgh")), "sun-au", "s32be", BYTES("bafe"));
    expect_sound(au(27, BYTES("\xd5")), "sun-au", "alaw", BYTES("\x08\0"));
}

TEST(a_blank_size_means_the_rest) {
    expect_sound(with_le16(au(3, BYTES("ab")), SIZE_AT + 2, 0), "sun-au", "s16be", BYTES("ba"));
}

TEST(its_end_is_known) {
    expect_ends_checked((decode_case){.name = "A", .bytes = au(1, tune())});
}

static void take_bad_files(corpus *out) {
    const bad_file files[] = {
        {au(6, tune()), STATUS_FAILED, RD_UNSUPPORTED, "codec 6"},
        {with_byte(au(1, tune()), OFFSET_AT + 3, 23), STATUS_FAILED, RD_CORRUPT, "header"},
        {cut_by(au(27, tune()), 1), STATUS_PARTIAL, RD_TRUNCATED, "1 byte early"},
        {tune(), STATUS_FAILED, RD_CORRUPT, ".snd"},
    };
    TAKE_BAD_FILES(out, "sun-au", files)
}

TEST(each_fault_is_named) {
    take_bad_files(NULL);
}

CORPUS(sun_au) {
    add_file(out, "sun-au", "TUNE.AU", au(2, sign_flipped(tune())));
    take_bad_files(out);
}
