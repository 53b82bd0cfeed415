#include "support/kit.h"

static buffer dmx_sound(void) {
    return BYTES("\3\0\x11\x2B\4\0\0\0\x80\xC0\x80\x40");
}

TEST(a_lone_sound_is_decoded) {
    const harness_result *result = decode_named("A", dmx_sound());
    expect_ok(result, "dmx-sound");
    const artifact *sound = expect_bytes(result, "sound.wav", RD_LITERAL("\x80\xC0\x80\x40"));
    assert_int_equal(sound->shape.rate, 11025);
}

TEST(a_lone_sound_needs_a_rate_and_its_size) {
    expect_unknown(decode_named("A", cut_by(dmx_sound(), 1)));
    expect_unknown(decode_named("A", with_byte(dmx_sound(), 3, 0)));
}

CORPUS(dmx_sound) {
    add_file(out, "dmx-sound", "BEEP.LMP", dmx_sound());
    add_seed(out, "dmx-sound", "seeds/SLOW.LMP", NULL, with_byte(dmx_sound(), 3, 0));
    add_seed(out, "dmx-sound", "seeds/CUT.LMP", NULL, cut_by(dmx_sound(), 1));
}
