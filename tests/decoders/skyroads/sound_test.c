#include "encoders/skyroads/encode.h"
#include "support/decode.h"
#include "support/variants.h"

static const harness_result *decode_sound(const char *name, const char *format, buffer file) {
    return decode_and_free((decode_case){name, file, .format = format});
}

static buffer bank(void) {
    const rd_span effect = {(const uint8_t *)"\x83xyz", 4};
    return skyroads_encode_effects((const rd_span[]){effect, effect, effect, effect, effect});
}

static buffer silence(size_t size) {
    return filled(0x80, size);
}

TEST(random_effects_come_back_at_their_rates) {
    static const uint8_t time_constants[SKYROADS_EFFECTS] = {0, 6, 131, 236, 255};
    static const uint32_t rates[SKYROADS_EFFECTS] = {3906, 4000, 8000, 50000, 1000000};
    rng random = {1};
    uint8_t bytes[SKYROADS_EFFECTS][500];
    rd_span effects[SKYROADS_EFFECTS];
    for (size_t i = 0; i < SKYROADS_EFFECTS; i++) {
        rng_fill(&random, bytes[i], sizeof bytes[i]);
        bytes[i][0] = time_constants[i];
        effects[i] = (rd_span){bytes[i], rng_between(&random, 2, sizeof bytes[i])};
    }
    const harness_result *result = decode_sound("any", NULL, skyroads_encode_effects(effects));
    expect_ok(result, "skyroads-sound");
    expect_facts(result, "info.json", "{'sound_count': 5}");
    for (unsigned i = 0; i < SKYROADS_EFFECTS; i++) {
        const artifact *sound = expect_bytes(result, rd_print("sounds/%03u.wav", i).chars,
                                             bytes[i] + 1, effects[i].size - 1);
        assert_int_equal(sound->shape.rate, rates[i]);
    }
}

TEST(only_under_its_name_may_the_bank_be_cut_or_padded) {
    expect_unknown(decode_sound("any", NULL, cut_by(bank(), 1)));
    expect_unknown(decode_sound("any", NULL, followed_by(bank(), 0x1A, 3)));
    expect_ok(decode_sound("sfx.snd", NULL, followed_by(bank(), 0x1A, 3)), "skyroads-sound");
    expect_error(decode_sound("SFX.SND", NULL, followed_by(bank(), 'x', 3)), STATUS_PARTIAL,
                 RD_CORRUPT, "after its last sound");
}

TEST(a_cut_bank_is_not_taken_for_bare_samples) {
    const harness_result *result = decode_sound("any", "skyroads-sound", cut_by(bank(), 5));
    expect_error(result, STATUS_PARTIAL, RD_TRUNCATED, "the file ends");
    expect_facts(result, "info.json", "{'sound_count': 3}");
    expect_no_artifact(result, "sounds/003.wav");
}

TEST(the_intro_needs_its_name_and_its_size) {
    const harness_result *result =
        decode_sound("intro.snd", NULL, followed_by(silence(SKYROADS_INTRO_SIZE), 0x1A, 28));
    expect_ok(result, "skyroads-sound");
    assert_int_equal(expect_bytes(result, "sounds/000.wav", NULL, 32100)->shape.rate, 6024);
    expect_unknown(decode_sound("INTRO.SND", NULL, silence(SKYROADS_INTRO_SIZE - 1)));
    expect_unknown(decode_sound("INTRO.SND", NULL, silence(SKYROADS_INTRO_SIZE + 1)));
    expect_unknown(decode_sound("OUTRO.SND", NULL, silence(SKYROADS_INTRO_SIZE)));
}

TEST(any_other_forced_file_is_bare_samples) {
    expect_bytes(decode_sound("any", "skyroads-sound", silence(2)), "sounds/000.wav",
                 RD_LITERAL("\x80\x80"));
    expect_error(decode_sound("any", "skyroads-sound", silence(0)), STATUS_FAILED, RD_TRUNCATED,
                 "the file ends");
}
