#include "files.h"

static const harness_result *forced(const char *options) {
    return decode_and_free((decode_case){
        .name = "A", .bytes = BYTES("abcdefg"), .format = "raw-sound", .options = options});
}

static const harness_result *guessed(buffer bytes, const char *options) {
    return decode_and_free(
        (decode_case){.name = "A", .bytes = bytes, .options = options, .guesses = true});
}

static buffer long_tune(void) {
    return art_tune_bytes(4096, 0);
}

TEST(the_options_say_what_the_bytes_are) {
    expect_bytes(forced(NULL), "sound.wav", RD_LITERAL("abcdefg"));
    expect_bytes(forced("sign=signed length=1"), "sound.wav", RD_LITERAL("\xe1"));
    expect_bytes(forced("bits=16 endian=big channels=2 offset=1"), "sound.wav", RD_LITERAL("cbed"));
    expect_facts(forced("bits=16 sign=unsigned rate=8000"), "info.json",
                 "{'codec': 'u16le', 'rate': 8000, 'frames': 3}");
}

TEST(a_range_must_lie_in_the_file) {
    expect_error(forced("offset=8"), STATUS_FAILED, RD_BAD_OPTION, "offset");
    expect_error(forced("length=8"), STATUS_PARTIAL, RD_TRUNCATED, "early");
}

TEST(it_is_guessed_only_on_request) {
    expect_unknown(decode_named("TUNE.RAW", long_tune()));
    expect_ok(guessed(long_tune(), NULL), "raw-sound");
}

TEST(the_signal_gives_the_sign_unless_the_user_does) {
    expect_facts(guessed(long_tune(), NULL), "info.json", "{'codec': 'u8', 'rate': 11025}");
    expect_facts(guessed(sign_flipped(long_tune()), "rate=8000"), "info.json",
                 "{'codec': 's8', 'rate': 8000}");
    expect_facts(guessed(long_tune(), "sign=signed"), "info.json", "{'codec': 's8'}");
}

static buffer noise(void) {
    buffer bytes = {0};
    rng random = {1};
    while (bytes.size < 4096) {
        put_u8(&bytes, rng_between(&random, 0, UINT8_MAX));
    }
    return bytes;
}

static buffer widened(buffer samples) {
    buffer wide = {0};
    for (size_t i = 0; i < samples.size; i++) {
        put_le16(&wide, (uint16_t)((samples.data[i] - 128) * 201));
    }
    buffer_free(&samples);
    return wide;
}

/* Expects that none is guessed, or adds them as seeds if there is a corpus. */
static void take_strangers(corpus *out) {
    const buffer files[] = {art_scene_bytes(96, 50, 0), art_level_bytes(64, 32),
                            filled(0x80, 2000),         noise(),
                            widened(long_tune()),       art_tiles_bytes(16, 16, 8)};
    for (size_t i = 0; i < RD_COUNT(files); i++) {
        if (out != NULL) {
            add_seed(out, "raw-sound", rd_print("seeds/%zu.raw", i).chars, NULL, files[i]);
        } else {
            assert_string_not_equal(guessed(files[i], NULL)->format, "raw-sound");
        }
    }
}

TEST(pictures_tables_noise_and_wide_samples_are_not_guessed) {
    take_strangers(NULL);
}

CORPUS(raw_sound) {
    add_file(out, "raw-sound", "TUNE.RAW", long_tune());
    add_seed(out, "raw-sound", "seeds/signed.raw", "sign=signed length=9999",
             sign_flipped(long_tune()));
    add_seed(out, "raw-sound", "seeds/wide.raw", "bits=16 endian=big channels=2", tune());
    add_seed(out, "raw-sound", "seeds/far.raw", "offset=9999", tune());
    take_strangers(out);
}
