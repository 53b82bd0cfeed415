#include "support/kit.h"

static buffer sound(void) {
    buffer out = BYTES("\x20\0\0\0\3\0\0\0");
    put_until(&out, 0, 16);
    put_and_free(&out, BYTES("\x22\x56\6\1"));
    put_until(&out, 0, 32);
    return joined(out, BYTES("\0\x40\0\xC0"));
}

TEST(a_u8_file_has_signed_samples) {
    const harness_result *result = decode_named("A.U8", sound());
    expect_ok(result, "kombat-sound");
    const artifact *wav = expect_bytes(result, "sound.wav", RD_LITERAL("\x80\xC0\x80\x40"));
    assert_int_equal(wav->shape.rate, 22050);
    expect_ends_checked((decode_case){.name = "A.U8", .bytes = sound()});
    expect_unknown(decode_named("A.RAW", sound()));
}

TEST(a_cut_u8_file_keeps_its_start) {
    const harness_result *result = decode_named("A.U8", cut_by(sound(), 2));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "2 bytes early");
    expect_bytes(result, "sound.wav", RD_LITERAL("\x80\xC0"));
}

CORPUS(kombat_sound) {
    add_file(out, "kombat-sound", "BEEP.U8", sound());
    add_seed(out, "kombat-sound", "seeds/BEEP.RAW", NULL, sound());
    add_seed(out, "kombat-sound", "seeds/CUT.U8", NULL, cut_to(sound(), 24));
    add_seed(out, "kombat-sound", "seeds/STILL.U8", NULL, with_le16(sound(), 16, 0));
}
