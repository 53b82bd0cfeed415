#include "support/kit.h"

enum { COUNT = 3, LENGTH = 300, TABLE_SIZE = 2 + 4 * COUNT };

static buffer snd(void) {
    buffer out = {0};
    put_le16(&out, COUNT);
    for (unsigned i = 0; i < COUNT; i++) {
        put_le32(&out, TABLE_SIZE + i * LENGTH);
    }
    for (unsigned i = 0; i < COUNT; i++) {
        put_and_free(&out, art_tune_bytes(LENGTH, i));
    }
    for (size_t i = TABLE_SIZE; i < out.size; i++) {
        out.data[i] ^= 0x80;
    }
    return out;
}

static void expect_tunes(const harness_result *result, unsigned count, size_t length) {
    for (unsigned i = 0; i < count; i++) {
        uint8_t samples[LENGTH];
        art_tune(samples, LENGTH, i);
        const artifact *sound =
            expect_bytes(result, rd_print("sounds/%03u.wav", i).chars, samples, length);
        assert_int_equal(sound->shape.rate, 11025);
    }
    expect_facts(result, "info.json", "{'sound_count':%u}", count);
}

TEST(sounds_are_whole_and_voices_lose_their_trailer) {
    const harness_result *result = decode_named("TYRIAN.SND", snd());
    expect_ok(result, "tyrian-snd");
    expect_tunes(result, COUNT, LENGTH);
    expect_tunes(decode_named("voicesc.snd", snd()), COUNT, LENGTH - 100);
}

TEST(a_cut_keeps_the_sounds_before_it) {
    const harness_result *result = decode_named("TYRIAN.SND", cut_by(snd(), LENGTH + 1));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "sound 1");
    expect_tunes(result, 1, LENGTH);
    expect_cuts_survived((decode_case){.name = "VOICES.SND", .bytes = snd()});
}

TEST(it_needs_its_name_and_its_table) {
    expect_unknown(decode_named("TYRIAN.DAT", snd()));
    expect_unknown(decode_named("TYRIAN.SND", with_le16(snd(), 2, TABLE_SIZE + 1)));
    expect_unknown(decode_named("TYRIAN.SND", with_le16(snd(), 10, TABLE_SIZE)));
}

CORPUS(tyrian_snd) {
    add_file(out, "tyrian-snd", "tyrian/VOICES.SND", snd());
}
